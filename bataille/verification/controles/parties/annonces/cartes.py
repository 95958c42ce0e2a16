"""Vérifier les cartes que le programme dessine avec `Card`, et celles qu'il nomme."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from .....coeur.cartes import CARTES
from ....execution.cartes import Traits
from ....execution.mouvements import Dessin
from ....execution.tas.ecarts import reunir
from ....execution.tas.plis import PliSuivi
from .ecran import EcranLu, Ligne

_CARTES_AVEC_COULEUR = range(52)  # ni un joker, ni une valeur seule
_CARTES_DISTINCTES_MIN = 31  # en dessous, le jeu peut avoir deux cartes identiques


class DessinsCompares(NamedTuple):
    vus: int  # ceux que l'on a pu comparer à un pli
    faux: list[Ligne]


def verifier_les_dessins(ecrans: Sequence[EcranLu]) -> DessinsCompares:
    """Un dessin est faux s'il ne montre aucune des paires posées. Il faut des cartes (i, j)."""
    vus, faux = 0, []
    for ecran in filter(_affiche_pendant_la_partie, ecrans):
        suivi = ecran.suivi
        couples = {carte: suivi.regle.valeurs.traits[carte][:2] for carte in reunir(suivi.donne)}
        connus = set(couples.values())
        if not connus.issuperset(CARTES):
            continue
        for dessin in suivi.partie.dessins:
            plis = _plis_du_dessin(dessin, ecran)
            if not plis or not connus.issuperset(dessin.cartes):
                continue
            vus += 1
            if not _montre_une_pose(dessin, plis, couples):
                texte = " et ".join(f"Card{carte}" for carte in dessin.cartes)
                faux.append(Ligne(suivi, dessin.ecrit, texte, plis))
    return DessinsCompares(vus, faux)


def _affiche_pendant_la_partie(ecran: EcranLu) -> bool:
    """Faux si le programme écrit ailleurs : rien ne situe alors ses dessins."""
    return bool(ecran.suivi.plis) and ecran.debuts[0] != len(ecran.octets)


def _plis_du_dessin(dessin: Dessin, ecran: EcranLu) -> Sequence[PliSuivi]:
    """Aucun avant le premier pli, où ce peut être un essai, ni dans une pénurie."""
    if dessin.ecrit < ecran.debuts[0]:
        return ()
    plis = ecran.plis_a(dessin.ecrit)
    return plis if plis and plis[0].poses else ()


def _montre_une_pose(
    dessin: Dessin, plis: Sequence[PliSuivi], couples: Mapping[int, Traits]
) -> bool:
    for pli in plis:
        for pose in range(pli.poses):
            gauche, droite = couples[pli.avant[0][pose]], couples[pli.avant[1][pose]]
            if dessin.cartes in ((gauche, droite), (droite, gauche)):
                return True
    return False


def cartes_repetees(lignes: Sequence[Ligne]) -> list[Ligne]:
    """Celles qui opposent une carte à elle-même, ou qui la font jouer aux deux joueurs."""
    fausses = []
    joueurs_de: dict[object, list[int]] = {}  # pour une carte, un pli et une tournure
    for ligne in filter(_nomme_des_cartes_posees, lignes):
        cartes = ligne.phrase.cartes
        if len(cartes) == 1 and len(ligne.plis) == 1:
            tournure = re.sub(r"@\d", "@", ligne.phrase.forme)
            cle = ligne.suivi, ligne.plis[0], cartes, tournure
            est_repetee = joueurs_de.setdefault(cle, ligne.joueurs) != ligne.joueurs
        else:
            est_repetee = len(cartes) == 2 and cartes[0] == cartes[1]
        if est_repetee and len(set(reunir(ligne.suivi.donne))) >= _CARTES_DISTINCTES_MIN:
            fausses.append(ligne)
    return fausses


def _nomme_des_cartes_posees(ligne: Ligne) -> bool:
    """Faux si elles expliquent un résultat, ou si aucune couleur ne les distingue."""
    phrase = ligne.phrase
    if re.search(r"\bAS\b", ligne.texte):  # n'importe quel as, ou « Ace of Spades »
        return False
    return bool(phrase.cartes) and not phrase.commente and phrase.cartes[0] in _CARTES_AVEC_COULEUR
