"""Noter chaque mouvement des deux tas."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from contextlib import suppress
from types import FrameType
from typing import Any, NamedTuple

from .cartes import Catalogue
from .conteneurs import TAS_MAX, Chemin
from .mouvements import DeuxTas, Mouvement, Tas
from .traceur import Fonction, Observateur

_APRES_LA_FIN = 300  # mouvements : de quoi voir finir le programme, mais pas ses parties suivantes


class Suite(NamedTuple):
    chemin: Chemin
    sens: int  # 1, ou -1 si le dessus est à la fin


class Observation(NamedTuple):
    """Comment suivre une partie."""

    tas: Sequence[Sequence[Suite]]  # pour chaque joueur, sa main, puis sa défausse s'il en a une
    mouvements_max: int = 25_000
    patience: int = 0  # les mouvements que l'on accorde à une partie qui se répète
    imposee: tuple[int, DeuxTas] | None = None  # à ce mouvement, les tas deviennent ceux-ci


class ObservateurDesTas(Observateur):
    def __init__(self, catalogue: Catalogue, observation: Observation) -> None:
        self._catalogue, self._observation = catalogue, observation
        self._suites = [suite for suites in observation.tas for suite in suites]
        self.noms = frozenset(nom for suite in self._suites for nom in suite.chemin.noms())
        self.fonctions = frozenset(suite.chemin.fonction for suite in self._suites)
        self.mouvements = [Mouvement(((), ()))]
        self.rang = 0
        self.imposee = self.tourne = False  # tourne : des positions sont déjà revenues
        self._cadres: dict[Fonction, FrameType] = {}
        self._cartes: list[Sequence[Any]] = [[]] * len(self._suites)
        self._numeros: list[Tas] = [()] * len(self._suites)
        self._positions: dict[DeuxTas, int] = {}
        self._repetes, self._limite = 0, observation.mouvements_max
        self._main_vide, self._jeu = False, 16  # le nombre de cartes, dès qu'on le connaît
        self._seuls = [0, 0]  # pour chaque tas, depuis quand l'autre n'a pas changé

    def entrer(self, fonction: Fonction, cadre: FrameType) -> bool:
        if fonction in self.fonctions:
            self._cadres[fonction] = cadre
        return self._relire()

    def regarder(self, fonction: Fonction, cadre: FrameType, ligne: int, sans_valeur: bool) -> bool:
        if self._cadres.get(fonction, cadre) is not cadre:
            # Au retour d'un appel récursif, ses variables ne comptent que s'il les réaffecte.
            ecrits = self.traceur.code.instruction(fonction, ligne).ecrits
            if ecrits & (self.noms or set()):
                self._cadres[fonction] = cadre
        return self._relire()

    def _relire(self) -> bool:
        change = False
        for k, (chemin, sens) in enumerate(self._suites):
            avant = self._cartes[k]
            if (cartes := chemin.lire(self._cadres, avant)) is not None:
                numeros = self._catalogue.renumeroter(avant, self._numeros[k][::sens], cartes)
                self._cartes[k], self._numeros[k], change = cartes, numeros[::sens], True
        return change and self._noter()

    def _noter(self) -> bool:
        traceur, numeros = self.traceur, self._numeros
        tas, battu = (numeros[0], numeros[1]), traceur.hasard
        if len(numeros) == 4:
            tas = numeros[0] + numeros[1], numeros[2] + numeros[3]
            battu, self._main_vide = battu or self._main_vide, not (numeros[0] and numeros[2])
        if tas == self.mouvements[-1].tas:
            return False
        self.rang += 1
        if self._observation.imposee and self._observation.imposee[0] == self.rang:
            tas = self._imposer(self._observation.imposee[1]) or tas
        if not getattr(sys.stdout, "write_through", False):
            with suppress(Exception):
                sys.stdout.flush()
        traceur.hasard = False
        self._ajouter(Mouvement(tas, self.rang, traceur.ecran.tell(), battu))
        if not (tas[0] and tas[1]) and self.rang > 80 and len(tas[0] + tas[1]) >= self._jeu:
            self._limite = min(self._limite, len(self.mouvements) + _APRES_LA_FIN)
        self._jeu = max(self._jeu, 2 * min(map(len, tas)))
        if len(self.mouvements) > self._limite or max(map(len, tas)) > TAS_MAX:
            traceur.couper()
        return True

    def _ajouter(self, mouvement: Mouvement) -> None:
        """Un tas qui change seul, puis revient tel quel, a seulement été parcouru : on l'oublie."""
        mouvements, tas = self.mouvements, mouvement.tas
        for k in (0, 1):
            if tas[k] != mouvements[-1].tas[k]:
                self._seuls[1 - k] = len(mouvements)
        deja = self._positions.get(tas, len(mouvements))
        if deja >= len(mouvements) or mouvements[deja].tas != tas:
            self._repetes = 0
        elif deja >= min(self._seuls) and len(sum(mouvements[deja + 1].tas, ())) <= len(
            sum(tas, ())
        ):
            del mouvements[deja + 1 :]
            self._seuls = [min(depuis, deja) for depuis in self._seuls]
            return
        else:
            self._repetes += 1
            if self._repetes > 2 * (len(mouvements) - deja):
                self.tourne = True
                if self._repetes > self._observation.patience:
                    self.traceur.couper()
        self._positions[tas] = len(mouvements)
        mouvements.append(mouvement)

    def sans_le_dernier_geste(self) -> list[Mouvement]:
        """Les mouvements, moins ceux d'un tas que l'on était peut-être en train de parcourir."""
        return self.mouvements[: max(min(self._seuls) + 1, len(self.mouvements) - 2 * self._jeu)]

    def _imposer(self, donne: DeuxTas) -> DeuxTas | None:
        """Range autrement les cartes du programme ; None si ses tas ne s'y prêtent pas."""
        objets: dict[int, list[Any]] = {}
        for cartes in self._cartes:
            for numero, carte in zip(self._catalogue.numeroter(cartes), cartes):
                objets.setdefault(numero, []).append(carte)
        with suppress(TypeError, LookupError):
            mains = [[objets[numero].pop() for numero in tas] for tas in donne]
            for place, (chemin, sens) in enumerate(suites[0] for suites in self._observation.tas):
                k = place * len(self._suites) // 2
                chemin.ecrire(self._cadres, mains[place][::sens])
                self._cartes[k], self._numeros[k] = mains[place][::sens], donne[place]
            self.imposee = True
            return donne
        self.traceur.couper()
        return None
