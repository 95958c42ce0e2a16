"""Ce que l'on sait d'une ligne sans l'exécuter."""

from __future__ import annotations

import ast
import warnings
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from ...devoir.devoir import Noms
from .carnets import cellules
from .noms_des_methodes import MESURER, noms_possibles

RETRAITS = frozenset({"pop", "popleft", "remove", "get", "get_nowait"})
AJOUTS = frozenset({"append", "appendleft", "extend", "extendleft", "insert", "put", "put_nowait"})
_MODIFIENT = RETRAITS | AJOUTS | {"clear", "reverse", "rotate", "sort", "shuffle"}
_SANS_VALEUR = (_MODIFIENT - RETRAITS) | {"remove"}
_NOS_NOMS = Noms()
_TEXTES_GARDES = 64  # une borne de mémoire : une classe entière passe par le même processus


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


def analyser(texte: str) -> list[ast.stmt] | None:
    """Les instructions de ce texte ; None s'il a une erreur de syntaxe."""
    with suppress(SyntaxError, ValueError, RecursionError), warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return ast.parse(texte).body
    return None


@lru_cache(maxsize=_TEXTES_GARDES)
def _analyser_les_cellules(texte: str) -> list[list[ast.stmt] | None]:
    return [analyser(cellule) for cellule in cellules(texte)]


def est_lisible(texte: str) -> bool:
    return None not in _analyser_les_cellules(texte)


@lru_cache(maxsize=_TEXTES_GARDES)
def arbre(texte: str) -> ast.Module:
    """L'arbre de ce texte ; s'il a une erreur de syntaxe, celui des lignes qui se lisent seules."""
    corps = []
    for cellule, entiere in zip(cellules(texte), _analyser_les_cellules(texte)):
        corps += _ligne_par_ligne(cellule) if entiere is None else entiere
    return ast.Module(corps, [])


def _ligne_par_ligne(texte: str) -> list[ast.stmt]:
    corps = []
    for rang, ligne in enumerate(map(str.strip, texte.split("\n"))):
        seules = analyser(ligne) or analyser(f"{ligne} pass") or []  # « pass » ferme un bloc
        corps += [ast.increment_lineno(noeud, rang) for noeud in seules]
    return corps


@lru_cache(maxsize=_TEXTES_GARDES)
def noeuds_de(texte: str) -> tuple[ast.AST, ...]:
    """Tous les nœuds de son arbre, les moins profonds d'abord."""
    return tuple(ast.walk(arbre(texte)))


@lru_cache(maxsize=_TEXTES_GARDES)
def noeuds_d_instruction(texte: str) -> tuple[ast.stmt, ...]:
    """Ceux de `noeuds_de` qui sont une instruction, trouvés sans entrer dans les expressions."""
    noeuds: list[ast.AST] = [arbre(texte)]
    for noeud in noeuds:  # la liste s'allonge pendant qu'on la parcourt
        noeuds += filter(_est_dans_un_bloc, ast.iter_child_nodes(noeud))
    return tuple(noeud for noeud in noeuds if isinstance(noeud, ast.stmt))


def _est_dans_un_bloc(noeud: ast.AST) -> bool:
    """Vrai pour une instruction, un « except » ou un « case », que Python 3.8 ne connaît pas."""
    return isinstance(noeud, (ast.stmt, ast.excepthandler)) or hasattr(noeud, "pattern")


def nom_de(noeud: ast.AST) -> str:
    """Le nom d'une variable ou d'un attribut ; pour tout autre nœud, rien."""
    return getattr(noeud, "id", None) or getattr(noeud, "attr", "")


def modules_nommes(noeud: ast.AST) -> list[str]:
    """Ceux que nomme cet « import » ou ce « from » ; pour tout autre nœud, aucun."""
    if isinstance(noeud, ast.ImportFrom):
        return [noeud.module or ""]
    return [alias.name for alias in noeud.names] if isinstance(noeud, ast.Import) else []


@lru_cache(maxsize=_TEXTES_GARDES)
def instructions(texte: str, noms: Noms = _NOS_NOMS) -> dict[int, Instruction]:
    """Par numéro de ligne. Celles qui partagent une ligne n'en font qu'une."""
    par_ligne: dict[int, Instruction] = {}
    mesurent = noms_possibles(noms, *MESURER) | {"len"}
    for noeud in noeuds_d_instruction(texte):
        parties = list(_sans_le_bloc(noeud))
        lignes = range(noeud.lineno, _derniere_ligne(noeud, parties) + 1)
        if voisine := par_ligne.get(noeud.lineno):
            instruction = _decrire(voisine.noeud, [*voisine.parties, *parties], mesurent)
            if _decrire(noeud, parties, mesurent).ordonne:  # même derrière un while
                instruction = instruction._replace(ordonne=True)
        else:
            instruction = _decrire(noeud, parties, mesurent)
        par_ligne.update(dict.fromkeys(lignes, instruction))
    return par_ligne


def _sans_le_bloc(noeud: ast.AST) -> Iterator[ast.AST]:
    """Ce nœud et ses descendants, sans les instructions qu'il commande."""
    yield noeud
    for enfant in ast.iter_child_nodes(noeud):
        if not _est_dans_un_bloc(enfant):
            yield from _sans_le_bloc(enfant)


def _derniere_ligne(noeud: ast.stmt, parties: list[ast.AST]) -> int:
    """Celle de l'instruction ; pour un bloc, celle de son en-tête."""
    if hasattr(noeud, "body"):
        parties = [partie for partie in parties if partie is not noeud]
    return max([noeud.lineno, *(getattr(partie, "end_lineno", 0) or 0 for partie in parties)])


def _decrire(noeud: ast.stmt, parties: list[ast.AST], mesurent: frozenset[str]) -> Instruction:
    lus = frozenset(nom_de(partie) for partie in parties if not _est_ecrit(partie)) - {""}
    sortes = {type(partie) for partie in parties}
    mesure = bool(lus & mesurent)
    a_une_inegalite = bool(sortes & {ast.Lt, ast.LtE, ast.Gt, ast.GtE})
    return Instruction(
        noeud,
        tuple(parties),
        lus,
        ecrits=frozenset(map(nom_de, filter(_est_ecrit, parties))),
        modifie=bool(lus & _MODIFIENT) or any(map(_affecte_un_contenu, parties)),
        teste=bool(sortes & {ast.If, ast.While, ast.IfExp, ast.Compare}),
        mesure=mesure,
        compare=any(map(_compare_sans_constante, parties)),
        ordonne=a_une_inegalite and not mesure and ast.While not in sortes,
    )


def _est_ecrit(noeud: ast.AST) -> bool:
    return isinstance(getattr(noeud, "ctx", None), (ast.Store, ast.Del))


def _affecte_un_contenu(noeud: ast.AST) -> bool:
    """Vrai pour « tas[0] = … », « del tas[0] » ou « tas += cartes » ; faux pour « n += 1 »."""
    if isinstance(noeud, ast.AugAssign):
        return not isinstance(noeud.value, ast.Constant)
    return isinstance(noeud, ast.Subscript) and _est_ecrit(noeud)


def _compare_sans_constante(noeud: ast.AST) -> bool:
    if not isinstance(noeud, ast.Compare):
        return False
    return not any(isinstance(terme, ast.Constant) for terme in (noeud.left, *noeud.comparators))


def blocs(texte: str, *lignes: int) -> list[ast.stmt]:
    """Les instructions qui contiennent toutes ces lignes, la plus petite d'abord."""
    contenantes = [
        noeud
        for noeud in noeuds_d_instruction(texte)
        if noeud.lineno <= min(lignes) and max(lignes) <= (noeud.end_lineno or 0)
    ]
    return contenantes[::-1]


def garde_un_none(une: Instruction) -> str:
    """Le nom de la méthode sans valeur dont cette instruction emploie le résultat ; sinon, rien."""
    valeur = getattr(une.noeud, "iter", None) or getattr(une.noeud, "value", None)
    if isinstance(une.noeud, ast.Expr) or not isinstance(valeur, ast.Call):
        return ""
    nom = nom_de(valeur.func)
    return nom if nom in _SANS_VALEUR else ""
