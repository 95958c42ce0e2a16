"""Les donnes choisies : celles que le hasard ne donne presque jamais, et où l'on se trompe."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import suppress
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


def _composer(motif: str, triees: list[int], valeurs: Mapping[int, Any]) -> DeuxTas:
    reste, paires = list(triees), []
    for _ in range(motif.count("=")):  # prises au milieu, pour laisser des fortes et des faibles
        rangs = [k for k in range(len(reste) - 1) if valeurs[reste[k]] == valeurs[reste[k + 1]]]
        rangs = [k for k in rangs if k % 2 == 0] or rangs
        rang = rangs[len(rangs) // 2]
        paires.append((reste.pop(rang), reste.pop(rang)))
    moitie = len(reste) // 2
    duels = list(zip(reste[moitie:], reste[:moitie]))
    poses = []
    for rang, signe in enumerate(motif):
        pose = paires.pop() if signe == "=" else duels.pop()
        poses.append(pose[::-1] if signe == "<" or (signe == "?" and rang % 3) else pose)
    return tuple(gauche for gauche, _ in poses), tuple(droite for _, droite in poses)
