"""Noter, au début d'une partie, l'histoire de toutes les suites du programme."""

from __future__ import annotations

import traceback
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from types import FrameType
from typing import Any, Dict, List, Tuple

from .cartes import SANS_CARTES, Catalogue
from .conteneurs import TAS_MAX, Chemin, Methodes, explorer
from .mouvements import Tas
from .traceur import Fonction, Observateur, fonction_de

Histoires = Dict[Chemin, List[Tuple[int, Tas]]]  # chaque contenu, et le moment où il apparaît

_CHANGEMENTS = 70  # de taille, pour deux suites : la donne, puis une vingtaine de plis


class Inventaire(Observateur):
    noms = None
    pas_max = 400_000

    def __init__(
        self,
        catalogue: Catalogue,
        files: Mapping[str, Methodes],
        expressions: Sequence[str],
        vite: bool = False,
    ) -> None:
        """Avec des `expressions`, rien d'autre n'est regardé. `vite` suffit d'ordinaire."""
        self._fouilles = {1, 4, 16, 128} if vite else {2**n for n in range(12)}
        self._assez = _CHANGEMENTS * (1 if vite else 3)
        self._catalogue, self._files, self._expressions = catalogue, files, expressions
        self.histoires: Histoires = {}
        self.comparaisons = 0
        self._cadres: dict[Fonction, FrameType] = {}
        self._contenus: dict[Chemin, Sequence[Any]] = {}
        self._noms: set[str] = set()
        self._passages: Counter[object] = Counter()
        self._changements: Counter[Chemin] = Counter()

    def entrer(self, fonction: Fonction, cadre: FrameType) -> bool:
        self._cadres[fonction] = cadre
        a_des_suites = any(chemin.fonction == fonction for chemin in self._contenus)
        return self._relire(cadre, (fonction, 0), a_des_suites)

    def regarder(self, fonction: Fonction, cadre: FrameType, ligne: int, sans_valeur: bool) -> bool:
        une = self.traceur.code.instruction(fonction, ligne)
        modifie = self.traceur.code.est_active(une, frozenset())
        self.comparaisons += une.ordonne
        if une.ecrits:
            self._cadres[fonction] = cadre
        elif not modifie:
            return False
        return self._relire(cadre, (fonction, ligne), modifie or bool(une.ecrits & self._noms))

    def _relire(self, cadre: FrameType, endroit: object, utile: bool) -> bool:
        """Vrai si une suite a changé. En chercher d'autres coûte cher : on espace ces fouilles."""
        passage = self._passages[endroit] = self._passages[endroit] + 1
        if passage in self._fouilles:
            for chemin in explorer(self._racines(cadre), self._files):
                if chemin not in self._contenus:
                    self._contenus[chemin], utile = [], True
                    self._noms |= chemin.noms()
        if not utile:
            return False
        changees = [chemin for chemin in list(self._contenus) if self._noter(chemin)]
        # Sans comparaison, ce n'est peut-être encore qu'un long mélange.
        assez = self._assez * (1 if self.comparaisons > _CHANGEMENTS / 6 else 8)
        if sum(n > assez for n in self._changements.values()) > 1:
            self.traceur.couper()
        return bool(changees)

    def _noter(self, chemin: Chemin) -> bool:
        avant = self._contenus[chemin]
        if (apres := chemin.lire(self._cadres, avant)) is None:
            return False
        if len(apres) > TAS_MAX:
            del self._contenus[chemin]
            return False
        self._contenus[chemin] = apres
        self._changements[chemin] += len(avant) != len(apres) > 4
        histoire = self.histoires.setdefault(chemin, [])
        histoire.append((self.traceur.pas, self._catalogue.numeroter(apres)))
        return True

    def _racines(self, cadre: FrameType) -> Iterator[tuple[Chemin, Any]]:
        """Les variables des modules, puis celles des appels en cours, du plus ancien au dernier."""
        en_cours = [fonction_de(c.f_code) for c, _ligne in traceback.walk_stack(cadre)][::-1]
        modules = [fonction for fonction in self._cadres if fonction[2] == "<module>"]
        for fonction in dict.fromkeys([*modules, *en_cours]):
            if fonction in self._cadres and not (fonction[2][0] == "<" and fonction not in modules):
                variables = dict(self._cadres[fonction].f_locals)
                for variable in self._expressions or variables:
                    if variable[:2] == "__" or isinstance(
                        variables.get(variable, self), SANS_CARTES
                    ):
                        continue
                    racine = Chemin(fonction, variable)
                    with suppress(Exception):
                        if self._est_a_l_eleve(objet := racine.atteindre(self._cadres)):
                            yield racine, objet

    def _est_a_l_eleve(self, objet: object) -> bool:
        """Faux pour la classe d'une bibliothèque, qu'il serait long de fouiller."""
        if not isinstance(objet, type):
            return True
        modules = (c.f_globals.get("__name__") for c in self._cadres.values())
        return objet.__module__ in modules
