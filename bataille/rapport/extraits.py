"""Retrouver une définition, des lignes ou une cellule dans un programme, sans l'exécuter."""

from __future__ import annotations

import ast
import re
import warnings
from collections.abc import Iterator
from contextlib import suppress
from typing import Union

from ..coeur.erreurs import ErreurBataille, citer
from ..outils.francais import accorder, lister

_Definition = Union[ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef]
_DEBUT_D_UNE_DEFINITION = re.compile(r"(?m)^(?=(?:def|class) )")


def extraire(programme: str, nom: str, fichier: str) -> list[tuple[int, str]]:
    """Les lignes que désigne `nom`, avec leur numéro ; sans nom, toutes."""
    lignes = list(enumerate(programme.split("\n"), start=1))
    if not nom:
        return lignes
    plage = lire_la_plage(nom, programme)
    if not plage:
        return _definir(programme, nom, fichier)
    total = len(lignes) - programme.endswith("\n")
    if not 1 <= plage[0] <= plage[1] <= total:
        raise ErreurBataille(
            f"{citer(nom)} ne désigne pas des lignes de « {fichier} », qui vont de L1 à L{total}"
        )
    return lignes[plage[0] - 1 : plage[1]]


def extraire_du_carnet(
    cellules: list[str], nom: str, fichier: str
) -> tuple[str, list[tuple[int, str]]]:
    """Le programme que forment les cellules de code, bout à bout, et l'extrait demandé."""
    cellules = [re.sub(r"\r\n?", "\n", cellule).rstrip() for cellule in cellules]
    if numero := re.fullmatch(r"(?i)cellule[ -]?([0-9]{1,9})", nom):
        if not 1 <= int(numero[1]) <= len(cellules):
            total = accorder(len(cellules), "cellule")
            raise ErreurBataille(f"{citer(nom)} n'existe pas : « {fichier} » a {total} de code")
        cellules, nom = [cellules[int(numero[1]) - 1]], ""
    programme = "\n\n".join(cellules)
    if nom and not lire_la_plage(nom, programme):
        programme = "\n\n".join(_en_python(cellule, nom) for cellule in cellules)
    return programme, extraire(programme, nom, fichier)


def noms_definis(programmes: list[str]) -> list[str]:
    """Les fonctions, classes et méthodes de ces programmes, sauf là où la syntaxe est fausse."""
    noms: list[str] = []
    for programme in programmes:
        for arbre in _analyser_ce_qui_se_lit(programme):
            noms += dict(_definitions(arbre, ""))
    return list(dict.fromkeys(noms))


def _analyser_ce_qui_se_lit(programme: str) -> list[ast.Module]:
    """Son arbre ou, à défaut, celui de chaque fonction ou classe qui s'analyse seule."""
    with suppress(ErreurBataille):
        return [_analyser(programme, "")]
    arbres = []
    for morceau in _DEBUT_D_UNE_DEFINITION.split(programme):
        with suppress(ErreurBataille):
            arbres.append(_analyser(morceau, ""))
    return arbres


def lire_la_plage(nom: str, programme: str) -> tuple[int, int] | None:
    """« L14-L24 » ou « L14 », comme sur GitHub, à moins qu'une fonction ne s'appelle L14."""
    plage = re.fullmatch(r"(?i)L?([0-9]{1,9})(?:C\d+)?(?: ?[-–] ?L?([0-9]{1,9})(?:C\d+)?)?", nom)
    if not plage or re.search(rf"\b(def|class)\s+{nom}\b", programme):
        return None
    return int(plage[1]), int(plage[2] or plage[1])


def _en_python(cellule: str, nom: str) -> str:
    """Sans « %time » ni « !pip » ; une cellule fautive ne gêne que si l'on y cherche `nom`."""
    for code in (cellule, re.sub(r"(?m)^(\s*)(?=[%!]+[a-z])", r"\1pass  # ", cellule)):
        with suppress(ErreurBataille):
            _analyser(code, "")
            return code
    if re.search(rf"\b(def|class)\s+{re.escape(nom.rpartition('.')[2])}\b", cellule):
        raise ErreurBataille(f"la cellule qui définit {citer(nom)} a une erreur de syntaxe")
    return "\n" * cellule.count("\n")


def _definir(programme: str, nom: str, fichier: str) -> list[tuple[int, str]]:
    """Toutes les définitions de `nom`, s'il en a plusieurs."""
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
    except ValueError:
        cause = "contient un caractère nul"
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
