"""Les donnes de `Experience.partie`, réduites aux valeurs des cartes."""

from __future__ import annotations

from collections.abc import Iterator

from ...coeur.hasard import FLUX_DONNE
from ..experience import Experience
from .tirages import melanger, tirer


def donner(experience: Experience, numeros: range) -> Iterator[tuple[list[int], list[int], int]]:
    """Pour chacune de ces parties : la main du joueur 1, celle du joueur 2, et la graine."""
    cartes = [valeur for valeur, _couleur in experience.cartes]
    coupe = len(experience.modele.mains[0])
    if experience.graine is None:
        cartes = [valeur for valeur, _couleur in experience.suite_de_rang(numeros.start)]
        for k in numeros:
            if k > numeros.start:
                _passer_a_la_suivante(cartes)
            yield cartes[:coupe], cartes[coupe:], 0
    elif experience.donne is None:
        neuf, impair = sorted(cartes), len(cartes) % 2
        for graine in experience.graines(numeros):
            jeu = melanger(neuf[:], tirer(graine, FLUX_DONNE))
            yield jeu[1 - impair :: 2], jeu[impair::2], graine  # la dernière va au joueur 1
    else:
        for graine in experience.graines(numeros):
            tirages = tirer(graine, FLUX_DONNE)
            yield melanger(cartes[:coupe], tirages), melanger(cartes[coupe:], tirages), graine


def _passer_a_la_suivante(cartes: list[int]) -> None:
    """Dans l'ordre lexicographique."""
    pivot, j = len(cartes) - 2, len(cartes) - 1
    while cartes[pivot] >= cartes[pivot + 1]:
        pivot -= 1
    while cartes[j] <= cartes[pivot]:
        j -= 1
    cartes[pivot], cartes[j] = cartes[j], cartes[pivot]
    cartes[pivot + 1 :] = cartes[:pivot:-1]
