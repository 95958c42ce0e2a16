"""Un compteur n'est pas une main : les nombres qui numérotent ou comptent les cartes."""

from __future__ import annotations

import re

from .mots import JOUEUR, LigneDeDonne, Main, Mot
from .prose import RANG, RUBRIQUE, TITRE_DE_NOMS

_TITRE_DE_RANGS = re.compile(rf"({RANG}|carte|card)s?( d[eu] \w+| n°)?", re.I)
_NUMERO = re.compile(rf"((?:{RANG}|carte|card)[ _n°]*)?(?P<n>[0-9]{{1,5}})(\.0*)?", re.I)
_MORCEAU = re.compile(r"(pli|tour|manche|carte|partie|exercice|exemple|(donne)) [n°0-9]+", re.I)


def sans_compteurs(
    mains: list[Main], avertissements: list[str], colonnes: bool, tableau: bool = True
) -> list[Main]:
    """1, 2, 3... est un compteur si son titre le dit, ou s'il précède des cartes à jouer."""
    if len(mains) < 3:
        return mains
    gardees, noms = [], [main.nom for main in mains]
    for main in mains:
        nom, mots = main
        sans_titre = not nom and mains[-1].nom and len(mots) >= len(mains[-1].mots)
        en_tete = tableau and TITRE_DE_NOMS.fullmatch(nom)  # « Joueur : 1 2 » est une main
        annonce = sans_titre or en_tete or _TITRE_DE_RANGS.fullmatch(nom)
        if annonce and _compte(mots, avec_reprises=colonnes) and noms.count(nom) == 1:
            continue
        if main is mains[0] and _precede_des_cartes(main, mains[1:]):
            if not (nom or colonnes):
                raise mots[0].refuser("est ambigu : un numéro ou un as ? Pour un as, écrivez A")
            avertissements.append(mots[0].dire("est lu comme un numéro ; un as s'écrit A"))
        elif mots and RUBRIQUE.fullmatch(nom) and all(mot.texte.isdigit() for mot in mots):
            raise Mot(nom, mots[0].ligne).refuser("ne donne pas des cartes : ôtez-le de la donne")
        else:
            gardees.append(main)
    return gardees or mains


def refuser_les_comptes(mains: list[Main], lignes: list[LigneDeDonne]) -> None:
    """Ce qui compte des plis, des donnes, des cartes ou des joueurs ne se devine pas."""
    for nom, cartes in mains[1:]:
        en_bloc = 1 < len({carte.ligne for carte in cartes}) < len(cartes)
        une_main = not en_bloc and all(main.nom for main in mains)  # « Donne 2 » peut en être une
        if (morceau := _MORCEAU.fullmatch(nom)) and not (morceau[2] and une_main):
            raise Mot(nom, cartes[0].ligne).refuser("n'est pas un joueur : nommez chaque main")
    mots = [mot for main in mains for mot in main.mots]
    if all(len(m.mots) > 3 and _compte(m.mots[::2]) for m in mains) and _a_jouer(mots[1::2]):
        raise mots[0].refuser(f"numérote les cartes de {mains[0].nom or 'la main'} : ôtez-le")
    seuls = {ligne.numero for ligne in lignes if ligne.texte.isdecimal()}
    if mots and mots[0].ligne in seuls and not mains[0].nom and (n := int(mots[0].valeur)) > 1:
        reste = mots[n + 1 :]
        if reste[1:] and reste[0].ligne in seuls and reste[0].valeur == str(len(reste) - 1):
            raise mots[0].refuser("compte les cartes : ce format se lit par « bataille codingame »")
        if mots[0].ligne == lignes[0].numero and lignes[-1].texte.endswith("]"):
            raise mots[0].refuser("est hors des crochets")


def _compte(mots: list[Mot], avec_reprises: bool = False) -> bool:
    """De un en un, depuis 0 ou 1 ; avec reprises, chaque joueur a son propre compte."""
    numeros = [int(numero["n"]) for mot in mots if (numero := _NUMERO.fullmatch(mot.texte))]
    if not mots or len(numeros) < len(mots) or numeros[0] > 1:
        return False
    pas = zip(numeros, numeros[1:])
    return all(b == a + 1 or (avec_reprises and b in (a, numeros[0])) for a, b in pas)


def _precede_des_cartes(compteur: Main, autres: list[Main]) -> bool:
    nom, numeros = compteur
    mots = [mot for main in autres for mot in main.mots]
    return (
        len(numeros) >= max(2, *(len(main.mots) - 1 for main in autres))
        and bool(numeros[0].valeur and _compte(numeros))
        and not re.fullmatch(JOUEUR, nom, re.IGNORECASE)
        and _a_jouer(mots)
        and any(mot.ligne > numeros[0].ligne for mot in mots)
    )


def _a_jouer(mots: list[Mot]) -> bool:
    """Des cartes à jouer où l'as ne s'écrit pas 1, comme il le fait sur les cartes françaises."""
    if 2 * sum(bool(mot.couleur) for mot in mots) > len(mots):
        return True
    figures = any(mot.valeur.isalpha() and not mot.francais for mot in mots)
    return figures and all(mot.texte != "1" for mot in mots)
