"""Tirer un programme d'un historique, où se mêlent les versions d'une cellule et les essais.

Comptent la dernière définition de chaque fonction ou classe, la dernière cellule qui joue une
partie, et les lignes qui préparent les variables dont elles se servent.
"""

from __future__ import annotations

import ast
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ...devoir.devoir import Noms
from ..source.syntaxe import arbre
from .besoins import Besoins
from .cellules import BlocDeCellule, Cellule
from .partie import Appels
from .versions import sans_les_erreurs_corrigees, version_precedente


class Selection(NamedTuple):
    texte: str  # un carnet mis à plat, dont les cellules portent leur numéro d'exécution
    partie: int | None  # le numéro de la cellule qui joue
    a_du_code: bool  # faux s'il n'y a que des importations


def selectionner(
    historique: Sequence[Cellule], modules: Mapping[str, str], noms: Noms
) -> Selection:
    """`modules` donne le texte des fichiers de l'élève, par le nom qui les importe."""
    cellules = sans_les_erreurs_corrigees(historique)
    lisibles = [bloc.code for c in cellules if c.lisible for bloc in c.blocs]
    appels = Appels([*map(arbre, modules.values()), *lisibles])
    partie = _derniere_partie(cellules, appels)
    besoins = Besoins(cellules, partie, appels, modules, noms)
    gardes = besoins.blocs_gardes()
    gardees = [c for c in cellules if any(bloc in gardes for bloc in c.blocs)]
    texte = "".join(c.reduire(gardes) for c in _ordonner(gardees, partie, gardes, besoins))
    a_du_code = not all(bloc.importe for bloc in gardes)
    return Selection(texte, partie.numero if partie else None, a_du_code)


def _derniere_partie(cellules: Sequence[Cellule], appels: Appels) -> Cellule | None:
    for cellule in reversed(cellules):
        precedente = None if cellule.lisible else version_precedente(cellule, cellules)
        if appels.est_la_partie(cellule) or (precedente and appels.est_la_partie(precedente)):
            return cellule
    return next(filter(appels.joue_sans_le_squelette, reversed(cellules)), None)


def _ordonner(
    cellules: Sequence[Cellule],
    partie: Cellule | None,
    gardes: Sequence[BlocDeCellule],
    besoins: Besoins,
) -> list[Cellule]:
    """Chaque cellule après celles dont elle a besoin, et la partie le plus tard possible."""
    par_numero = {cellule.numero: cellule for cellule in cellules}
    ordre: list[Cellule] = []
    vues: set[Cellule] = set()

    def placer(cellule: Cellule) -> None:
        if cellule in vues:
            return
        vues.add(cellule)
        immediats = [b for b in cellule.blocs if b in gardes and not _est_une_fonction(b)]
        numeros = {autre.numero for bloc in immediats for autre in besoins.de(bloc)}
        for numero in sorted(numeros):
            if par_numero[numero] is not partie:
                placer(par_numero[numero])
        ordre.append(cellule)

    # Une erreur de syntaxe passe en premier : les erreurs qui en découlent ne la cachent pas.
    for cellule in sorted(cellules, key=lambda c: (c.lisible, c is partie)):
        placer(cellule)
    return ordre


def _est_une_fonction(bloc: BlocDeCellule) -> bool:
    """Vrai si ce bloc ne lit rien avant d'être appelé ; une classe lit celle dont elle hérite."""
    return all(isinstance(instruction, ast.FunctionDef) for instruction in bloc.code.body)
