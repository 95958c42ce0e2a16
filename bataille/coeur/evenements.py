"""Ce qui arrive pendant une partie. Les joueurs sont numérotés à partir de 1.

Un événement ne change plus une fois créé : on peut le garder, l'afficher, le compter.
"""

from __future__ import annotations

from typing import NamedTuple, Union

from .cartes import Carte


class Pose(NamedTuple):
    """Chaque joueur concerné défile une carte et la pose sur le tapis."""

    pli: int
    cartes: tuple[tuple[int, Carte], ...]  # des couples (joueur, carte)
    visible: bool


class Bataille(NamedTuple):
    """Ces joueurs sont à égalité pour la plus forte carte."""

    pli: int
    joueurs: tuple[int, ...]


class Penurie(NamedTuple):
    """Ce joueur devrait poser une carte, mais son tas est vide."""

    pli: int
    joueur: int
    regle: str  # celle qui s'applique : "perd", "nul" ou "derniere"


class Retournement(NamedTuple):
    """Faute de mieux, ce joueur se bat avec la dernière carte qu'il a posée."""

    pli: int
    joueur: int
    carte: Carte


class Ramassage(NamedTuple):
    """Le gagnant du pli enfile ces cartes, dans cet ordre."""

    pli: int
    gagnant: int
    cartes: tuple[Carte, ...]
    tailles: tuple[int, ...]  # le nombre de cartes de chacun, après le ramassage


class Elimination(NamedTuple):
    """Ce joueur finit le pli sans carte."""

    pli: int
    joueur: int


class Cycle(NamedTuple):
    """La position atteinte après `debut` plis revient tous les `periode` plis."""

    debut: int
    periode: int


class Resultat(NamedTuple):
    """Le dernier événement de toute partie."""

    issue: str  # "victoire", "nulle", "infinie" ou "interrompue"
    gagnant: int | None
    plis: int
    poses: int
    batailles: int
    enchainees: int  # les batailles qui en suivent une autre dans le même pli
    penurie: bool  # quelqu'un a-t-il manqué de cartes pendant le dernier pli ?
    cycle: Cycle | None
    tas: tuple[tuple[Carte, ...], ...]


Evenement = Union[Pose, Bataille, Penurie, Retournement, Ramassage, Elimination, Resultat]
