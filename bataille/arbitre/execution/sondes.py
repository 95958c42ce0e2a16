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

# Une fonction de l'élève a ses propres sondes : seules comptent ici celles qu'il n'a pas écrites.
_MODIFIE = re.compile(
    r"(?:append|extend|pop)(?:left)?$|insert|remove|clear|reverse$|sort$|rotate|shuffle|put|get$"
    r"|get_nowait|setattr|update|(?:em|de)piler|(?:en|de)filer|vider"
)
_HASARD = re.compile(r"shuffle|rand(?:om|int|range)$|sample|choices?$|permutation")
_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)


class Sondeur:
    def __init__(self) -> None:
        self.sites: list[Site] = []  # chaque sonde reçoit le rang de son instruction
        self.variables: dict[int, set[str]] = {}  # pour celles qui ne font qu'affecter des noms
        self._codes: dict[tuple[str, str], CodeType] = {}

    def compiler(self, texte: str, fichier: str) -> CodeType:
        if (fichier, texte) not in self._codes:
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")
                module = ast.parse(texte, fichier)
                self._sonder(module, Site(fichier, 1))
                code = compile(
                    ast.fix_missing_locations(module), fichier, "exec", dont_inherit=True
                )
            self._codes[fichier, texte] = code
        return self._codes[fichier, texte]

    def _sonder(self, noeud: ast.AST, lieu: Site) -> None:
        if isinstance(noeud, ast.ClassDef):
            lieu = lieu._replace(classe=noeud.name)
        elif isinstance(noeud, _DEFINITIONS):
            lieu = lieu._replace(fonction=noeud.name)
        for champ, bloc in ast.iter_fields(noeud):
            if champ in ("handlers", "cases"):
                for branche in bloc:
                    self._sonder(branche, lieu)
            elif champ in ("body", "orelse", "finalbody"):
                sondees = []
                if champ == "body" and isinstance(noeud, (ast.While, ast.For)):
                    genre = type(noeud).__name__.lower()
                    sondees.append(self._sonde(TOURNE, noeud, lieu._replace(genre=genre)))
                for instruction in bloc:
                    if not _est_inerte(instruction):
                        sondees.append(self._devant(instruction, lieu))
                    self._sonder(instruction, lieu)
                    sondees.append(instruction)
                bloc[:] = sondees

    def _devant(self, instruction: ast.stmt, lieu: Site) -> ast.stmt:
        propres = list(_expressions(instruction))
        appels = [_nom(noeud.func) for noeud in propres if isinstance(noeud, ast.Call)]
        cibles = [n for n in propres if not isinstance(getattr(n, "ctx", ast.Load()), ast.Load)]
        noms = {cible.id for cible in cibles if isinstance(cible, ast.Name)}
        modifie = any(map(_MODIFIE.match, appels)) or any(
            isinstance(cible, (ast.Attribute, ast.Subscript)) for cible in cibles
        )
        valeur = getattr(instruction, "value", None)
        if isinstance(instruction, ast.AugAssign):  # « tas += cartes » modifie la liste sur place
            modifie |= not isinstance(valeur, (ast.Constant, ast.JoinedStr))
        if isinstance(valeur, (ast.Constant, ast.Attribute)):  # « maillon = maillon.suivant »
            noms = set()
        if noms and not modifie:
            self.variables[len(self.sites)] = noms
        if "print" in appels and not modifie:
            genre = "affiche"
        else:
            genre = "compare" if any(map(_compare, propres)) else "agit" * bool(appels or cibles)
        lieu = lieu._replace(genre=genre, tire_au_sort=any(map(_HASARD.match, appels)))
        # Une fonction qui en appelle d'autres peut tenir les tas : il faut l'avoir vue passer.
        appelle = not {"print", "len", "str", "range"}.issuperset(appels)
        if appelle and not (noms or modifie):
            self.variables[len(self.sites)] = set()
        return self._sonde(AGIT if modifie or noms or appelle else PASSE, instruction, lieu)

    def _sonde(self, nom: str, instruction: ast.stmt, lieu: Site) -> ast.stmt:
        self.sites.append(lieu._replace(ligne=instruction.lineno))
        appel = ast.Call(ast.Name(nom, ast.Load()), [ast.Constant(len(self.sites) - 1)], [])
        return ast.copy_location(ast.Expr(appel), instruction)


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
