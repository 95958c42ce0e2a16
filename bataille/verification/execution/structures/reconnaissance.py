"""Reconnaître une pile ou une file à ce que font ses fonctions, quels que soient leurs noms.

Les essais portent sur un objet du programme, avec ses cartes, dans une exécution que l'on jette.
"""

from __future__ import annotations

import random
from collections.abc import Iterable, Iterator, Sequence
from contextlib import redirect_stdout
from functools import partial
from itertools import chain, cycle, product
from typing import Any, Callable

from ..cartes import traits
from ..comportement import Comportement, Operation, Structures
from ..conteneurs import suites_de
from ..executeur import Executeur
from ..sauvegarde import Sauvegarde, sorte_a_ne_pas_fouiller
from ..traceur import Observateur
from .possibles import Effet, comportements_possibles, entiers_de
from .usages import CARTES_D_ESSAI, Ajout, Usages

# « + » ajoute une carte, « - » en retire une : la structure se remplit, puis se vide.
_SCENARIO = "++++--++----"
_LONG_SCENARIO = "+-+-++++" + "-+" * 130 + "----"  # de quoi faire deux fois le tour d'un tableau
# Deux bornes de coût : une fonction encore inconnue peut jouer toute une partie.
_PAS_A_L_AVEUGLE, _PAS_D_UN_SCENARIO = 5_000, 300_000


def reconnaitre_les_structures(usages: Usages, executeur: Executeur) -> list[Comportement]:
    """Celles dont aucune liste ne montre le contenu. Leurs fonctions ne seront plus suivies."""
    trouves: list[Comportement] = []
    reconnus: set[object] = set()
    # Un joueur peut ne faire que transmettre à sa file : elle doit être connue avant lui.
    ajouts = sorted(usages.ajouts.values(), key=lambda ajout: len(ajout.au_debut))
    for par_lots, ajout in product((False, True), ajouts):
        sorte = _classe_de(ajout.objet) or id(ajout.objet)
        # Ramasser tout un tapis est déjà du jeu, si la structure prend aussi une carte seule.
        if len(ajout.cartes[par_lots]) < CARTES_D_ESSAI or (par_lots and sorte in reconnus):
            continue
        essais = _Essais(ajout, par_lots, executeur)
        lisibles = essais.lisibles(list(usages.operations.get(type(ajout.objet), ())))
        premier = next(lisibles, None)
        if premier is None:
            continue
        reconnus.add(sorte)
        if essais.se_lit_ailleurs(premier, trouves):
            continue
        if comportement := essais.a_la_longue(chain([premier], lisibles)):
            trouves.append(comportement)
            essais.ne_plus_suivre(comportement)
    return trouves


def _classe_de(objet: object) -> str:
    """Son nom ; rien pour celles de Python, qui servent à bien autre chose."""
    classe = type(objet)
    return "" if classe.__module__ in ("builtins", "collections") else classe.__name__


class _Essais:
    """Ceux d'une fonction qui ajoute peut-être des cartes à un objet."""

    def __init__(self, ajout: Ajout, par_lots: bool, executeur: Executeur) -> None:
        cartes = list(ajout.cartes[par_lots].values())
        self._ajout, self._objet, self._cartes = ajout, ajout.objet, cartes
        self._executeur = executeur
        self._effets: list[Effet] = []
        # Ce que l'on sait déjà ; `retirer` reste à trouver.
        self._ebauche = Comportement(
            classe=_classe_de(ajout.objet),
            sorte_des_cartes=sorte_a_ne_pas_fouiller(cartes[0]),
            ajouter=ajout.operation,
            par_lots=par_lots,
            retirer=ajout.operation,
        )

    def lisibles(self, operations: Sequence[Operation]) -> Iterator[Comportement]:
        """Les comportements, faits de ces opérations, qui tiennent le court scénario."""
        if not self._essayer(self._recoit_les_cartes, _PAS_A_L_AVEUGLE):
            return
        for operation in operations:
            if effet := self._essayer(partial(self._effet_de, operation), _PAS_A_L_AVEUGLE):
                self._effets.append(effet)
        entiers = self._essayer(partial(entiers_de, self._objet))
        for comportement in comportements_possibles(self._ebauche, self._effets, entiers):
            if self._essayer(partial(self._se_lit, comportement)):
                yield comportement

    def a_la_longue(self, lisibles: Iterable[Comportement]) -> Comportement | None:
        """Le premier que le long scénario ne dément pas ; sinon, la structure se trompe."""
        dementis = []
        for comportement in lisibles:
            if self._essayer(partial(self._tient, comportement, _LONG_SCENARIO)) is not False:
                return comportement
            dementis.append(comportement)
        # Sans mesure, c'est peut-être nous qui lisons d'anciennes cartes dans ses cases.
        return next((un._replace(se_trompe=True) for un in dementis if un.mesure), None)

    def se_lit_ailleurs(self, comportement: Comportement, connus: Sequence[Comportement]) -> bool:
        """Vrai si une liste, ou une structure connue, a toujours le même contenu."""
        autres = [connu for connu in connus if connu.classe != comportement.classe]
        return bool(self._essayer(partial(self._suites_fideles, comportement, autres)))

    def ne_plus_suivre(self, comportement: Comportement) -> None:
        """Pendant ces fonctions, la structure est à moitié changée, et ne se lit pas."""
        simples = [
            effet.operation
            for effet in self._effets
            if effet.la_change and self._essayer(partial(self._est_simple, comportement, effet))
        ]
        code = self._executeur.code
        for operation in (comportement.ajouter, *simples):
            code.sures.add(operation.fonction)
            code.gestes.add(operation.nom)
        if not comportement.classe:
            code.ajouts.add(comportement.ajouter.fonction)

    def _essayer(self, action: Callable[[], Any], pas_max: int = _PAS_D_UN_SCENARIO) -> Any:
        """Ce qu'elle rend, sur l'objet tel qu'il était ; None si elle a un effet hors de lui."""
        rendus = []
        self._ajout.au_debut.remettre()
        hasard = random.getstate()
        observateur = Observateur()
        observateur.pas_max = pas_max
        with redirect_stdout(None):  # print ne fait alors rien
            fin = self._executeur.essayer(lambda: rendus.append(action()), observateur)
        a_un_effet = self._executeur.repondeur.dialogue or random.getstate() != hasard
        return rendus[0] if rendus and fin.genre == "normale" and not a_un_effet else None

    def _sauvegarder(self) -> Sauvegarde:
        return Sauvegarde(self._objet, self._ebauche.sorte_des_cartes)

    def _remplir(self) -> None:
        for carte in self._cartes:
            self._ebauche.ajouter_a(self._objet, carte)

    def _recoit_les_cartes(self) -> bool:
        avant = self._sauvegarder()
        self._remplir()
        return not avant.est_a_jour()

    def _effet_de(self, operation: Operation) -> Effet:
        self._remplir()
        avant = self._sauvegarder()
        rendu = operation.sur(self._objet)()
        return Effet(operation, rendu, not avant.est_a_jour())

    def _derouler(self, comportement: Comportement, scenario: str) -> Iterator[list[Any]]:
        """Joue ce scénario, et rend après chaque geste ce que la structure doit contenir."""
        attendues = list(comportement.lire(self._objet))
        suivantes = cycle(self._cartes)
        for geste in scenario + "-" * len(attendues):  # l'objet a pu être créé avec des cartes
            if geste == "+":
                carte = next(suivantes)
                comportement.ajouter_a(self._objet, carte)
                attendues.insert(0 if comportement.est_une_pile else len(attendues), carte)
            else:
                comportement.retirer.sur(self._objet)()
                del attendues[0]
            yield attendues

    def _tient(self, comportement: Comportement, scenario: str) -> bool:
        """Vrai si, après chaque geste, on lit dans la structure ce qu'elle doit contenir."""
        for attendues in self._derouler(comportement, scenario):
            if not _sont_les_memes(comportement.lire(self._objet), attendues):
                return False
            if not _est_bien_mesuree(self._objet, comportement, len(attendues)):
                return False
        return True

    def _se_lit(self, comportement: Comportement) -> bool:
        """Vrai si chaque lecture est juste, et ne laisse aucune trace dans le programme."""
        if not self._tient(comportement, _SCENARIO):
            return False
        self._remplir()
        programme = Sauvegarde(self._ajout.globales, comportement.sorte_des_cartes)
        comportement.lire(self._objet)
        return programme.est_a_jour()

    def _suites_fideles(self, comportement: Comportement, connus: Sequence[Comportement]) -> bool:
        fideles = None
        for attendues in self._derouler(comportement, _SCENARIO):
            if attendues:
                suites = suites_de(self._objet, Structures(connus))
                siennes = {
                    (chemin, sens)
                    for (chemin, cartes), sens in product(suites.items(), (1, -1))
                    if _sont_les_memes(cartes[::sens], attendues)
                }
                fideles = siennes if fideles is None else fideles & siennes
        return bool(fideles)

    def _est_simple(self, comportement: Comportement, effet: Effet) -> bool:
        """Vrai si cette opération ne fait que retirer la tête, ou ranger autrement les cartes."""
        self._remplir()
        avant = comportement.lire(self._objet)
        effet.operation.sur(self._objet)()
        apres = comportement.lire(self._objet)
        return _sont_les_memes(apres, avant) or _sont_les_memes(apres, avant[1:])


def _est_bien_mesuree(objet: object, comportement: Comportement, longueur: int) -> bool:
    """Une lecture peut être juste malgré sa mesure : une erreur l'a arrêtée, ou une carte nulle."""
    if not comportement.mesure:
        return True
    mesure = comportement.mesure.sur(objet)()
    if type(mesure) is int and mesure != longueur:
        return False
    return (bool(mesure) == comportement.vraie_a_vide) == (longueur == 0)


def _sont_les_memes(cartes: Sequence[Any], autres: Sequence[Any]) -> bool:
    """On ne se fie pas à ==, pour qui deux rois sont peut-être égaux."""
    return list(map(traits, cartes)) == list(map(traits, autres))
