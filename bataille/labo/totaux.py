"""Ce que l'on compte sur une suite de parties : rien que des entiers, qui s'additionnent.

Le résultat ne dépend donc ni du découpage en lots, ni du moteur, ni du nombre de cœurs.
"""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from .criteres import Fiche


@dataclass
class Totaux:
    parties: int = 0
    victoires: Counter[int] = field(default_factory=Counter)  # par joueur
    nulles: int = 0
    infinies: int = 0
    interrompues: int = 0
    # Selon le nombre d'as du joueur 1 : ses parties, et ses victoires.
    parties_par_as: Counter[int] = field(default_factory=Counter)
    victoires_par_as: Counter[int] = field(default_factory=Counter)

    # Ceux-ci ne portent que sur les parties qui finissent.
    longueurs: Counter[int] = field(default_factory=Counter)  # plis -> nombre de parties
    poses: int = 0
    poses_max: int = 0
    batailles: int = 0
    enchainees: int = 0

    # Des numéros de partie ; à égalité, le plus petit.
    plus_longue: int | None = None
    premiere_infinie: int | None = None

    retenues: list[Fiche] = field(default_factory=list)  # si l'expérience a des critères

    def __add__(self, suite: Totaux) -> Totaux:
        """`suite` porte sur les parties qui viennent après celles-ci."""
        record = max(suite.longueurs, default=0) > max(self.longueurs, default=0)
        particuliers: dict[str, Any] = {
            "poses_max": max(self.poses_max, suite.poses_max),
            "plus_longue": (suite if record else self).plus_longue,
            "premiere_infinie": (self if self.infinies else suite).premiere_infinie,
        }
        return Totaux(
            **{
                nom: particuliers[nom] if nom in particuliers else valeur + getattr(suite, nom)
                for nom, valeur in vars(self).items()
            }
        )

    def compter(self, fiche: Fiche) -> None:
        self.parties += 1
        self.parties_par_as[fiche.as_du_joueur_1] += 1
        if fiche.issue == "interrompue":
            self.interrompues += 1
            return
        if fiche.issue == "infinie":
            if not self.infinies:
                self.premiere_infinie = fiche.numero
            self.infinies += 1
            return

        if fiche.gagnant:
            self.victoires[fiche.gagnant] += 1
        else:
            self.nulles += 1
        if fiche.gagnant == 1:
            self.victoires_par_as[fiche.as_du_joueur_1] += 1
        if fiche.plis not in self.longueurs and fiche.plis > max(self.longueurs, default=0):
            self.plus_longue = fiche.numero
        self.longueurs[fiche.plis] += 1
        self.poses += fiche.poses
        self.poses_max = max(self.poses_max, fiche.poses)
        self.batailles += fiche.batailles
        self.enchainees += fiche.enchainees
