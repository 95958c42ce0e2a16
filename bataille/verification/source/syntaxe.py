"""Ce que l'on sait d'une ligne sans l'exécuter."""

from __future__ import annotations

import ast
import warnings
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from .carnets import cellules

RETRAITS = frozenset({"pop", "popleft", "remove", "get", "get_nowait"})
AJOUTS = frozenset({"append", "appendleft", "extend", "extendleft", "insert", "put", "put_nowait"})
_MODIFIENT = RETRAITS | AJOUTS | {"clear", "reverse", "rotate", "sort", "shuffle"}
_MESURENT = {"len", "longueur", "taille", "est_vide"}


class Instruction(NamedTuple):
    """Une instruction simple, ou la première ligne d'un bloc."""

    noeud: ast.stmt
    parties: tuple[ast.AST, ...] = ()  # tous ses nœuds, sans ceux du bloc
    lus: frozenset[str] = frozenset()  # ses variables et ses attributs
    ecrits: frozenset[str] = frozenset()
    modifie: bool = False  # peut-elle changer le contenu d'une liste ?
    teste: bool = False
    mesure: bool = False  # lit-elle une longueur ?
    compare: bool = False  # deux choses, dont aucune n'est une constante
    ordonne: bool = False  # avec < ou >, hors d'un while, et autre chose qu'une longueur


def _analyser(texte: str) -> list[ast.stmt] | None:
    with suppress(SyntaxError, ValueError, RecursionError), warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return ast.parse(texte).body
    return None


def est_lisible(texte: str) -> bool:
    return all(_analyser(cellule) is not None for cellule in cellules(texte))


@lru_cache(maxsize=64)
def arbre(texte: str) -> ast.Module:
    """L'arbre de ce texte ; s'il a une erreur de syntaxe, celui des lignes qui se lisent seules."""
    corps = []
    for cellule in cellules(texte):
        if (entiere := _analyser(cellule)) is not None:
            corps += entiere
            continue
        for rang, ligne in enumerate(map(str.strip, cellule.split("\n"))):
            seules = _analyser(ligne) or _analyser(f"{ligne} pass") or []
            corps += [ast.increment_lineno(noeud, rang) for noeud in seules]
    return ast.Module(corps, [])


def nom_de(noeud: ast.AST) -> str:
    """Le nom d'une variable ou d'un attribut ; pour tout autre nœud, rien."""
    return getattr(noeud, "id", None) or getattr(noeud, "attr", "")


@lru_cache(maxsize=64)
def instructions(texte: str) -> dict[int, Instruction]:
    """Par numéro de ligne. Celles qui partagent une ligne n'en font qu'une."""
    par_ligne: dict[int, Instruction] = {}
    for noeud in ast.walk(arbre(texte)):
        if isinstance(noeud, ast.stmt):
            parties = list(_sans_le_bloc(noeud))
            siennes = parties[hasattr(noeud, "body") :]
            fin = max([noeud.lineno, *(getattr(n, "end_lineno", 0) or 0 for n in siennes)])
            if voisine := par_ligne.get(noeud.lineno):
                noeud, parties = voisine.noeud, [*voisine.parties, *parties]
            par_ligne.update(dict.fromkeys(range(noeud.lineno, fin + 1), _decrire(noeud, parties)))
    return par_ligne


def _decrire(noeud: ast.stmt, parties: list[ast.AST]) -> Instruction:
    def contient(*sortes: type) -> bool:
        return any(isinstance(partie, sortes) for partie in parties)

    ecrites = [n for n in parties if isinstance(getattr(n, "ctx", 0), (ast.Store, ast.Del))]
    lus = frozenset(nom_de(n) for n in parties if n not in ecrites) - {""}
    ajouts = [n.value for n in parties if isinstance(n, ast.AugAssign)]
    termes = [(n.left, *n.comparators) for n in parties if isinstance(n, ast.Compare)]
    mesure = bool(lus & _MESURENT)
    return Instruction(
        noeud,
        tuple(parties),
        lus,
        frozenset(map(nom_de, ecrites)),
        modifie=bool(lus & _MODIFIENT)
        or any(isinstance(n, ast.Subscript) for n in ecrites)
        or not all(isinstance(n, ast.Constant) for n in ajouts),
        teste=contient(ast.If, ast.While, ast.IfExp, ast.Compare),
        mesure=mesure,
        compare=any(not any(isinstance(t, ast.Constant) for t in siens) for siens in termes),
        ordonne=contient(ast.Lt, ast.LtE, ast.Gt, ast.GtE) and not (mesure or contient(ast.While)),
    )


def _sans_le_bloc(noeud: ast.AST) -> Iterator[ast.AST]:
    yield noeud
    for enfant in ast.iter_child_nodes(noeud):
        if not isinstance(enfant, (ast.stmt, ast.excepthandler)) and not hasattr(enfant, "pattern"):
            yield from _sans_le_bloc(enfant)


def blocs(texte: str, *lignes: int) -> list[ast.stmt]:
    """Les instructions qui contiennent toutes ces lignes, la plus petite d'abord."""
    return [
        noeud
        for noeud in ast.walk(arbre(texte))
        if isinstance(noeud, ast.stmt)
        and noeud.lineno <= min(lignes) <= max(lignes) <= (noeud.end_lineno or 0)
    ][::-1]


def garde_un_none(une: Instruction) -> str:
    """Le nom de la méthode sans valeur dont cette instruction emploie le résultat ; sinon, rien."""
    valeur = getattr(une.noeud, "iter", None) or getattr(une.noeud, "value", None)
    nom = nom_de(valeur.func) if isinstance(valeur, ast.Call) else ""
    sans_valeur = nom in (_MODIFIENT - RETRAITS) | {"remove"}
    return nom if sans_valeur and not isinstance(une.noeud, ast.Expr) else ""
