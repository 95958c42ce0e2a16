"""Reconnaître, parmi les fichiers d'un programme, les modules que le devoir fournit."""

from __future__ import annotations

import ast
from collections.abc import Mapping, Sequence

from ...devoir.devoir import Module
from .syntaxe import analyser


def fichiers_fournis(sources: Mapping[str, str], modules: Sequence[Module]) -> frozenset[str]:
    """Ceux qui ont le code de l'un de ces modules. Celui que l'élève a changé est à lui."""
    return frozenset(
        fichier
        for fichier, texte in sources.items()
        if any(_est_le_meme_code(texte, module.code) for module in modules)
    )


def _est_le_meme_code(sien: str, fourni: str) -> bool:
    """Les blancs et les commentaires ne comptent pas, sauf un retrait qui change le sens."""
    if _lignes(sien) == _lignes(fourni):
        return True
    return _arbre_en_texte(sien) == _arbre_en_texte(fourni)


def _lignes(texte: str) -> list[str]:
    lignes = texte.lstrip("\ufeff").expandtabs(4).splitlines()
    return [ligne.rstrip() for ligne in lignes if ligne.strip()]


def _arbre_en_texte(texte: str) -> str:
    """Un texte illisible reste tel quel."""
    corps = analyser(texte)
    try:
        return texte if corps is None else ast.dump(ast.Module(corps, []))
    except RecursionError:
        return texte
