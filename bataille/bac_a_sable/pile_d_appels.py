"""Faire lever RecursionError avant que la pile du navigateur déborde, ce qui tuerait Python.

Python ne voit que sa propre pile. Dans Chromium, l'autre déborde dès qu'il a pris 170 ko de la
sienne ; la même borne partout donne aussi le même verdict partout.
"""

from __future__ import annotations

import builtins
from typing import Any, Callable

_POUR_EXECUTER = 128 * 1024
_POUR_COMPILER = 1024 * 1024  # chaque elif y prend 2 ko, et un élève peut en écrire un par carte


def borner(fixer_la_taille: Callable[[int], object]) -> None:
    compiler = builtins.compile

    def compiler_au_large(*arguments: Any, **options: Any) -> Any:
        fixer_la_taille(_POUR_COMPILER)
        try:
            return compiler(*arguments, **options)
        finally:
            fixer_la_taille(_POUR_EXECUTER)

    builtins.compile = compiler_au_large
    fixer_la_taille(_POUR_EXECUTER)
