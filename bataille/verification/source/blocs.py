"""Un fichier coupé en blocs : chaque classe, fonction ou instruction écrite contre la marge."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator, Sequence
from typing import TypeVar

from .carnets import cellules
from .lieux import Lieu
from .syntaxe import analyser, nom_de

Noeud = TypeVar("Noeud", bound=ast.AST)

_DEFINITION = re.compile(r"(?:def|class) +(\w+)")
_DEBUT_DE_MORCEAU = re.compile(r"(?:def|class) +\w|# Étape \d")


class Bloc:
    """Il s'exécute seul, si bien qu'une erreur dans un bloc n'empêche pas d'essayer les autres."""

    def __init__(
        self, fichier: str, lignes: Sequence[str], debut: int, fin: int, noeud: ast.stmt | None
    ) -> None:
        """`lignes` est tout son fichier, ou sa cellule. Sans `noeud`, il est illisible."""
        self.fichier, self.lignes, self.noeud = fichier, lignes, noeud
        self.debut, self.fin = debut, fin
        self.noeuds = list(ast.walk(noeud)) if noeud else []
        definition = _DEFINITION.match(lignes[(noeud.lineno if noeud else debut) - 1])
        self.nom = definition[1] if definition else ""
        if noeud:
            self.lus = {nom_de(un) for un in self.noeuds} - {""}
        else:
            self.lus = set(re.findall(r"\w+", self.texte()))
        self.ecrits = {self.nom} if self.nom else set(_noms_affectes(self.noeuds))

    def texte(self) -> str:
        """Son code, précédé d'assez de lignes vides pour que chacune garde son numéro."""
        return "\n" * (self.debut - 1) + "\n".join(self.lignes[self.debut - 1 : self.fin]) + "\n"

    def contient(self, lieu: Lieu) -> bool:
        return lieu.fichier == self.fichier and self.debut <= lieu.ligne <= self.fin

    def est_une_definition(self) -> bool:
        """Vrai pour une classe, une fonction ou une importation."""
        return bool(self.nom) or isinstance(self.noeud, (ast.Import, ast.ImportFrom))

    def parametres(self) -> set[str]:
        return {noeud.arg for noeud in self.noeuds if isinstance(noeud, ast.arg)}

    def lieu(self, ligne: int | None = None) -> Lieu:
        """Cette ligne, ou sa première, avec la fonction qui la contient."""
        ligne = ligne or self.debut
        fonction = None
        for noeud in self.noeuds:
            if isinstance(noeud, ast.FunctionDef) and noeud.lineno <= ligne <= derniere(noeud):
                fonction = noeud.name
        return Lieu(self.fichier, ligne, fonction)


def premiere(noeud: ast.stmt) -> int:
    """Le numéro de sa première ligne, qui peut être celle d'un décorateur."""
    return min(un.lineno for un in [noeud, *getattr(noeud, "decorator_list", ())])


def derniere(noeud: ast.stmt | ast.expr) -> int:
    """Le numéro de sa dernière ligne."""
    return noeud.end_lineno or noeud.lineno


def _noms_affectes(noeuds: Sequence[ast.AST]) -> Iterator[str]:
    for noeud in noeuds:
        if isinstance(noeud, ast.Name) and isinstance(noeud.ctx, ast.Store):
            yield noeud.id
        elif isinstance(noeud, ast.alias):
            yield noeud.asname or noeud.name


def couper_en_blocs(fichier: str, source: str) -> list[Bloc]:
    """Ceux de ce fichier ou de ce carnet, dans l'ordre."""
    blocs = []
    for cellule in cellules(source):
        lignes = cellule.split("\n")
        entiere = lire_les_blocs(fichier, lignes, 1, len(lignes))
        blocs += _couper_autour_de_l_erreur(fichier, lignes) if entiere is None else entiere
    return blocs


def lire_les_blocs(fichier: str, lignes: Sequence[str], debut: int, fin: int) -> list[Bloc] | None:
    """Ceux de ces lignes ; None si elles ont une erreur de syntaxe."""
    corps = analyser("\n" * (debut - 1) + "\n".join(lignes[debut - 1 : fin]))
    if corps is None:
        return None
    return [Bloc(fichier, lignes, premiere(noeud), derniere(noeud), noeud) for noeud in corps]


def _couper_autour_de_l_erreur(fichier: str, lignes: Sequence[str]) -> list[Bloc]:
    debuts = [1]
    for numero, ligne in enumerate(lignes[1:], start=2):
        if _DEBUT_DE_MORCEAU.match(ligne):
            debuts.append(numero)
    blocs = []
    for debut, suivant in zip(debuts, [*debuts[1:], len(lignes) + 1]):
        lus = lire_les_blocs(fichier, lignes, debut, suivant - 1)
        blocs += [Bloc(fichier, lignes, debut, suivant - 1, None)] if lus is None else lus
    return blocs


def est_dans(lieu: Lieu, blocs: Sequence[Bloc]) -> bool:
    return any(bloc.contient(lieu) for bloc in blocs)


def parmi(lieux: Sequence[Lieu], blocs: Sequence[Bloc]) -> list[Lieu]:
    """Celles de ces lignes qui sont dans ces blocs."""
    dedans = {lieu for lieu in set(lieux) if est_dans(lieu, blocs)}
    return [lieu for lieu in lieux if lieu in dedans]


def noeuds_de_sorte(sorte: type[Noeud], blocs: Sequence[Bloc]) -> list[Noeud]:
    return [noeud for bloc in blocs for noeud in bloc.noeuds if isinstance(noeud, sorte)]


def appels_a(nom: str, blocs: Sequence[Bloc]) -> list[ast.Call]:
    """Ceux que font ces blocs à cette fonction."""
    return [appel for appel in noeuds_de_sorte(ast.Call, blocs) if nom_de(appel.func) == nom]


def lit_la_valeur_de(nom: str, blocs: Sequence[Bloc]) -> bool:
    """Vrai si ces blocs se servent de ce que renvoie cette fonction."""
    seuls = [noeud.value for noeud in noeuds_de_sorte(ast.Expr, blocs)]
    return any(appel not in seuls for appel in appels_a(nom, blocs))


def instructions_autour(lieu: Lieu, blocs: Sequence[Bloc]) -> list[ast.stmt]:
    """Celles qui contiennent cette ligne, la plus petite d'abord."""
    instructions = noeuds_de_sorte(ast.stmt, [bloc for bloc in blocs if bloc.contient(lieu)])
    return [un for un in reversed(instructions) if un.lineno <= lieu.ligne <= derniere(un)]


def boucles_autour(lieu: Lieu, blocs: Sequence[Bloc]) -> list[ast.stmt]:
    """Celles qui contiennent cette ligne, la plus petite d'abord."""
    return [un for un in instructions_autour(lieu, blocs) if isinstance(un, (ast.While, ast.For))]
