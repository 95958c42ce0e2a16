"""Lire les cartes dessinées : des rangées « | Q     | » entre deux bords."""

from __future__ import annotations

import re
from functools import lru_cache

from .noms import INCONNUE, carte_dessinee

DOS = -2
RANGEES_MIN, RANGEES_MAX = 3, 12

BORD = re.compile(
    r"[┌└╭╰╔╚┏┗+][─═━-]{3,13}[┐┘╮╯╗╝┓┛+]"
    r"|[-_‾]{5,9}[.'`|/\\]? {1,20}[.'`|/\\]{0,2}[-_‾]{5,9}[.'`|/\\]? *$"  # deux cartes sans coins
)
_DEBUT_DE_RANGEE = re.compile(r"\s*[┌╭╔┏+]?[|│║┃]")
_CASE = re.compile(r"[|│║┃]([^|│║┃]{1,15})[|│║┃]")
_HACHURES = re.compile(r"[/\\#░▒▓█xX*~?]{3,}")


def cases(ligne: str) -> tuple[str, ...]:
    """Ce qui est écrit sur chaque carte à cette hauteur ; rien si ce n'est pas une rangée."""
    if not _DEBUT_DE_RANGEE.match(ligne):
        return ()
    return tuple(case.strip() for case in _CASE.findall(ligne))


@lru_cache(maxsize=4096)
def cartes_dessinees(rangees: tuple[tuple[str, ...], ...], c_pour_coeur: bool) -> tuple[int, ...]:
    """Les cartes d'un dessin, de gauche à droite."""
    if len(set(map(len, rangees))) > 1:
        return (INCONNUE,)
    return tuple(
        DOS
        if any(map(_HACHURES.fullmatch, colonne))
        else carte_dessinee(list(colonne), c_pour_coeur)
        for colonne in zip(*rangees)
    )
