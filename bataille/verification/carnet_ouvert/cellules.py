"""Découper une cellule en blocs, et dire quels noms chacun définit et emploie."""

from __future__ import annotations

import ast
import dis
import re
import warnings
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from types import CodeType

from ...outils.cellules import CELLULE
from ..source.appel_au_verificateur import sans_l_appel
from ..source.blocs import derniere, premiere
from ..source.carnets import cellules
from ..source.syntaxe import arbre

DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_IMPORTATIONS = (ast.Import, ast.ImportFrom)
_DEBUT_DE_DEFINITION = re.compile(r"(?m)^(?:def|class) +(\w+) *(?:[(:]|$)")


@dataclass(eq=False)
class BlocDeCellule:
    """Une instruction sans retrait, avec son corps ; ou toute une cellule illisible."""

    numero: int  # celui de sa cellule
    lignes: range  # dans sa cellule, à partir de 0
    code: ast.Module
    definit: set[str] = field(default_factory=set)  # par def ou class
    affecte: set[str] = field(default_factory=set)  # tout autre nom auquel il donne une valeur
    lit: set[str] = field(default_factory=set)  # les noms globaux, même depuis ses fonctions
    modifie: set[str] = field(default_factory=set)  # ce que ses fonctions affectent par `global`

    @property
    def rang(self) -> tuple[int, int]:
        """Il croît dans l'ordre où les blocs se sont exécutés."""
        return self.numero, self.lignes.start

    @property
    def importe(self) -> bool:
        return any(isinstance(instruction, _IMPORTATIONS) for instruction in self.code.body)


@dataclass(eq=False)
class Cellule:
    numero: int  # celui de « In [12] »
    texte: str  # en Python : les magies sont traduites, et chaque ligne garde sa place
    blocs: list[BlocDeCellule]
    lisible: bool = True  # faux si elle a une erreur de syntaxe

    def actions(self) -> list[BlocDeCellule]:
        """Ses blocs qui ne sont pas de simples définitions."""
        return [bloc for bloc in self.blocs if not (self.lisible and bloc.definit)]

    def reduire(self, gardes: Sequence[BlocDeCellule]) -> str:
        """La cellule mise à plat, où les lignes des autres blocs sont laissées vides."""
        lignes = self.texte.split("\n")
        for bloc in self.blocs:
            if bloc not in gardes:
                lignes[bloc.lignes.start : bloc.lignes.stop] = [""] * len(bloc.lignes)
        return f"{CELLULE}{self.numero}]\n" + "\n".join(lignes) + "\n"


def lire_la_cellule(numero: int, saisie: str) -> Cellule:
    """La cellule, sans ses appels à `verifier_le_carnet`."""
    saisie = re.sub(r"\r\n?", "\n", saisie)
    traduite = "".join(cellules(f"{CELLULE}{numero}]\n{saisie}"))
    _titre, _saut, texte = traduite.partition("\n")
    try:
        _compiler(texte)
    except (SyntaxError, ValueError, RecursionError):
        lignes = range(texte.count("\n") + 1)
        bloc = BlocDeCellule(numero, lignes, arbre(texte), set(_DEBUT_DE_DEFINITION.findall(texte)))
        return Cellule(numero, texte, [bloc], lisible=False)
    texte = sans_l_appel(texte)
    return Cellule(numero, texte, decouper(numero, texte))


def decouper(numero: int, texte: str) -> list[BlocDeCellule]:
    """Les blocs de ce texte lisible. Les instructions d'une même ligne n'en font qu'un."""
    blocs: list[BlocDeCellule] = []
    for instruction in arbre(texte).body:
        lignes = _lignes(instruction)
        if blocs and lignes.start in blocs[-1].lignes:
            blocs[-1].lignes = range(blocs[-1].lignes.start, lignes.stop)
            blocs[-1].code.body.append(instruction)
        else:
            blocs.append(BlocDeCellule(numero, lignes, ast.Module([instruction], [])))
    for bloc in blocs:
        _relever_les_noms(bloc)
    return blocs


def _lignes(instruction: ast.stmt) -> range:
    return range(premiere(instruction) - 1, derniere(instruction))


def _compiler(code: str | ast.Module) -> CodeType:
    """Comme le noyau, qui admet `await` hors d'une fonction ; mais sans répéter ses alertes."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        compile_: CodeType = compile(
            code, "<cellule>", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT, dont_inherit=True
        )
    return compile_


def _relever_les_noms(bloc: BlocDeCellule) -> None:
    """Le code compilé distingue les noms globaux des locaux, ce que l'arbre ne fait pas."""
    code = _compiler(bloc.code)
    for operation in dis.get_instructions(code):
        if operation.opname in ("STORE_NAME", "STORE_GLOBAL"):
            bloc.affecte.add(operation.argval)
        elif operation.opname == "LOAD_NAME" and operation.argval not in bloc.affecte:
            bloc.lit.add(operation.argval)
    for operation in _operations_des_fonctions(code):
        if operation.opname == "STORE_GLOBAL":
            bloc.modifie.add(operation.argval)
        elif operation.opname in ("LOAD_NAME", "LOAD_GLOBAL"):
            bloc.lit.add(operation.argval)
    bloc.definit = {noeud.name for noeud in bloc.code.body if isinstance(noeud, DEFINITIONS)}
    bloc.affecte -= bloc.definit


def _operations_des_fonctions(code: CodeType) -> Iterator[dis.Instruction]:
    for constante in code.co_consts:
        if isinstance(constante, CodeType):
            yield from dis.get_instructions(constante)
            yield from _operations_des_fonctions(constante)
