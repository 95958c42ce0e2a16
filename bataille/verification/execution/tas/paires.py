"""Deux suites du programme qui sont peut-être ses tas, et ce qu'elles ont contenu."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from ..conteneurs import Chemin
from ..inventaire import Histoires
from ..mouvements import DeuxTas, Tas


class PaireDeSuites(NamedTuple):
    chemins: tuple[Chemin, Chemin]
    moment: int  # celui de la donne
    donne: DeuxTas


def contenus_apres(histoires: Histoires, chemin: Chemin, moment: int) -> list[Tas]:
    """Ce que cette suite a contenu, après ce moment."""
    return [tas for quand, tas in histoires[chemin] if quand > moment]


def histoire_de_la_main(histoires: Histoires, paire: PaireDeSuites, place: int) -> list[Tas]:
    """La main donnée à cette place, puis ce qu'elle est devenue."""
    return [paire.donne[place], *contenus_apres(histoires, paire.chemins[place], paire.moment)]


def histoire_commune(histoires: Histoires, chemins: Sequence[Chemin]) -> dict[int, DeuxTas]:
    """Ce que contiennent ces deux suites, à chaque moment où l'une d'elles change."""
    gauches, droites = (dict(histoires[chemin]) for chemin in chemins)
    gauche: Tas = ()
    droite: Tas = ()
    positions = {}
    for moment in sorted({*gauches, *droites}):
        gauche, droite = gauches.get(moment, gauche), droites.get(moment, droite)
        positions[moment] = gauche, droite
    return positions
