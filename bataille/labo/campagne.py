"""Mener une ou plusieurs expériences, en gardant à tout instant ce qui est acquis."""

from __future__ import annotations

import os
from collections.abc import Sequence
from contextlib import AbstractContextManager
from time import perf_counter
from typing import Callable

from ..coeur.erreurs import verifier_choix, verifier_entier
from . import reprise as fichier_de_reprise
from .bilan import Bilan, dresser_le_bilan
from .experience import Experience
from .lots import Equipe, equipe_locale, jouer_par_lots
from .moteurs import MOTEURS, choisir, restreindre
from .reprise import Acquis

COEURS_MAX = 1024
_ENTRE_DEUX_SAUVEGARDES = 1.0  # en secondes


class Campagne:
    def __init__(
        self,
        experiences: Sequence[Experience],
        moteur: str = "auto",
        coeurs: int | None = None,
        grappe: str | None = None,
        reprise: str | os.PathLike[str] | None = None,
    ) -> None:
        verifier_choix("moteur", moteur, MOTEURS)
        if coeurs is not None:
            verifier_entier("coeurs", coeurs, 1, COEURS_MAX)
        self.experiences = list(experiences)
        moteur = restreindre(moteur, experiences)
        # Sur une grappe, ce sont les ouvriers qui disent quel moteur est possible.
        self.moteur = choisir(moteur, experiences) if grappe is None else moteur
        self._coeurs, self._grappe = coeurs, grappe
        self._reprise = None if reprise is None else os.fspath(reprise)
        self._acquis = fichier_de_reprise.charger(self._reprise, experiences)

    @property
    def jouees(self) -> int:
        return sum(acquis.totaux.parties for acquis in self._acquis)

    def mener(self, suivre: Callable[[int], object] = int) -> list[Bilan]:
        """`suivre` reçoit le nombre de parties jouées, au départ puis après chaque lot."""
        self._sauver()
        try:
            with self._equipe() as equipe:
                self.moteur = equipe.moteur
                suivre(self.jouees)
                for rang in range(len(self.experiences)):
                    self._jouer(equipe, rang, suivre)
        finally:
            self._sauver()
        return self.bilans()

    def bilans(self) -> list[Bilan]:
        """Partiels, si la campagne a été interrompue."""
        return [
            dresser_le_bilan(experience, totaux, self.moteur, secondes)
            for experience, (totaux, secondes) in zip(self.experiences, self._acquis)
        ]

    def _equipe(self) -> AbstractContextManager[Equipe]:
        if self._grappe is None:
            return equipe_locale(self.moteur, self._coeurs, self.experiences)
        from .grappe import equipe_de_grappe

        return equipe_de_grappe(self._grappe, self.moteur, self.experiences)

    def _jouer(self, equipe: Equipe, rang: int, suivre: Callable[[int], object]) -> None:
        totaux, secondes = self._acquis[rang]
        depart = sauvegarde = perf_counter()
        for lot in jouer_par_lots(equipe, self.experiences[rang], totaux.parties):
            totaux += lot
            # Une seule affectation : Ctrl-C ne peut pas la couper en deux.
            self._acquis[rang] = Acquis(totaux, secondes + perf_counter() - depart)
            suivre(self.jouees)
            if perf_counter() - sauvegarde >= _ENTRE_DEUX_SAUVEGARDES:
                self._sauver()
                sauvegarde = perf_counter()

    def _sauver(self) -> None:
        if self._reprise is not None:
            fichier_de_reprise.sauver(self._reprise, self.experiences, self._acquis)
