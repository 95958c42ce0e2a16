"""Mener une ou plusieurs expériences, en gardant à tout instant ce qui est acquis."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import AbstractContextManager, ExitStack, closing
from time import perf_counter
from typing import Callable

from ..coeur.erreurs import verifier_choix, verifier_entier, verifier_type
from ..outils.fichiers import verifier_l_acces
from . import reprise as fichier_de_reprise
from .bilan import Bilan, dresser_le_bilan
from .criteres import Fiche
from .experience import Experience
from .lots import Equipe, equipe_locale, jouer_par_lots
from .moteurs import MOTEURS, choisir, restreindre
from .reprise import Avancement
from .verrou import reserver

COEURS_MAX = 1024
_ENTRE_DEUX_SAUVEGARDES = 1.0  # en secondes

Suivre = Callable[[int], object]
Recevoir = Callable[[Experience, "Sequence[Fiche]"], object]


class Calcul:
    def __init__(
        self,
        experiences: Sequence[Experience],
        moteur: str = "auto",
        coeurs: int | None = None,
        grappe: str | None = None,
        reprise: str | None = None,
    ) -> None:
        verifier_choix("moteur", moteur, MOTEURS)
        if coeurs is not None:
            coeurs = verifier_entier("coeurs", coeurs, 1, COEURS_MAX)
        if grappe is not None:
            verifier_type("grappe", grappe, str, 'une adresse, comme "tcp://machine:8786"')
        self.experiences = list(experiences)
        self.acquis = fichier_de_reprise.charger(reprise, experiences)
        moteur = restreindre(moteur, experiences)
        # Sur une grappe, ce sont les ouvriers qui disent quel moteur est possible.
        self.moteur = choisir(moteur, experiences) if grappe is None else moteur
        self._coeurs, self._grappe, self._reprise = coeurs, grappe, reprise

    @property
    def jouees(self) -> int:
        return sum(acquis.totaux.parties for acquis in self.acquis)

    def mener(self, suivre: Suivre = int, recevoir: Recevoir | None = None) -> list[Bilan]:
        """`suivre` reçoit le nombre de parties jouées, au départ puis après chaque lot.

        Les parties retenues vont à `recevoir`, lot par lot ; sans lui, elles restent dans `acquis`.
        """
        with ExitStack() as pile:
            if self._reprise is not None:
                verifier_l_acces(self._reprise)
                pile.enter_context(reserver(self._reprise))
                # Un autre calcul a pu l'avancer, tant qu'il n'était pas réservé.
                self.acquis = fichier_de_reprise.charger(self._reprise, self.experiences)
                self._sauver()
                pile.callback(self._sauver)
            equipe = pile.enter_context(self._equipe())
            self.moteur = equipe.moteur
            suivre(self.jouees)
            for rang in range(len(self.experiences)):
                self._jouer(equipe, rang, suivre, recevoir)
        return self.bilans()

    def bilans(self) -> list[Bilan]:
        """Partiels, si le calcul a été interrompu."""
        return [
            dresser_le_bilan(experience, totaux, self.moteur, secondes)
            for experience, (totaux, secondes) in zip(self.experiences, self.acquis)
        ]

    def _equipe(self) -> AbstractContextManager[Equipe]:
        if self._grappe is None:
            return equipe_locale(self.moteur, self._coeurs, self.experiences)
        from .grappe import equipe_de_grappe

        return equipe_de_grappe(self._grappe, self.moteur, self.experiences)

    def _jouer(self, equipe: Equipe, rang: int, suivre: Suivre, recevoir: Recevoir | None) -> None:
        experience, (totaux, secondes) = self.experiences[rang], self.acquis[rang]
        depart = sauvegarde = perf_counter()
        with closing(jouer_par_lots(equipe, experience, totaux.parties)) as lots:
            while not experience.suffisent(totaux.retenues) and (lot := next(lots, None)):
                if recevoir:
                    recevoir(experience, lot.retenues)
                    lot.retenues = []
                totaux += lot
                # Une seule affectation : Ctrl-C ne peut pas la couper en deux.
                self.acquis[rang] = Avancement(totaux, secondes + perf_counter() - depart)
                suivre(self.jouees)
                if perf_counter() - sauvegarde >= _ENTRE_DEUX_SAUVEGARDES:
                    self._sauver()
                    sauvegarde = perf_counter()

    def _sauver(self) -> None:
        if self._reprise is not None:
            fichier_de_reprise.sauver(self._reprise, self.experiences, self.acquis)
