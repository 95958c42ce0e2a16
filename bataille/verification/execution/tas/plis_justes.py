"""Reconnaître un pli juste parmi les mouvements d'une partie.

Un pli est juste si les tas qu'il doit laisser apparaissent : ce qui se passe entre-temps est libre.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from ..mouvements import DeuxTas, Mouvement
from .battages import battages
from .ecarts import MOUVEMENTS_PAR_PLI, prevoir, tapis
from .valeurs_des_cartes import Valeurs

_MOUVEMENTS_PAR_POSE = 4  # deux cartes, défilées puis enfilées


class Hypothese(NamedTuple):
    """Ce que le vérificateur suppose du programme."""

    valeurs: Valeurs
    cachees: int


class PliSuivi(NamedTuple):
    debut: int  # le rang de deux mouvements
    fin: int
    avant: DeuxTas
    poses: int  # 0 si l'énoncé ne dit pas comment le jouer : pénurie, joker, nouvelle donne
    gagnant: int = 0  # sa place, 0 ou 1


def pli_juste(mouvements: Sequence[Mouvement], regle: Hypothese, debut: int) -> PliSuivi | None:
    """Le pli qui commence à ce rang, s'il est juste, tel quel ou après des battages."""
    pli = _pli_sans_battage(mouvements, regle, mouvements[debut].tas, debut)
    if pli:
        return pli
    for battage in battages(mouvements, debut):
        pli = _pli_sans_battage(mouvements, regle, battage.tas, battage.rang)
        if pli:
            return pli._replace(debut=debut)
    return None


def _pli_sans_battage(
    mouvements: Sequence[Mouvement], regle: Hypothese, avant: DeuxTas, debut: int
) -> PliSuivi | None:
    """Il finit quand le gagnant a toutes les cartes posées sous son tas, dans un ordre libre."""
    poses, gagnant = prevoir(avant, regle.valeurs, regle.cachees)
    if gagnant is None:
        return None
    perdant = 1 - gagnant
    reste_du_gagnant, reste_du_perdant = avant[gagnant][poses:], avant[perdant][poses:]
    gardees, posees = len(reste_du_gagnant), sorted(tapis(avant, poses))
    limite = min(debut + MOUVEMENTS_PAR_PLI + _MOUVEMENTS_PAR_POSE * poses, len(mouvements))
    pli = None
    for rang in range(debut + 1, limite):
        tas = mouvements[rang].tas
        if tas[perdant] != reste_du_perdant:
            if pli:
                break
        elif (
            tas[gagnant][:gardees] == reste_du_gagnant and sorted(tas[gagnant][gardees:]) == posees
        ):
            pli = PliSuivi(debut, rang, avant, poses, gagnant)
            if gardees:  # sans reste, sa propre carte peut encore passer dessous
                break
    return pli
