"""Les règles d'une partie. Par défaut, ce sont celles de l'énoncé."""

from __future__ import annotations

from dataclasses import dataclass
from typing import List, Tuple

from .cartes import JOUEURS_MAX, Carte, cartes_du_jeu
from .erreurs import verifier_choix, verifier_entier
from .hasard import Hasard

RAMASSAGES = ("naturel", "decroissant", "gagnant", "perdant", "joueurs", "pose", "hasard")
PENURIES = ("perd", "nul", "derniere")
CACHEES_MAX = 5
PLIS_MAX = 10**9

# Les cartes en jeu pendant un pli, dans l'ordre où elles sont posées :
# (numéro de la pose, joueur, carte).
Tapis = List[Tuple[int, int, Carte]]


@dataclass(frozen=True)
class Regles:
    jeu: str = "32"
    joueurs: int = 2
    cachees: int = 1  # cartes posées face cachée à chaque bataille
    ramassage: str = "naturel"  # ordre des cartes gagnées
    penurie: str = "perd"  # sort du joueur qui manque de cartes en pleine bataille
    max_plis: int = 1_000_000

    def __post_init__(self) -> None:
        object.__setattr__(self, "jeu", str(self.jeu).lower())  # accepte jeu=52 et "4X4"
        cartes_du_jeu(self.jeu)  # refuse un jeu inconnu
        verifier_entier("joueurs", self.joueurs, 2, JOUEURS_MAX)
        verifier_entier("cachees", self.cachees, 0, CACHEES_MAX)
        verifier_choix("ramassage", self.ramassage, RAMASSAGES)
        verifier_choix("penurie", self.penurie, PENURIES)
        verifier_entier("max_plis", self.max_plis, 1, PLIS_MAX)


def ramasser(tapis: Tapis, gagnant: int, ramassage: str, hasard: Hasard) -> list[Carte]:
    """Les cartes du tapis, dans l'ordre où le gagnant les enfile sous son tas.

    Le tri de Python est stable : à clé égale, les cartes gardent l'ordre de la pose.
    """
    if ramassage == "naturel":  # dernière pose d'abord, en commençant par le gagnant
        tapis = sorted(tapis, key=lambda posee: (-posee[0], posee[1] != gagnant))
    elif ramassage == "gagnant":
        tapis = sorted(tapis, key=lambda posee: (posee[1] != gagnant, posee[1]))
    elif ramassage == "perdant":
        tapis = sorted(tapis, key=lambda posee: (posee[1] == gagnant, posee[1]))
    elif ramassage == "joueurs":
        tapis = sorted(tapis, key=lambda posee: posee[1])

    cartes = [carte for _pose, _joueur, carte in tapis]
    if ramassage == "decroissant":
        cartes.sort(key=lambda carte: -carte[0])
    elif ramassage == "hasard":
        hasard.melanger(cartes)
    return cartes
