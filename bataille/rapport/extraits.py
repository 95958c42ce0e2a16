"""Retrouver une fonction, une classe ou une méthode dans un programme, sans l'exécuter."""

from __future__ import annotations

import ast
import warnings
from collections.abc import Iterator
from typing import Union

from ..coeur.erreurs import ErreurBataille, citer
from ..outils.francais import lister

_Definition = Union[ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef]


def extraire(programme: str, nom: str, fichier: str) -> list[tuple[int, str]]:
    """Les lignes qui définissent `nom`, avec leur numéro ; toutes, s'il est défini deux fois."""
    definitions = list(_definitions(_analyser(programme, fichier), ""))
    complet = _choisir(nom, list(dict(definitions)), fichier)
    lignes = programme.split("\n")
    extrait: list[tuple[int, str]] = []
    for candidat, definition in definitions:
        if candidat == complet:
            debut, fin = _etendue(definition, lignes)
            if extrait:
                extrait.append((debut, ""))
            extrait += enumerate(lignes[debut:fin], start=debut + 1)
    return extrait


def _analyser(programme: str, fichier: str) -> ast.Module:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # un "\d" dans une chaîne ne nous regarde pas
            return ast.parse(programme)
    except SyntaxError as erreur:
        cause = f"a une erreur de syntaxe à sa ligne {erreur.lineno}"
    except (RecursionError, MemoryError):
        cause = "est trop imbriqué pour être analysé"
    raise ErreurBataille(f"« {fichier} » {cause} : impossible d'y chercher un nom")


def _definitions(noeud: ast.AST, prefixe: str) -> Iterator[tuple[str, _Definition]]:
    for enfant in ast.iter_child_nodes(noeud):
        if isinstance(enfant, (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)):
            yield prefixe + enfant.name, enfant
            yield from _definitions(enfant, f"{prefixe}{enfant.name}.")
        elif not isinstance(enfant, ast.expr):  # un « if » ou un « try » peut en contenir
            yield from _definitions(enfant, prefixe)


def _choisir(nom: str, noms: list[str], fichier: str) -> str:
    """« defiler » suffit pour « File.defiler », tant qu'aucune autre classe n'en a un."""
    candidats = [nom] if nom in noms else [n for n in noms if n.endswith(f".{nom}")]
    if len(candidats) == 1:
        return candidats[0]
    if candidats:
        raise ErreurBataille(f"{citer(nom)} est ambigu : « {fichier} » a {lister(candidats)}")
    presents = f"on y trouve {lister(noms)}" if noms else "il n'a ni fonction ni classe"
    raise ErreurBataille(f"{citer(nom)} n'existe pas dans « {fichier} » ; {presents}")


def _etendue(definition: _Definition, lignes: list[str]) -> tuple[int, int]:
    """La tranche de la définition, avec ses décorateurs et les commentaires qui la touchent."""
    debut = min([definition.lineno, *(d.lineno for d in definition.decorator_list)]) - 1
    fin = definition.end_lineno or definition.lineno
    marge = lignes[definition.lineno - 1][: definition.col_offset]
    while debut > 0 and lignes[debut - 1].startswith(f"{marge}#"):
        debut -= 1
    while fin < len(lignes) and lignes[fin].find("#") > len(marge):
        if not lignes[fin].lstrip().startswith("#"):
            break
        fin += 1
    return debut, fin
