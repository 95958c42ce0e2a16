"""Rejouer un passage d'une partie, en notant à chaque ligne où sont les cartes."""

from __future__ import annotations

import traceback
from collections import deque
from itertools import islice
from types import FrameType

from .cartes import Catalogue
from .mouvements import Pas, Tas
from .observateur import ObservateurDesTas, Observation
from .traceur import Fonction, Observateur

# Des bornes de coût, pour un pli qui ne finit pas ou une récursion profonde.
_PAS_DETAILLES = 1200  # seuls les premiers disent où sont les cartes
_PAS_GARDES = 3000  # seuls les derniers sont rendus
_PAS_MAX = 3 * _PAS_GARDES
_APPELANTS_MAX = 11
_ECRAN_D_AVANT = 5000  # en octets : ce que l'on suit avant l'endroit de l'écran qui est demandé


class PasAPas(Observateur):
    noms = None

    def __init__(
        self,
        catalogue: Catalogue,
        observation: Observation | None,
        jeu: frozenset[int],
        rangs: range,
        ecrit: int,
    ) -> None:
        """Avec `ecrit`, le passage finit quand l'écran dépasse cet octet."""
        self._catalogue, self._jeu, self._rangs, self._ecrit = catalogue, jeu, rangs, ecrit
        self._tas = ObservateurDesTas(catalogue, observation) if observation else None
        self.pas: deque[Pas] = deque(maxlen=_PAS_GARDES)
        self._notes = 0

    def entrer(self, fonction: Fonction, cadre: FrameType) -> bool:
        a_bouge = False
        if self._tas:
            # Il ne voit que ce qu'il verrait seul : ses mouvements gardent ainsi leurs rangs.
            self._tas.traceur = self.traceur
            if self.traceur.code.planifier(cadre.f_code, self._tas) is not None:
                a_bouge = self._tas.entrer(fonction, cadre)
        self._noter(cadre, cadre.f_lineno, "entree")
        return a_bouge

    def regarder(self, fonction: Fonction, cadre: FrameType, ligne: int, sans_valeur: bool) -> bool:
        a_bouge, code = False, self.traceur.code
        if self._tas and code.est_active(code.instruction(fonction, ligne), self._tas.noms):
            a_bouge = self._tas.regarder(fonction, cadre, ligne, sans_valeur)
        self._noter(cadre, ligne, "none" if sans_valeur else "ligne")
        return a_bouge

    def _noter(self, cadre: FrameType, ligne: int, evenement: str) -> None:
        rang = self._tas.rang if self._tas else 0
        ecrit = self.traceur.ecran.tell()
        if self._est_fini(rang):
            self.traceur.couper()
            return
        if rang < self._rangs.start or ecrit < self._ecrit - _ECRAN_D_AVANT:
            return
        self._notes += 1
        suites, cartes = self._cartes_des_variables(cadre)
        appelants = islice(traceback.walk_stack(cadre), 1, 1 + _APPELANTS_MAX)
        appels = self.traceur.code.appels([(cadre, ligne), *appelants])
        tas = self._tas.mouvements[-1].tas if self._tas else ((), ())
        self.pas.append(Pas(appels, suites, cartes, tas, rang, ecrit, evenement))

    def _est_fini(self, rang: int) -> bool:
        if self._notes > _PAS_MAX:
            return True
        if self._ecrit:
            return bool(self.pas) and self.pas[-1].ecrit > self._ecrit
        return rang >= self._rangs.stop

    def _cartes_des_variables(self, cadre: FrameType) -> tuple[dict[str, Tas], dict[str, int]]:
        """Par nom : les suites de cartes que voit cette fonction, puis ses cartes seules."""
        suites: dict[str, Tas] = {}
        cartes: dict[str, int] = {}
        if not self._jeu or self._notes >= _PAS_DETAILLES:
            return suites, cartes
        globales = cadre.f_globals
        citees = {nom: globales[nom] for nom in cadre.f_code.co_names if nom in globales}
        for variable, objet in {**citees, **cadre.f_locals}.items():
            for nom, carte in self._catalogue.chercher(objet, self._jeu, variable):
                if nom.endswith("[]"):
                    suites[nom] = (*suites.get(nom, ()), carte)
                else:
                    cartes[nom] = carte
        return suites, cartes
