"""Noter, au début d'une partie, à quoi le programme emploie ses fonctions et ses méthodes."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from types import FrameType
from typing import Any

from ..cartes import SANS_CARTES, SUITES, Traits, traits
from ..comportement import Operation
from ..sauvegarde import Sauvegarde, sorte_a_ne_pas_fouiller
from ..traceur import Fonction, Observateur, arguments_de, est_anonyme

CARTES_D_ESSAI = 6
_AJOUTS_MAX = 200  # par une même fonction : de quoi voir trois fois tout le jeu, puis des plis


class Ajout:
    """Une fonction qui a reçu un objet, et peut-être des cartes à y mettre."""

    def __init__(self, operation: Operation, cadre: FrameType, objet: object, carte: Any) -> None:
        self.operation, self.objet, self.globales = operation, objet, cadre.f_globals
        self.au_debut = Sauvegarde(objet, sorte_a_ne_pas_fouiller(carte))
        # Ses arguments différents, selon qu'elle prend une carte (False) ou une liste (True).
        self.cartes: dict[bool, dict[Traits, object]] = {False: {}, True: {}}

    def noter(self, argument: Any) -> None:
        lot = argument if isinstance(argument, SUITES) else ()
        for par_lots, cartes in ((False, [argument]), (True, lot)):
            connues = self.cartes[par_lots]
            for carte in cartes:
                if len(connues) < CARTES_D_ESSAI and (siens := traits(carte)):
                    connues.setdefault(siens, carte)


class Usages(Observateur):
    noms = None
    pas_max = 50_000  # une borne de coût, qui laisse le temps d'un mélange écrit à la main

    def __init__(self) -> None:
        self.ajouts: dict[tuple[Operation, type], Ajout] = {}
        # Par sorte d'objet, dans l'ordre : ce qui l'a reçu en premier argument.
        self.operations: dict[type, dict[Operation, None]] = {}
        self.creations: dict[Fonction, Sequence[object]] = {}  # ce qu'un __init__ a d'abord reçu
        self._appels: Counter[Fonction] = Counter()

    def entrer(self, fonction: Fonction, cadre: FrameType) -> bool:
        arguments = arguments_de(cadre)
        if not arguments or est_anonyme(fonction):
            return False
        operation = _operation(fonction, cadre)
        if operation.nom == "__init__":
            self.creations.setdefault(fonction, arguments[1:])
            return False
        self.operations.setdefault(type(arguments[0]), {})[operation] = None
        if len(arguments) > 1:
            self._noter_un_ajout(operation, cadre, arguments[0], arguments[1])
            if operation.module:
                self._noter_un_ajout(operation._replace(place=1), cadre, arguments[1], arguments[0])
        if len(arguments) == 2 and not operation.nom.startswith("__"):  # un tri appelle __lt__
            self._appels[fonction] += 1
            if self._appels[fonction] > _AJOUTS_MAX:
                self.traceur.couper()
        return True

    def regarder(self, fonction: Fonction, cadre: FrameType, ligne: int, sans_valeur: bool) -> bool:
        self.traceur.couper_si_l_ecran_deborde()
        return False

    def _noter_un_ajout(
        self, operation: Operation, cadre: FrameType, objet: object, argument: object
    ) -> None:
        if isinstance(objet, (*SANS_CARTES, type)):
            return
        cle = operation, type(objet)
        if cle not in self.ajouts:
            self.ajouts[cle] = Ajout(operation, cadre, objet, argument)
        self.ajouts[cle].noter(argument)


def _operation(fonction: Fonction, cadre: FrameType) -> Operation:
    """Une fonction, si son module la connaît sous ce nom ; sinon, une méthode."""
    code = cadre.f_code
    if getattr(cadre.f_globals.get(code.co_name), "__code__", None) is code:
        return Operation(fonction, cadre.f_globals.get("__name__", ""))
    return Operation(fonction)
