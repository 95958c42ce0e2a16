"""Retenir certaines parties d'une expérience : celles que l'on cherche, ou toutes."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

from ..coeur.cartes import CARTES_MAX, JOUEURS_MAX
from ..coeur.erreurs import ErreurBataille, verifier_choix, verifier_entier
from ..coeur.regles import PLIS_MAX, Regles

ISSUES = ("victoire", "nulle", "infinie", "interrompue")
BORNES = {
    "gagnant": (1, JOUEURS_MAX),
    "plis_min": (0, PLIS_MAX),
    "plis_max": (1, PLIS_MAX),
    "batailles_de_suite": (0, CARTES_MAX),
}


class Fiche(NamedTuple):
    """Ce que l'on garde d'une partie."""

    numero: int
    issue: str
    gagnant: int | None
    as_du_joueur_1: int
    batailles_de_suite: int  # dans le pli qui en a le plus
    plis: int
    poses: int
    batailles: int
    enchainees: int


@dataclass(frozen=True)
class Criteres:
    combien: int  # on s'arrête à tant de parties retenues
    issue: str | None = None
    gagnant: int | None = None
    plis_min: int | None = None
    plis_max: int | None = None
    batailles_de_suite: int | None = None
    detail: bool = False  # lira-t-on tous les comptes des fiches ?

    def __post_init__(self) -> None:
        if self.issue is not None:
            verifier_choix("issue", self.issue, ISSUES)
        for nom, bornes in BORNES.items():
            if getattr(self, nom) is not None:
                object.__setattr__(self, nom, verifier_entier(nom, getattr(self, nom), *bornes))

    def verifier(self, regles: Regles) -> None:
        """Refuse ce qu'aucune partie ne peut satisfaire, au lieu de le chercher."""
        if self.gagnant and self.gagnant > regles.joueurs:
            cause = f"il n'y a pas de joueur {self.gagnant} dans une partie à {regles.joueurs}"
        elif self.gagnant and self.issue not in (None, "victoire"):
            cause = f"une partie {self.issue} n'a pas de gagnant"
        elif self.plis_max and (self.plis_min or 0) > self.plis_max:
            cause = f"le minimum de plis ({self.plis_min}) dépasse le maximum ({self.plis_max})"
        elif self.issue == "infinie" and regles.ramassage == "hasard":
            cause = "avec le ramassage hasard, une position qui revient ne prouve pas une boucle"
        else:
            return
        raise ErreurBataille(f"aucune partie ne peut convenir : {cause}")

    @property
    def mesure_les_boucles(self) -> bool:
        """Un moteur sait vite qu'une partie boucle, mais moins vite à quel pli."""
        infinies = self.issue in (None, "infinie") and not self.gagnant
        return self.detail or (infinies and bool(self.plis_min or self.plis_max))

    def retient(self, fiche: Fiche) -> bool:
        return (
            self.issue in (None, fiche.issue)
            and self.gagnant in (None, fiche.gagnant)
            and (self.plis_min or 0) <= fiche.plis <= (self.plis_max or PLIS_MAX)
            and fiche.batailles_de_suite >= (self.batailles_de_suite or 0)
        )
