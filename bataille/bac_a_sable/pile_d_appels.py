"""Faire lever RecursionError avant que la pile du navigateur déborde, ce qui tuerait Python.

Python ne voit que sa propre pile. Dans Chromium, l'autre déborde dès qu'il a pris 170 ko de la
sienne ; la même borne partout donne aussi le même verdict partout.
"""

from __future__ import annotations

import builtins
from typing import Any, Callable

from ..verification.execution import webassembly

_POUR_EXECUTER = 128 * 1024
_POUR_COMPILER = 1024 * 1024  # chaque elif y prend 2 ko, et un élève peut en écrire un par carte
# À 32 ko de sa borne, Python 3.14 diffère la destruction des objets, puis les détruit tous par une
# récursion qu'il ne voit pas. L'observateur, qui en crée des milliers, doit rester en deçà.
_POUR_OBSERVER = _POUR_EXECUTER - 40 * 1024


def borner(fixer_la_taille: Callable[[int], object], octets_pris: Callable[[], int]) -> None:
    compiler = builtins.compile

    def compiler_au_large(*arguments: Any, **options: Any) -> Any:
        fixer_la_taille(_POUR_COMPILER)
        try:
            return compiler(*arguments, **options)
        finally:
            fixer_la_taille(_POUR_EXECUTER)

    def refuser_un_appel_trop_profond() -> None:
        if octets_pris() > _POUR_OBSERVER:
            raise RecursionError(webassembly.DEBORDEMENT)

    builtins.compile = compiler_au_large
    webassembly.controles_de_la_pile.append(refuser_un_appel_trop_profond)
    fixer_la_taille(_POUR_EXECUTER)
