"""Les règles d'une partie. Par défaut, ce sont celles de l'énoncé."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Callable, NamedTuple

from .cartes import JOUEURS_MAX, Carte, cartes_du_jeu, nom_du_jeu
from .erreurs import usage, verifier_choix, verifier_entier
from .hasard import Hasard


class Posee(NamedTuple):
    """Une carte sur le tapis."""

    pose: int  # le numéro de sa pose
    joueur: int
    carte: Carte


class Ordre(NamedTuple):
    """Un ramassage trie le tapis : `cle` reçoit une carte posée et le gagnant."""

    libelle: str
    cle: Callable[[Posee, int], int | tuple[int, int]] | None  # None : on mélange


RAMASSAGES = {
    "naturel": Ordre("la dernière pose d'abord", lambda p, gagnant: (-p.pose, p.joueur != gagnant)),
    "decroissant": Ordre("les plus fortes d'abord", lambda p, gagnant: -p.carte[0]),
    "gagnant": Ordre("ses cartes d'abord", lambda p, gagnant: (p.joueur != gagnant, p.joueur)),
    "perdant": Ordre(
        "celles des autres d'abord", lambda p, gagnant: (p.joueur == gagnant, p.joueur)
    ),
    "joueurs": Ordre("dans l'ordre des places", lambda p, gagnant: p.joueur),
    "pose": Ordre("dans l'ordre de la pose", lambda p, gagnant: p.pose),
    "hasard": Ordre("mélangées", None),
}
PENURIES = ("perd", "nul", "derniere")
CACHEES_MAX = 5
PLIS_MAX = 10**9
BORNES = {"joueurs": (2, JOUEURS_MAX), "cachees": (0, CACHEES_MAX), "max_plis": (1, PLIS_MAX)}


@usage('Regles(jeu=52, ramassage="pose")')
@dataclass(frozen=True)
class Regles:
    jeu: str = "32"
    joueurs: int = 2
    cachees: int = 1  # cartes posées face cachée à chaque bataille
    ramassage: str = "naturel"  # ordre des cartes gagnées
    penurie: str = "perd"  # sort du joueur qui manque de cartes en pleine bataille
    max_plis: int = 1_000_000

    def __post_init__(self) -> None:
        object.__setattr__(self, "jeu", nom_du_jeu(self.jeu))
        cartes_du_jeu(self.jeu)  # refuse un jeu inconnu
        verifier_choix("ramassage", self.ramassage, list(RAMASSAGES))
        verifier_choix("penurie", self.penurie, PENURIES)
        for nom, (mini, maxi) in BORNES.items():
            object.__setattr__(self, nom, verifier_entier(nom, getattr(self, nom), mini, maxi))


def ramasser(tapis: list[Posee], gagnant: int, ramassage: str, hasard: Hasard) -> list[Carte]:
    """Les cartes du tapis, dans l'ordre où le gagnant les enfile sous son tas.

    Le tri de Python est stable : à clé égale, les cartes gardent l'ordre de la pose.
    """
    cle = RAMASSAGES[ramassage].cle
    if cle:
        return [posee.carte for posee in sorted(tapis, key=lambda posee: cle(posee, gagnant))]
    cartes = [posee.carte for posee in tapis]
    hasard.melanger(cartes)
    return cartes
