"""Rejouer un passage d'une partie, en notant à chaque ligne où sont les cartes."""

from __future__ import annotations

import traceback
from collections import deque
from types import FrameType

from .cartes import Catalogue
from .mouvements import Pas, Tas
from .observateur import ObservateurDesTas, Observation
from .traceur import Fonction, Observateur

_PAS_GARDES, _PAS_DETAILLES = 3000, 1200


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
        if self._tas:
            self._tas.traceur = self.traceur
        suivie = self._tas and self.traceur.code.planifier(cadre.f_code, self._tas) is not None
        bouge = bool(self._tas and suivie and self._tas.entrer(fonction, cadre))
        self._noter(cadre, cadre.f_lineno, "entree")
        return bouge

    def regarder(self, fonction: Fonction, cadre: FrameType, ligne: int, sans_valeur: bool) -> bool:
        tas, code = self._tas, self.traceur.code
        active = tas and code.est_active(code.instruction(fonction, ligne), tas.noms)
        bouge = bool(tas and active and tas.regarder(fonction, cadre, ligne, sans_valeur))
        self._noter(cadre, ligne, "none" if sans_valeur else "ligne")
        return bouge

    def _noter(self, cadre: FrameType, ligne: int, evenement: str) -> None:
        rang = self._tas.rang if self._tas else 0
        vu = self._ecrit and self.pas and self.pas[-1].ecrit > self._ecrit
        if vu or (rang >= self._rangs.stop and not self._ecrit) or self._notes > 3 * _PAS_GARDES:
            self.traceur.couper()
            return
        if rang < self._rangs.start or self.traceur.ecran.tell() + 5000 < self._ecrit:
            return
        self._notes += 1
        detaille = self._jeu and self._notes < _PAS_DETAILLES
        suites: dict[str, Tas] = {}
        cartes: dict[str, int] = {}
        globales = cadre.f_globals
        variables = {nom: globales[nom] for nom in cadre.f_code.co_names if nom in globales}
        for variable, objet in {**variables, **cadre.f_locals}.items() if detaille else ():
            for nom, carte in self._catalogue.chercher(objet, self._jeu, variable):
                if nom.endswith("[]"):
                    suites[nom] = (*suites.get(nom, ()), carte)
                else:
                    cartes[nom] = carte
        cadres = [(cadre, ligne), *list(traceback.walk_stack(cadre))[1:12]]
        tas = self._tas.mouvements[-1].tas if self._tas else ((), ())
        appels, ecrit = self.traceur.code.appels(cadres), self.traceur.ecran.tell()
        self.pas.append(Pas(appels, suites, cartes, tas, rang, ecrit, evenement))
