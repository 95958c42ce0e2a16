"""Trouver dans l'historique les lignes qui donnent sa valeur à un nom."""

from __future__ import annotations

import ast
import sys
from collections.abc import Collection, Sequence

from ...devoir.devoir import Noms
from ..source.noms_des_methodes import AJOUTER
from ..source.syntaxe import AJOUTS, modules_nommes
from .cellules import BlocDeCellule, Cellule
from .partie import Appels


class Besoins:
    """Les blocs sans lesquels un autre ne peut pas s'exécuter."""

    def __init__(
        self,
        cellules: Sequence[Cellule],
        partie: Cellule | None,
        appels: Appels,
        modules: Collection[str],
        noms: Noms,
    ) -> None:
        self._preparent = AJOUTS | {noms.empiler, noms.enfiler, *AJOUTER, "shuffle"}
        self._appels = appels
        self._partie = partie.actions() if partie else []
        blocs = [bloc for cellule in cellules for bloc in cellule.blocs]
        self._definitions = _dernieres_definitions(blocs)
        self._modules = _dernieres_importations(blocs, modules)
        self._etoiles = [bloc for bloc in self._modules if _importe_tout(bloc)]
        self._etoiles += _importations_des_bibliotheques(blocs, modules)
        self._actions = _actions_utiles(cellules, partie, appels)
        self._fin = (self._partie or blocs)[-1].rang if blocs else (0, 0)

    def blocs_gardes(self) -> list[BlocDeCellule]:
        definitions = [bloc for bloc in self._definitions.values() if bloc.definit]
        gardes = list(dict.fromkeys([*definitions, *self._modules, *self._partie]))
        for bloc in gardes:  # la liste s'allonge pendant qu'on la parcourt
            gardes += [autre for autre in self.de(bloc) if autre not in gardes]
        return gardes

    def de(self, bloc: BlocDeCellule) -> list[BlocDeCellule]:
        """Ceux qui définissent ou préparent les noms qu'il lit, lui ou ses fonctions."""
        besoins = []
        for nom in sorted(self._noms_lus(bloc)):
            if nom in self._definitions:
                besoins.append(self._definitions[nom])
            else:
                besoins += self._preparation(nom, bloc) or self._etoiles
        return list(dict.fromkeys(besoins))

    def _definitions_employees(self, bloc: BlocDeCellule) -> list[BlocDeCellule]:
        """Ce bloc, et les définitions qu'il nomme de proche en proche."""
        employees = [bloc]
        for employee in employees:
            nommees = {self._definitions[nom] for nom in employee.lit & self._definitions.keys()}
            employees += nommees.difference(employees)
        return employees

    def _noms_lus(self, bloc: BlocDeCellule) -> set[str]:
        return {nom for employee in self._definitions_employees(bloc) for nom in employee.lit}

    def _affecte(self, bloc: BlocDeCellule, nom: str) -> bool:
        return nom in bloc.affecte or any(
            nom in employee.modifie for employee in self._definitions_employees(bloc)
        )

    def _preparation(self, nom: str, lecteur: BlocDeCellule) -> list[BlocDeCellule]:
        """Le bloc qui donne sa valeur à cette variable, puis ceux qui la complètent."""
        limite = self._fin if lecteur.definit else lecteur.rang
        affectations = [b for b in self._actions if b is not lecteur and self._affecte(b, nom)]
        if not affectations:
            return []
        affectation = self._choisir(affectations, nom, lecteur, limite)
        preparation = [affectation]
        for bloc in self._actions:
            if bloc.rang > affectation.rang and self._complete(bloc, nom, affectation, limite):
                preparation.append(bloc)
        return preparation

    def _complete(
        self, bloc: BlocDeCellule, nom: str, affectation: BlocDeCellule, limite: tuple[int, int]
    ) -> bool:
        """Vrai si ce bloc se sert de la variable dans la même cellule, la remplit ou la mélange."""
        if affectation.rang < limite <= bloc.rang:
            return False
        if bloc.numero == affectation.numero:
            return nom in bloc.lit
        if bloc.rang >= limite or nom.isupper() or _est_une_affectation(bloc):
            return False
        prepare = self._appels.noms_appeles(bloc.code) & self._preparent
        return bool(prepare) and nom in self._noms_lus(bloc)

    def _choisir(
        self,
        affectations: Sequence[BlocDeCellule],
        nom: str,
        lecteur: BlocDeCellule,
        limite: tuple[int, int],
    ) -> BlocDeCellule:
        """La dernière avant `limite` : après la partie, un essai a pu reprendre le nom d'un tas.

        Une constante, ou une variable écrite avec des définitions, suit sa dernière version.
        """
        avant = [bloc for bloc in affectations if bloc.rang < limite]
        if avant and avant[-1].numero == lecteur.numero:
            return avant[-1]
        derniere = affectations[-1]
        avec_des_definitions = any(
            bloc.definit and bloc.numero == derniere.numero for bloc in self._definitions.values()
        )
        if nom.isupper() or avec_des_definitions or not avant:
            return derniere
        return avant[-1]


def _actions_utiles(
    cellules: Sequence[Cellule], partie: Cellule | None, appels: Appels
) -> list[BlocDeCellule]:
    """Toutes, sauf celles qui jouent des plis hors de la partie."""
    actions = []
    for cellule in cellules:
        if cellule is partie or not cellule.lisible:
            actions += cellule.actions()
        else:
            actions += [bloc for bloc in cellule.actions() if not appels.joue(bloc.code)]
    return actions


def _dernieres_definitions(blocs: Sequence[BlocDeCellule]) -> dict[str, BlocDeCellule]:
    """Par nom, le dernier def, class ou import."""
    definitions: dict[str, BlocDeCellule] = {}
    for bloc in blocs:
        if bloc.importe:
            # Notre « import bataille » ne doit pas cacher une fonction bataille de l'élève.
            caches = {"bataille"} & definitions.keys()
            definitions.update(dict.fromkeys(bloc.affecte - caches, bloc))
        definitions.update(dict.fromkeys(bloc.definit, bloc))
    return definitions


def _modules_importes(bloc: BlocDeCellule) -> set[str]:
    return {module for noeud in bloc.code.body for module in modules_nommes(noeud)}


def _dernieres_importations(
    blocs: Sequence[BlocDeCellule], modules: Collection[str]
) -> list[BlocDeCellule]:
    """Pour chacun de ces modules, la dernière ; et la dernière qui en prend tous les noms."""
    dernieres = {}
    for bloc in blocs:
        for module in _modules_importes(bloc).intersection(modules):
            dernieres[module, _importe_tout(bloc)] = bloc
    return list(dernieres.values())


def _importations_des_bibliotheques(
    blocs: Sequence[BlocDeCellule], modules: Collection[str]
) -> list[BlocDeCellule]:
    """Les « from random import * » qui ont réussi : un nom mal écrit a été corrigé depuis."""
    charges = sys.modules.keys() - modules
    return [bloc for bloc in _dernieres_importations(blocs, charges) if _importe_tout(bloc)]


def _importe_tout(bloc: BlocDeCellule) -> bool:
    return any(isinstance(n, ast.alias) and n.name == "*" for n in ast.walk(bloc.code))


def _est_une_affectation(bloc: BlocDeCellule) -> bool:
    return all(isinstance(instruction, ast.Assign) for instruction in bloc.code.body)
