"""Compiler le code de l'élève avec une sonde devant chaque instruction.

`sys.settrace` serait plus lent, et se couperait à la première exception : un « except: » de
l'élève rendrait alors sa boucle impossible à arrêter.
"""

from __future__ import annotations

import ast
import re
import warnings
from collections.abc import Iterator
from types import CodeType

from ..cliches import Site

# Les trois sondes : devant une instruction sans effet sur les tas, devant une autre, à chaque tour.
PASSE, AGIT, TOURNE = "_bataille_passe", "_bataille_agit", "_bataille_tourne"

_SANS_EFFET = {"print", "len", "range", "str", "int", "isinstance", "format", "ljust", "rjust"}
_HASARD = re.compile(r"shuffle|rand(?:om|int|range)$|sample|choices?$|permutation")
_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)


def compiler(texte: str, fichier: str, sites: list[Site]) -> CodeType:
    """Chaque sonde reçoit le rang de son instruction dans `sites`, qui s'allonge d'autant."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        module = ast.parse(texte, fichier)
        _sonder(module, Site(fichier, 1), sites)
        return compile(ast.fix_missing_locations(module), fichier, "exec", dont_inherit=True)


def _sonder(noeud: ast.AST, lieu: Site, sites: list[Site]) -> None:
    def sonde(nom: str, instruction: ast.stmt, genre: str, hasard: bool = False) -> ast.stmt:
        sites.append(lieu._replace(ligne=instruction.lineno, genre=genre, tire_au_sort=hasard))
        appel = ast.Call(ast.Name(nom, ast.Load()), [ast.Constant(len(sites) - 1)], [])
        return ast.copy_location(ast.Expr(appel), instruction)

    if isinstance(noeud, ast.ClassDef):
        lieu = lieu._replace(classe=noeud.name)
    elif isinstance(noeud, _DEFINITIONS):
        lieu = lieu._replace(fonction=noeud.name)
    for champ, bloc in ast.iter_fields(noeud):
        if not isinstance(bloc, list) or champ not in ("body", "orelse", "finalbody"):
            for enfant in bloc if champ in ("handlers", "cases") else ():
                _sonder(enfant, lieu, sites)
            continue
        sondees = []
        if champ == "body" and isinstance(noeud, (ast.While, ast.For)):
            sondees.append(sonde(TOURNE, noeud, type(noeud).__name__.lower()))
        for instruction in bloc:
            if not _est_inerte(instruction):
                propres = list(_expressions(instruction))
                appels = [_nom(n.func) for n in propres if isinstance(n, ast.Call)]
                agit = _affecte(instruction) or not _SANS_EFFET.issuperset(appels)
                genre = "affiche" if "print" in appels else "agit" if agit else ""
                if genre != "affiche" and any(map(_compare, propres)):
                    genre = "compare"
                hasard = any(map(_HASARD.match, appels))
                sondees.append(sonde(AGIT if agit else PASSE, instruction, genre, hasard))
            _sonder(instruction, lieu, sites)
            sondees.append(instruction)
        bloc[:] = sondees


def _est_inerte(instruction: ast.stmt) -> bool:
    """Une documentation et un « from __future__ » doivent rester en tête."""
    if isinstance(instruction, ast.Expr):
        return isinstance(instruction.value, ast.Constant)
    return getattr(instruction, "module", "") == "__future__" or isinstance(
        instruction, _DEFINITIONS
    )


def _expressions(instruction: ast.stmt) -> Iterator[ast.AST]:
    """Celles de l'instruction elle-même, sans les blocs qu'elle contient."""
    for enfant in ast.iter_child_nodes(instruction):
        if isinstance(enfant, ast.expr):
            yield from ast.walk(enfant)


def _affecte(instruction: ast.stmt) -> bool:
    """« n += 1 » et « maillon = maillon.suivant » sont trop fréquents pour y relire les tas."""
    if isinstance(instruction, (ast.Assign, ast.AugAssign, ast.AnnAssign)):
        cibles = getattr(instruction, "targets", None) or [getattr(instruction, "target", None)]
        simple = isinstance(instruction.value, (ast.Constant, ast.Attribute))
        return not (simple and all(isinstance(cible, ast.Name) for cible in cibles))
    return isinstance(instruction, ast.Delete)


def _compare(noeud: ast.AST) -> bool:
    """Deux choses que l'on ordonne, et non une longueur ou une constante."""
    if not isinstance(noeud, ast.Compare):
        return False
    membres = [noeud.left, *noeud.comparators]
    return isinstance(noeud.ops[0], (ast.Lt, ast.LtE, ast.Gt, ast.GtE)) and not any(
        isinstance(m, ast.Constant) or (isinstance(m, ast.Call) and _nom(m.func) == "len")
        for m in membres
    )


def _nom(fonction: ast.expr) -> str:
    return str(getattr(fonction, "id", None) or getattr(fonction, "attr", ""))
