"""Distinguer la cellule qui joue la partie de celles qui ne sont que des essais."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterable, Iterator, Sequence

from ..source.syntaxe import nom_de
from .cellules import DEFINITIONS, Cellule

_PLI = "jouer_pli"
_ETAPE_6 = re.compile(r"(?i)[ée]tape 6")
# Plus d'une partie sur quatre dépasse 100 plis : une boucle bornée plus bas n'est qu'un essai.
_PLIS_D_UN_ESSAI = 100
_ORDRES = (ast.Lt, ast.LtE, ast.Gt, ast.GtE)


class Appels:
    """Ce qu'un morceau de code fait exécuter, en suivant d'après leur nom les appels de l'élève."""

    def __init__(self, codes: Sequence[ast.Module]) -> None:
        """De deux définitions du même nom dans ces `codes`, la dernière compte."""
        dernieres = {
            noeud.name: noeud
            for code in codes
            for noeud in code.body
            if isinstance(noeud, DEFINITIONS)
        }
        self._fonctions: dict[str, list[ast.stmt]] = {}
        for definition in dernieres.values():
            self._noter(definition.name, definition)
        boucles = [n for code in codes for n in ast.walk(code) if isinstance(n, ast.While)]
        self._repetees = {nom for boucle in boucles for nom in _appelees(ast.walk(boucle))}

    def _noter(self, nom: str, definition: ast.stmt) -> None:
        if not isinstance(definition, ast.ClassDef):
            self._fonctions.setdefault(nom, []).append(definition)
            return
        for methode in definition.body:
            if isinstance(methode, ast.FunctionDef):
                self._noter(nom if methode.name == "__init__" else methode.name, methode)

    def noms_appeles(self, code: ast.AST) -> set[str]:
        return _appelees(self._executes([code]))

    def est_la_partie(self, cellule: Cellule) -> bool:
        """Vrai si elle joue des plis dans une boucle, ou si c'est l'étape 6 du squelette."""
        actions = [bloc.code for bloc in cellule.actions()]
        if _ETAPE_6.search(cellule.texte):
            return not cellule.lisible or any(map(self._tient_lieu_de_partie, actions))
        return any(map(self._repete_un_pli, actions))

    def joue_sans_le_squelette(self, cellule: Cellule) -> bool:
        """Vrai si elle compare des cartes : faute de boucle, la partie peut être récursive."""
        noeuds = self._executes(bloc.code for bloc in cellule.actions())
        return _PLI not in self._fonctions and any(map(_cherche_la_plus_forte, noeuds))

    def joue(self, code: ast.AST) -> bool:
        """Vrai si ce code joue des plis, ou s'il s'arrête là où il faudra en jouer."""
        a_ecrire = any(isinstance(noeud, ast.Raise) for noeud in ast.iter_child_nodes(code))
        return a_ecrire or _PLI in self.noms_appeles(code) or self._repete_un_pli(code)

    def _tient_lieu_de_partie(self, code: ast.AST) -> bool:
        return self.joue(code) or any(map(_est_une_longue_boucle, ast.walk(code)))

    def _repete_un_pli(self, code: ast.AST) -> bool:
        # La boucle d'une fonction qui est elle-même répétée est celle d'une bataille.
        sauf = {_PLI, "jouer_bataille"} if _PLI in self._fonctions else self._repetees
        boucles = filter(_est_une_longue_boucle, self._executes([code], sauf))
        return any(map(self._contient_un_pli, boucles))

    def _contient_un_pli(self, boucle: ast.AST) -> bool:
        """Hors du squelette, un pli se reconnaît à ce qu'il cherche la plus forte carte."""
        noeuds = list(self._executes([boucle]))
        return _PLI in _appelees(noeuds) or (
            _PLI not in self._fonctions and any(map(_cherche_la_plus_forte, noeuds))
        )

    def _executes(self, codes: Iterable[ast.AST], sauf: Iterable[str] = ()) -> Iterator[ast.AST]:
        """Leurs nœuds, et ceux des fonctions qu'ils appellent de proche en proche."""
        a_lire, vues = list(codes), set(sauf)
        while a_lire:
            noeuds = list(ast.walk(a_lire.pop()))
            yield from noeuds
            for nom in _appelees(noeuds) - vues:
                vues.add(nom)
                a_lire += self._fonctions.get(nom, [])


def _appelees(noeuds: Iterable[ast.AST]) -> set[str]:
    return {nom_de(noeud.func) for noeud in noeuds if isinstance(noeud, ast.Call)}


def _est_une_longue_boucle(noeud: ast.AST) -> bool:
    if not isinstance(noeud, ast.For):
        return isinstance(noeud, ast.While)
    if not (isinstance(noeud.iter, ast.Call) and nom_de(noeud.iter.func) == "range"):
        return False
    bornes = [getattr(argument, "value", None) for argument in noeud.iter.args]
    return not all(isinstance(borne, int) and borne < _PLIS_D_UN_ESSAI for borne in bornes)


def _cherche_la_plus_forte(noeud: ast.AST) -> bool:
    if isinstance(noeud, ast.Call):
        return nom_de(noeud.func) == "max"
    if not isinstance(noeud, (ast.If, ast.IfExp, ast.Return, ast.Assign, ast.Subscript)):
        return False  # la condition d'un while compte des cartes, ou des tours
    return any(map(_ordonne_deux_valeurs, ast.walk(getattr(noeud, "test", noeud))))


def _ordonne_deux_valeurs(noeud: ast.AST) -> bool:
    """Vrai pour « a > b », et pour « ecart > 0 »."""
    if not (isinstance(noeud, ast.Compare) and isinstance(noeud.ops[0], _ORDRES)):
        return False
    droite = noeud.comparators[0]
    if isinstance(droite, ast.Constant):
        return droite.value == 0 and isinstance(noeud.left, ast.Name)
    return not isinstance(noeud.left, ast.Constant)
