"""Les donnes choisies : celles que le hasard ne donne presque jamais, et où l'on se trompe."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import count
from random import Random
from typing import Any

from ..mouvements import DeuxTas


def donnes_choisies(
    donne: DeuxTas, valeurs: Mapping[int, Any], cachees: int
) -> Iterator[tuple[str, DeuxTas]]:
    """Chacune, avec son nom. Un motif dit, pose par pose, qui est le plus fort."""
    cartes = sorted(donne[0] + donne[1], key=valeurs.__getitem__)
    poses, bataille = len(donne[0]), "=" + "<" * cachees
    motifs = {
        "une bataille": bataille + ">",
        "une double bataille": 2 * ("=" + ">" * cachees) + "<",
        "une égalité sur la dernière carte du joueur 1": "<" * (poses - 1) + "=",
        "une égalité sur la dernière carte du joueur 2": ">" * (poses - 1) + "=",
        "une égalité sur l'avant-dernière carte du joueur 2": ">" * (poses - 2) + "=>",
        "deux joueurs à court de cartes": (bataille * poses)[:poses],
        "rien que des égalités": "=" * poses,
    }
    for nom, motif in motifs.items():
        with suppress(LookupError):  # ce paquet n'a pas assez de paires
            yield nom, _composer(motif.ljust(poses, "?")[:poses], cartes, valeurs)


def donnes_melangees(donne: DeuxTas, graine: int) -> Iterator[tuple[str, DeuxTas]]:
    """Sans fin, d'autres donnes des mêmes cartes, chacune avec son nom."""
    cartes, hasard, moitie = sorted(donne[0] + donne[1]), Random(graine), len(donne[0])
    for numero in count(1):
        hasard.shuffle(cartes)
        yield f"mélange {numero}", (tuple(cartes[:moitie]), tuple(cartes[moitie:]))


def _composer(motif: str, triees: list[int], valeurs: Mapping[int, Any]) -> DeuxTas:
    """La donne qui suit ce motif ; « ? » laisse le choix du gagnant."""
    reste = list(triees)
    paires = [_retirer_une_paire(reste, valeurs) for _ in range(motif.count("="))]
    moitie = len(reste) // 2
    duels = list(zip(reste[moitie:], reste[:moitie]))  # la plus forte d'abord
    gauche, droite = [], []
    for rang, signe in enumerate(motif):
        premiere, seconde = paires.pop() if signe == "=" else duels.pop()
        # Des poses laissées au choix, le joueur 2 en gagne deux sur trois.
        if signe == "<" or (signe == "?" and rang % 3 != 0):
            premiere, seconde = seconde, premiere
        gauche.append(premiere)
        droite.append(seconde)
    return tuple(gauche), tuple(droite)


def _retirer_une_paire(triees: list[int], valeurs: Mapping[int, Any]) -> tuple[int, int]:
    """Deux cartes de même valeur, prises au milieu pour laisser des fortes et des faibles."""
    rangs = [k for k in range(len(triees) - 1) if valeurs[triees[k]] == valeurs[triees[k + 1]]]
    rangs = [k for k in rangs if k % 2 == 0] or rangs
    rang = rangs[len(rangs) // 2]
    return triees.pop(rang), triees.pop(rang)
