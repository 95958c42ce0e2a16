"""Compiler et exécuter le code de l'élève. Un carnet admet `await` hors d'une fonction."""

from __future__ import annotations

import ast
from contextlib import closing, suppress
from types import CodeType, ModuleType

from .gardes import Empechement

SANS_BOUCLE_D_EVENEMENTS = "il attend un événement d'asyncio, que le vérificateur ne simule pas"


def compiler(source: str | ast.Module, chemin: str) -> CodeType:
    options = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT if chemin.lower().endswith(".ipynb") else 0
    code: CodeType = compile(source, chemin, "exec", options, dont_inherit=True)
    return code


def executer_dans(module: ModuleType, code: CodeType) -> None:
    coroutine = eval(code, vars(module))  # None, sauf si le code a un `await`
    if coroutine is None:
        return
    with closing(coroutine), suppress(StopIteration):
        while coroutine.send(None) is None:  # None : elle ne fait que céder son tour
            pass
        raise Empechement(SANS_BOUCLE_D_EVENEMENTS)
