"""Retrouver les mains dans un texte, selon cinq principes.

1. Rien de ce qui ressemble à une carte n'est écarté : seul du texte fait un titre (`prose.py`).
2. Un nom possède les cartes qui le suivent, jusqu'au nom suivant (s'il revient : `homonymes.py` ;
   s'il suit une autre main sur sa ligne : `meme_ligne.py`).
3. Sans noms, une ligne est une main, sauf si les mains sont visiblement écrites en blocs.
4. Les noms donnent le sens d'un tableau (`tableur.py`).
5. Un compteur n'est pas une main (`compteurs.py`).
"""

from __future__ import annotations

import re
from collections.abc import Container, Iterator

from ..coeur.cartes import COULEURS
from .compteurs import refuser_les_comptes, sans_compteurs
from .homonymes import reunir_ou_distinguer
from .lignes import lignes_utiles, sans_ponctuation
from .meme_ligne import couper_devant_les_noms
from .mots import LigneDeDonne, Main, Mot, est_une_couleur, illisible
from .prose import ETIQUETTE, RUBRIQUE, est_du_texte, refuser_une_main_en_phrase, ressemble
from .tableur import lire_tableau


def trouver_mains(texte: str, avertissements: list[str]) -> list[Main]:
    lignes = lignes_utiles(texte)
    titres = next((k for k, ligne in enumerate(lignes) if not est_du_texte(ligne)), 0)
    for debut in sorted({0, max(titres - 1, 0), titres}):  # le dernier titre : un en-tête ?
        if mains := lire_tableau(lignes[debut:], avertissements):
            break
    else:
        corps = _avec_les_noms(lignes, titres)
        debut, mains = len(lignes) - len(corps), _lignes_ou_blocs(corps, avertissements)
    for mot in (mot for main in mains for mot in main.mots if not mot.valeur):
        raise illisible(mot)
    if debut and sans_ponctuation(lignes[debut:]) and not any(main.nom for main in mains):
        _refuser_un_en_tete_douteux(lignes[debut - 1], mains)
    mains = reunir_ou_distinguer(mains, avertissements)
    mains = sans_compteurs(
        mains, avertissements, colonnes=False, tableau=sans_ponctuation(lignes[debut:])
    )
    refuser_les_comptes(mains, lignes)

    for titre in lignes[:debut]:
        refuser_une_main_en_phrase(titre, mains)
        if ":" in titre.texte or any(map(ressemble, titre.mots())):
            avertissements.append(Mot(titre.texte, titre.numero).dire("est lu comme un titre"))
    seules = [mots[0] for _nom, mots in mains if len(mots) == 1]
    if seules and len(mains) > 2 and mains[0].mots[0].ligne < mains[-1].mots[0].ligne:
        avertissements.append(seules[0].dire("est lu comme une main d'une seule carte"))
    return mains


def _avec_les_noms(lignes: list[LigneDeDonne], titres: int) -> list[LigneDeDonne]:
    """Les lignes sans les titres ; un nom seul sur sa ligne y reçoit son « : »."""
    corps = lignes[titres:]
    if not titres:
        return corps
    premier = lignes[titres - 1]
    if premier.texte.endswith((":", "=")) and not re.match("[^/]*[:=]", corps[0].texte):
        return [premier, *corps]
    casse = premier.texte.islower()  # parmi des noms, un mot d'une autre casse est une coquille
    noms = {ligne for ligne in corps if est_du_texte(ligne) and ligne.texte.islower() == casse}
    noms = {nom for nom in noms if not all(map(est_une_couleur, nom.mots()))}  # une carte coupée ?
    if not noms or not sans_ponctuation(corps):
        return corps
    noms.add(premier)
    return [LigneDeDonne(n, t + ":" * ((n, t) in noms)) for n, t in [premier, *corps]]


def _lignes_ou_blocs(lignes: list[LigneDeDonne], avertissements: list[str]) -> list[Main]:
    """Un bloc va d'un nom, d'un « / » ou, à défaut, d'une ligne vide au suivant."""
    numeros = {ligne.numero for ligne in lignes}
    paragraphes = {n for n in numeros if n + 1 not in numeros} if sans_ponctuation(lignes) else ()
    blocs, par_ligne = _mains(lignes, paragraphes), _mains(lignes, numeros)
    if len(blocs) in (1, len(par_ligne)):
        return par_ligne
    if sum(bool(bloc.nom) for bloc in blocs) > 1 or any(ligne.texte == "/" for ligne in lignes):
        return blocs
    une_carte_par_ligne = len(par_ligne) == len(lignes) == sum(len(bloc.mots) for bloc in blocs)
    equitable = (
        _egales(blocs) and len(blocs[0].mots) > 2 and not (paragraphes and _egales(par_ligne))
    )
    mains = blocs if une_carte_par_ligne or equitable else par_ligne
    if not une_carte_par_ligne:
        avertissements.append(
            f"la donne est lue en {len(mains)} mains ; pour lever le doute, écrivez un nom "
            "devant chacune, comme « Nord : »"
        )
    return mains


def _egales(mains: list[Main]) -> bool:
    return len({len(main.mots) for main in mains}) == 1


def _mains(lignes: list[LigneDeDonne], fins: Container[int]) -> list[Main]:
    """Une main s'arrête à un nom, à un « / », à un crochet, ou au bout d'une ligne de `fins`."""
    mains = [Main("", [])]
    crochets: list[Mot] = []
    precedent, listes_de_listes = Mot("/", 0), 0

    def clore() -> None:
        if mains[-1].mots:
            mains.append(Main("", []))

    for ligne in lignes:
        for mot in _mots_et_noms(ligne):
            signes = precedent.texte[-1] + mot.texte[-1]
            if signes in ("//", "[]", ":/", "::"):
                raise mot.refuser("suit une main vide")
            if precedent.ligne == mot.ligne and (
                (precedent.valeur and mot.texte == "[") or (precedent.texte == "]" and mot.valeur)
            ):
                raise (mot if mot.valeur else precedent).refuser("est hors des crochets")
            if mot.texte == "[":
                crochets.append(mot)
                listes_de_listes += len(crochets) == 2 and signes == "[["
                if listes_de_listes > 1 or len(crochets) > 2:
                    raise mot.refuser(
                        "est ambigu : une main s'écrit [3, 2, 1], et une carte (5, 2), "
                        "avec des parenthèses"
                    )
            if mot.texte.endswith(":"):
                clore()
                mains[-1] = Main(mot.texte[:-1].strip(' \t",;'), [])
            elif mot.texte in ("/", "[") or (mot.texte == "]" and crochets and crochets.pop()):
                clore()
            else:
                mains[-1].mots.append(mot)
            precedent = mot
        if ligne.numero in fins and not crochets:
            clore()
    if crochets:
        raise crochets[-1].refuser("n'est jamais refermé")
    if precedent.texte.endswith(":"):
        raise Mot(mains[-1].nom, precedent.ligne).refuser("n'a aucune carte")
    return [main for main in mains if main.mots]


def _mots_et_noms(ligne: LigneDeDonne) -> Iterator[Mot]:
    """Les mots de la ligne ; un nom en forme un seul, terminé par « : »."""
    entre_les_barres = re.split("(/)", ligne.texte)
    morceaux = [m for texte in entre_les_barres for m in couper_devant_les_noms(texte, ligne)]
    for morceau in morceaux:
        etiquette = ETIQUETTE.fullmatch(morceau)
        if etiquette:
            cartes = [mot for mot in ligne.mots(etiquette[1]) if mot.valeur]
            if len(cartes) > 1 or any(carte.couleur in COULEURS for carte in cartes):
                raise Mot(etiquette[1].strip(), ligne.numero).refuser(
                    "est ambigu : un nom ou des cartes ? Séparez les mains par « / »"
                )
            yield Mot(etiquette[1] + ":", ligne.numero)
        for mot in ligne.mots(etiquette[2] if etiquette else morceau):
            if mot.texte.endswith(":"):
                raise mot.refuser("devrait commencer une main : séparez les mains par « / »")
            yield mot


def _refuser_un_en_tete_douteux(titre: LigneDeDonne, mains: list[Main]) -> None:
    """« Zoé Léo » au-dessus de deux colonnes : des noms, ou un titre en deux mots ?"""
    mots = titre.texte.split()
    noms = [mot for mot in mots if mot not in ("contre", "vs", "et", "-")]
    casses = {"?" if RUBRIQUE.fullmatch(n) or not n.isalpha() else n[0].isupper() for n in noms}
    largeurs = {len(main.mots) for main in mains[:2]}
    affiche = len(mains) == len(noms) < len(mots)  # « Zoé contre Léo », puis leurs deux mains
    if casses in ({True}, {False}) and largeurs == {len(noms)} != {1} and not affiche:
        raise titre.refuser(
            "est ambigu : pour une main par colonne, séparez les colonnes par des "
            "points-virgules ; pour un titre, commencez la ligne par #"
        )
