"""Reconnaître une pile ou une file à ce que font ses fonctions, quels que soient leurs noms.

Les essais portent sur un objet du programme, avec ses cartes, dans une exécution que l'on jette.
"""

from __future__ import annotations

import random
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import product
from typing import Any, Callable, NamedTuple

from ..cartes import traits
from ..comportement import Comportement, Operation, Structures
from ..conteneurs import suites_de
from ..executeur import Executeur
from ..sauvegarde import Sauvegarde, sorte_a_ne_pas_fouiller
from ..traceur import Observateur
from .usages import CARTES_D_ESSAI, Ajout, Usages

# « + » ajoute une carte, « - » en retire une : la structure se remplit, se vide, puis resert.
_SCENARIO = "++++--++----+-"
_PAS_D_UN_ESSAI = 30_000  # une borne de coût : la fonction essayée peut jouer toute une partie


class _Effet(NamedTuple):
    """Ce que fait une fonction qui ne reçoit que la structure."""

    operation: Operation
    rendu: object
    la_change: bool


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
        if comportement := essais.chercher(list(usages.operations.get(type(ajout.objet), ()))):
            reconnus.add(sorte)
            if not essais.se_lit_ailleurs(comportement, trouves):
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
        self._effets: list[_Effet] = []
        # Ce que l'on sait déjà ; `retirer` reste à trouver.
        self._ebauche = Comportement(
            classe=_classe_de(ajout.objet),
            sorte_des_cartes=sorte_a_ne_pas_fouiller(cartes[0]),
            ajouter=ajout.operation,
            par_lots=par_lots,
            retirer=ajout.operation,
        )

    def chercher(self, operations: Sequence[Operation]) -> Comportement | None:
        """Le premier comportement, fait de ces opérations, qui tient tout le scénario."""
        if not self._essayer(self._recoit_les_cartes):
            return None
        effets = (self._essayer(partial(self._effet_de, une)) for une in operations)
        self._effets = list(filter(None, effets))
        for comportement in self._comportements_possibles():
            if self._essayer(partial(self._tient_le_scenario, comportement)):
                return comportement
        return None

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

    def _essayer(self, action: Callable[[], Any]) -> Any:
        """Ce qu'elle rend, sur l'objet tel qu'il était ; None si elle a un effet hors de lui."""
        rendus = []
        self._ajout.au_debut.remettre()
        hasard = random.getstate()
        observateur = Observateur()
        observateur.pas_max = _PAS_D_UN_ESSAI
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

    def _effet_de(self, operation: Operation) -> _Effet:
        self._remplir()
        avant = self._sauvegarder()
        rendu = operation.sur(self._objet)()
        return _Effet(operation, rendu, not avant.est_a_jour())

    def _comportements_possibles(self) -> Iterator[Comportement]:
        """Ceux que permettent les effets vus, les plus ordinaires d'abord."""
        for (tete, retirer), (mesure, vraie_a_vide), est_une_pile in product(
            self._sorties(), self._mesures(), (False, True)
        ):
            yield self._ebauche._replace(
                retirer=retirer,
                tete=tete,
                mesure=mesure,
                vraie_a_vide=vraie_a_vide,
                est_une_pile=est_une_pile,
            )

    def _sorties(self) -> Iterator[tuple[Operation | None, Operation]]:
        """Chaque façon de prendre une carte : ce qui la montre, au besoin, et ce qui la retire."""
        rendent = [effet for effet in self._effets if traits(effet.rendu)]
        yield from ((None, effet.operation) for effet in rendent if effet.la_change)
        for effet in self._effets:
            if effet.la_change and not traits(effet.rendu):
                yield from ((tete.operation, effet.operation) for tete in rendent)

    def _mesures(self) -> Iterator[tuple[Operation | None, bool]]:
        """Chaque façon de savoir qu'elle est vide ; une longueur, plus lente, vient après."""
        for effet in self._effets:
            if isinstance(effet.rendu, bool) or (effet.rendu is None and not effet.la_change):
                yield effet.operation, not effet.rendu
        for effet in self._effets:
            if type(effet.rendu) is int and effet.rendu >= len(self._cartes):
                yield effet.operation, False
        yield None, False

    def _derouler(self, comportement: Comportement) -> Iterator[list[Any]]:
        """Joue le scénario, et rend après chaque geste ce que la structure doit contenir."""
        attendues = list(comportement.lire(self._objet))
        suivantes = iter(2 * self._cartes)
        for geste in _SCENARIO:
            if geste == "+":
                carte = next(suivantes)
                comportement.ajouter_a(self._objet, carte)
                attendues.insert(0 if comportement.est_une_pile else len(attendues), carte)
            else:
                comportement.retirer.sur(self._objet)()
                del attendues[0]
            yield attendues

    def _tient_le_scenario(self, comportement: Comportement) -> bool:
        """Vrai si chaque lecture est juste, et ne laisse aucune trace dans le programme."""
        for attendues in self._derouler(comportement):
            if not _sont_les_memes(comportement.lire(self._objet), attendues):
                return False
        self._remplir()
        programme = Sauvegarde(self._ajout.globales, comportement.sorte_des_cartes)
        comportement.lire(self._objet)
        return programme.est_a_jour()

    def _suites_fideles(self, comportement: Comportement, connus: Sequence[Comportement]) -> bool:
        fideles = None
        for attendues in self._derouler(comportement):
            if attendues:
                suites = suites_de(self._objet, Structures(connus))
                siennes = {
                    (chemin, sens)
                    for (chemin, cartes), sens in product(suites.items(), (1, -1))
                    if _sont_les_memes(cartes[::sens], attendues)
                }
                fideles = siennes if fideles is None else fideles & siennes
        return bool(fideles)

    def _est_simple(self, comportement: Comportement, effet: _Effet) -> bool:
        """Vrai si cette opération ne fait que retirer la tête, ou ranger autrement les cartes."""
        self._remplir()
        avant = comportement.lire(self._objet)
        effet.operation.sur(self._objet)()
        apres = comportement.lire(self._objet)
        return _sont_les_memes(apres, avant) or _sont_les_memes(apres, avant[1:])


def _sont_les_memes(cartes: Sequence[Any], autres: Sequence[Any]) -> bool:
    """On ne se fie pas à ==, pour qui deux rois sont peut-être égaux."""
    return list(map(traits, cartes)) == list(map(traits, autres))
