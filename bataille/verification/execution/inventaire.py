"""Noter, au début d'une partie, l'histoire de toutes les suites du programme."""

from __future__ import annotations

import traceback
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from types import FrameType
from typing import Any, Dict, List, Tuple

from .cartes import SANS_CARTES, Catalogue
from .comportement import Comportement, Structures
from .conteneurs import Chemin, explorer
from .mouvements import TAS_MAX, Tas
from .traceur import Fonction, Observateur, arguments_de, est_anonyme, est_un_module, fonction_de

Histoires = Dict[Chemin, List[Tuple[int, Tas]]]  # chaque contenu, et le moment où il apparaît

# On s'arrête quand deux suites ont changé de taille tant de fois.
_CHANGEMENTS_RAPIDES = 70  # la donne, puis une vingtaine de plis
_CHANGEMENTS_PATIENTS = 3 * _CHANGEMENTS_RAPIDES
# Tant que presque rien n'a été comparé, ce n'est peut-être qu'un long mélange : on attend plus.
_COMPARAISONS_MIN = 12
_RALLONGE = 8
_SUITE_MIN = 5  # une suite plus courte, comme le tapis d'un pli, change sans être un tas
# Chercher de nouvelles suites coûte cher : on ne le fait qu'à ces passages par une même ligne.
_FOUILLES_RAPIDES = frozenset({1, 4, 16, 128})
_FOUILLES_PATIENTES = frozenset(2**n for n in range(12))


class Inventaire(Observateur):
    noms = None
    pas_max = 400_000  # une borne de coût : chaque ligne est regardée

    def __init__(
        self,
        catalogue: Catalogue,
        comportements: Sequence[Comportement],
        expressions: Sequence[str],
        vite: bool = False,
    ) -> None:
        """Avec des `expressions`, rien d'autre n'est regardé. `vite` suffit d'ordinaire."""
        self._fouilles = _FOUILLES_RAPIDES if vite else _FOUILLES_PATIENTES
        self._changements_max = _CHANGEMENTS_RAPIDES if vite else _CHANGEMENTS_PATIENTS
        self._catalogue, self._expressions = catalogue, expressions
        self._structures = Structures(comportements)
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
        self.traceur.couper_si_l_ecran_deborde()
        instruction = self.traceur.code.instruction(fonction, ligne)
        modifie = self.traceur.code.est_active(instruction, frozenset())
        if instruction.ordonne:
            self.comparaisons += 1
        if instruction.ecrits:
            self._cadres[fonction] = cadre
        elif not modifie:
            return False
        a_pu_changer = modifie or bool(instruction.ecrits & self._noms)
        return self._relire(cadre, (fonction, ligne), a_pu_changer)

    def noter_un_ajout(self, fonction: Fonction, cadre: FrameType) -> None:
        self._structures.noter_un_ajout(fonction, arguments_de(cadre))

    def _relire(self, cadre: FrameType, endroit: object, a_pu_changer: bool) -> bool:
        """Vrai si une suite a changé."""
        self._passages[endroit] += 1
        a_trouve = self._passages[endroit] in self._fouilles and self._fouiller(cadre)
        if not (a_pu_changer or a_trouve):
            return False
        changees = [chemin for chemin in list(self._contenus) if self._noter(chemin)]
        if self._en_a_assez_vu():
            self.traceur.couper()
        return bool(changees)

    def _fouiller(self, cadre: FrameType) -> bool:
        """Vrai si les variables mènent à une suite encore inconnue, qui sera suivie désormais."""
        a_trouve = False
        for chemin in explorer(self._racines(cadre), self._structures):
            if chemin not in self._contenus:
                if chemin.comportement:
                    self._oublier_le_rangement(chemin)
                self._contenus[chemin] = []
                self._noms |= chemin.noms()
                a_trouve = True
        return a_trouve

    def _oublier_le_rangement(self, structure: Chemin) -> None:
        """Les listes dont elle est faite ont pu être vues avant son premier ajout."""
        for chemin in [chemin for chemin in self._contenus if chemin.passe_par(structure)]:
            del self._contenus[chemin]
            self.histoires.pop(chemin, None)

    def _en_a_assez_vu(self) -> bool:
        assez = self._changements_max
        if self.comparaisons < _COMPARAISONS_MIN:
            assez *= _RALLONGE
        return sum(changements > assez for changements in self._changements.values()) >= 2

    def _noter(self, chemin: Chemin) -> bool:
        """Vrai si cette suite a changé ; son histoire s'allonge alors."""
        avant = self._contenus[chemin]
        apres = chemin.lire(self._cadres, avant)
        if apres is None:
            return False
        if len(apres) > TAS_MAX:
            del self._contenus[chemin]
            return False
        self._contenus[chemin] = apres
        if len(apres) != len(avant) and len(apres) >= _SUITE_MIN:
            self._changements[chemin] += 1
        histoire = self.histoires.setdefault(chemin, [])
        histoire.append((self.traceur.pas, self._catalogue.numeroter(apres)))
        return True

    def _racines(self, cadre: FrameType) -> Iterator[tuple[Chemin, Any]]:
        """Les variables qui peuvent mener à des cartes, chacune avec sa valeur."""
        for fonction in self._fonctions_en_cours(cadre):
            variables = dict(self._cadres[fonction].f_locals)
            for variable in self._expressions or variables:
                sans_cartes = variable in variables and isinstance(variables[variable], SANS_CARTES)
                if sans_cartes or variable.startswith("__"):
                    continue
                racine = Chemin(fonction, variable)
                with suppress(Exception):  # une expression peut n'avoir aucun sens ici
                    objet = racine.atteindre(self._cadres)
                    if self._est_a_l_eleve(objet):
                        yield racine, objet

    def _fonctions_en_cours(self, cadre: FrameType) -> list[Fonction]:
        """Les modules, puis les appels en cours, du plus ancien au dernier."""
        fonctions = [fonction for fonction in self._cadres if est_un_module(fonction)]
        for appel, _ligne in reversed(list(traceback.walk_stack(cadre))):
            fonction = fonction_de(appel.f_code)
            if fonction in self._cadres and fonction not in fonctions and not est_anonyme(fonction):
                fonctions.append(fonction)
        return fonctions

    def _est_a_l_eleve(self, objet: object) -> bool:
        """Faux pour la classe d'une bibliothèque, qu'il serait long de fouiller."""
        if not isinstance(objet, type):
            return True
        modules = (cadre.f_globals.get("__name__") for cadre in self._cadres.values())
        return objet.__module__ in modules
