"""Lire la ligne de l'élève où une erreur a commencé, pour lui répondre avec ses propres noms."""

from __future__ import annotations

import ast
from collections.abc import Iterable

from ...source.lieux import Lieu
from ...source.syntaxe import nom_de
from .appels import est_dans_une_classe
from .contexte import Contexte


def hors_de_card(contexte: Contexte) -> Lieu | None:
    """La ligne de l'erreur ou, si elle est dans la classe Card, celle qui a appelé Card."""
    for lieu in contexte.erreur.appels:
        if not est_dans_une_classe(lieu, ["Card"], contexte.programme):
            return lieu
    return None


def appels_de(nom: str, contexte: Contexte) -> list[ast.Call]:
    """Ceux que fait cette ligne à cette fonction, à cette méthode ou à cette classe."""
    appels = [noeud for noeud in _noeuds(contexte) if isinstance(noeud, ast.Call)]
    return [appel for appel in appels if nom_de(appel.func) == nom]


def objets_devant(attribut: str, contexte: Contexte) -> list[ast.expr]:
    """Ceux dont cette ligne lit cet attribut : `tapis`, pour `tapis.empiler(carte)`."""
    lectures = [noeud for noeud in _noeuds(contexte) if isinstance(noeud, ast.Attribute)]
    return [lecture.value for lecture in lectures if lecture.attr == attribut]


def nommer(expressions: Iterable[ast.expr], defaut: str) -> str:
    """Le nom de la première, si c'est une variable ou un attribut ; sinon, `defaut`.

    Un conseil ne recopie pas un appel : écrit deux fois, `tas.defiler()` tirerait deux cartes.
    """
    premiere = next(iter(expressions), None)
    if isinstance(premiere, ast.Name):
        return premiere.id
    if isinstance(premiere, ast.Attribute):
        objet = nommer([premiere.value], "")
        if objet:
            return f"{objet}.{premiere.attr}"
    return defaut


def _noeuds(contexte: Contexte) -> tuple[ast.AST, ...]:
    lieu = hors_de_card(contexte)
    if not lieu:
        return ()
    instruction = contexte.programme.instructions(lieu.fichier).get(lieu.ligne)
    return instruction.parties if instruction else ()
