"""Trouver le sens d'une suite de cartes : 1 si le dessus est à son début, -1 s'il est à sa fin."""

from __future__ import annotations

from collections.abc import Sequence

from ..conteneurs import Chemin
from ..inventaire import Histoires
from ..mouvements import Tas
from .ecarts import RESTE_RECONNAISSABLE
from .paires import PaireDeSuites, histoire_de_la_main

_CONTENUS_MIN = 3  # il faut deux cartes dans la défausse, puis un ajout, pour voir où il se fait


def sens_de_la_main(histoires: Histoires, paire: PaireDeSuites, place: int) -> int:
    """Celui où ses cartes sortent le plus souvent ; si rien ne le dit, celui de l'autre main."""
    avance = _avance_du_debut(histoire_de_la_main(histoires, paire, place))
    if avance == 0:
        avance = _avance_du_debut(histoire_de_la_main(histoires, paire, 1 - place))
    return -1 if avance < 0 else 1


def _avance_du_debut(contenus: Sequence[Tas]) -> int:
    """Le nombre de cartes sorties par le début, moins celles qui sont sorties par la fin."""
    avance = 0
    for avant, apres in zip(contenus, contenus[1:]):
        restantes = len(avant) - 1
        if restantes < RESTE_RECONNAISSABLE:
            continue
        if apres[:restantes] == avant[1:]:
            avance += 1
        if apres[-restantes:] == avant[:-1]:
            avance -= 1
    return avance


def sens_de_la_defausse(histoires: Histoires, chemin: Chemin) -> int:
    """Celui qui met dessous les dernières cartes gagnées."""
    contenus = [tas for _moment, tas in histoires[chemin]]
    if len(contenus) < _CONTENUS_MIN:
        return 1
    for avant, apres in zip(contenus, contenus[1:]):
        if 1 < len(avant) < len(apres) and apres[: len(avant)] == avant:
            return 1
    return -1
