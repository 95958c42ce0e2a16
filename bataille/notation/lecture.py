"""Lire une donne : des mots de chaque main aux cartes (i, j)."""

from __future__ import annotations

from collections import Counter
from itertools import cycle
from typing import NamedTuple

from ..coeur.cartes import CARTES_MAX, COULEURS, JOKER, JOUEURS_MAX, NOMBRES, VALEURS, Carte, Donne
from ..coeur.erreurs import ErreurBataille
from ..outils.francais import lister
from ..outils.lecteur import MEGAOCTET
from .disposition import trouver_mains
from .ecriture import ecrire_carte, ecrire_donne
from .mots import Main, Mot
from .prose import RUBRIQUE

_LETTRES = {"s": "♠", "h": "♥", "d": "♦", "c": "♣", "p": "♠", "k": "♦", "t": "♣"}


class DonneLue(NamedTuple):
    donne: Donne
    noms: tuple[str, ...]  # un par main, "" pour celle qui n'en a pas ; vide si aucune n'en a
    avertissements: tuple[str, ...]
    lue: str  # la donne sous sa forme simple ; vide si elle était déjà écrite ainsi


def lire(texte: str) -> DonneLue:
    if len(texte) > MEGAOCTET:
        raise ErreurBataille("la donne dépasse la limite de 1 Mo")
    avertissements: list[str] = []
    mains = trouver_mains(texte, avertissements)
    _verifier_la_taille(mains)

    mots = [mot for main in mains for mot in main.mots]
    if all(mot.valeur.isdigit() and not mot.couleur and mot.texte[0].isdigit() for mot in mots):
        jeu, cartes = NOMBRES, _nombres(mots, avertissements)
    else:
        jeu, cartes = _cartes_a_jouer(mots, avertissements)

    suite = iter(cartes)
    donne = Donne(tuple(tuple(next(suite) for _ in main.mots) for main in mains), jeu)
    return DonneLue(donne, _noms(mains), tuple(dict.fromkeys(avertissements)), _lue(texte, donne))


def _noms(mains: list[Main]) -> tuple[str, ...]:
    noms = [main.nom for main in mains]
    if not any(noms[1:]) and any(map(RUBRIQUE.fullmatch, noms[0].split())):
        return ()  # « Donne 1 : 3 / 4 » commence par un titre
    return tuple(noms) if any(noms) else ()


def _lue(texte: str, donne: Donne) -> str:
    """La forme simple est celle d'`ecrire_donne`, ou la même avec une main par ligne."""
    simple = ecrire_donne(donne)
    lignes = (" ".join(ligne.partition("#")[0].split()) for ligne in texte.splitlines())
    return "" if "\n".join(lignes).strip() in (simple, simple.replace(" / ", "\n")) else simple


def _verifier_la_taille(mains: list[Main]) -> None:
    if sum(len(main.mots) for main in mains) > CARTES_MAX:
        raise ErreurBataille(f"la donne dépasse la limite de {CARTES_MAX} cartes")
    if len(mains) > JOUEURS_MAX:
        raise ErreurBataille(
            f"la donne a {len(mains)} mains : la limite est de {JOUEURS_MAX} joueurs ; "
            "une main écrite sur plusieurs lignes commence par un nom, comme « Nord : »"
        )
    if len(mains) < 2:
        defaut = "n'a qu'une main" if mains else "est vide"
        raise ErreurBataille(
            f"la donne {defaut} : il faut au moins deux mains, séparées par « / » "
            "ou par une fin de ligne, comme « A♠ 10♥ / 7♣ K♠ »"
        )


def _nombres(mots: list[Mot], avertissements: list[str]) -> list[Carte]:
    valeurs = [int(mot.valeur) for mot in mots]
    if 1 in valeurs and not {2, 3, 4, 5, 6} & set(valeurs):
        avertissements.append("ici, 1 est la plus faible des cartes ; pour un as, écrivez A")
    return [(valeur, None) for valeur in valeurs]


def _cartes_a_jouer(mots: list[Mot], avertissements: list[str]) -> tuple[str, list[Carte]]:
    valeurs = ["A" if mot.valeur == "1" else mot.valeur for mot in mots]
    for mot, valeur in zip(mots, valeurs):
        if valeur not in VALEURS["54"]:
            raise mot.refuser(
                "n'est pas une carte à jouer : écrivez 2 à 10, J, Q, K ou A, "
                "ou bien rien que des nombres dans toute la donne"
            )
    jeu = next(jeu for jeu in VALEURS if set(valeurs) <= set(VALEURS[jeu]))

    jokers = cycle((0, 1))
    cartes: list[Carte] = []
    for valeur, couleur in zip(valeurs, _couleurs(mots)):
        j = COULEURS.index(couleur) if couleur else None
        cartes.append((VALEURS[jeu].index(valeur), next(jokers) if valeur == JOKER else j))

    doubles = [carte for carte, n in Counter(cartes).items() if n > 1 and carte[1] is not None]
    if doubles:
        noms = list(dict.fromkeys(ecrire_carte(carte, jeu) for carte in doubles))
        avertissements.append(f"carte en double dans la donne : {lister(noms)}")
    return jeu, cartes


def _couleurs(mots: list[Mot]) -> list[str]:
    """Deux écritures dépendent du reste de la donne : la lettre C, et « AS »."""
    lettres = {mot.couleur for mot in mots}
    francais = bool(lettres & set("pkt")) or any(mot.francais for mot in mots)
    symboles = {**_LETTRES, "c": "♥" if francais else "♣"}
    as_de_pique = bool(lettres & set("shdc")) and not lettres & set("pkt")
    return [
        "♠" if mot.texte.lower() == "as" and as_de_pique else symboles.get(mot.couleur, mot.couleur)
        for mot in mots
    ]
