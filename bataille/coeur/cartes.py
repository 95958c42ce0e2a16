"""Les cartes, les jeux de cartes et la distribution."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Optional, Tuple

from .erreurs import (
    ErreurBataille,
    citer,
    usage,
    verifier_entier,
    verifier_mains,
    verifier_pile,
    verifier_suite,
)
from .hasard import FLUX_DONNE, Hasard, tirer_graine
from .structures import Pile

# Une carte est un couple (i, j) : i sa valeur, j sa couleur (None si elle n'en a pas).
Carte = Tuple[int, Optional[int]]

CARTES = [(i, j) for i in range(8) for j in range(4)]
JOUEURS_MAX = 8


@usage("melanger(CARTES, graine=7)")
def melanger(cartes: Iterable[Carte], graine: int | None = None) -> Pile[Carte]:
    """Mélange les cartes et les empile : c'est le jeu à distribuer."""
    melange = verifier_suite("cartes", cartes, "une liste, comme CARTES")
    Hasard(tirer_graine() if graine is None else graine, FLUX_DONNE).melanger(melange)
    return Pile(melange)


@usage("distribuer(melanger(CARTES), joueurs=2)")
def distribuer(jeu: Pile[Carte], joueurs: int = 2) -> list[Pile[Carte]]:
    """Dépile tout le jeu, une carte à chacun tour à tour, en une pile par joueur."""
    verifier_pile(jeu)
    joueurs = verifier_entier("joueurs", joueurs, 2, JOUEURS_MAX)
    piles: list[Pile[Carte]] = [Pile() for _ in range(joueurs)]
    for k in range(jeu.longueur()):
        piles[k % joueurs].empiler(jeu.depiler())
    return piles


# L'énoncé s'arrête ici. La suite sert aux autres jeux de cartes et aux donnes imposées.

COULEURS = ("♠", "♥", "♦", "♣")
JOKER = "Joker"
VALEURS = {
    "32": ("7", "8", "9", "10", "J", "Q", "K", "A"),
    "52": ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"),
    "54": ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A", JOKER),
}
NOMBRES = "nombres"  # le jeu des cartes sans figure ni couleur : (3, None) se lit « 3 »

CARTES_MAX = 2000


def nom_du_jeu(jeu: object) -> str:
    """52, 52.0 et "52" nomment le même jeu, comme "4x4" et "4 × 4"."""
    return re.sub(" *[xX×] *", "x", re.sub(r"\.0$", "", str(jeu)))


def cartes_du_jeu(jeu: str) -> list[Carte]:
    """Les cartes d'un jeu neuf, de la plus faible à la plus forte."""
    if jeu in VALEURS:
        return [(k // 4, k % 4) for k in range(int(jeu))]
    forme = re.fullmatch("([1-9][0-9]{0,8})x([1-9][0-9]{0,8})", jeu)
    if not forme:
        raise ErreurBataille(
            f"jeu ne peut pas valoir {citer(jeu)} "
            "(au choix : 32, 52, 54, ou VxC pour V valeurs en C exemplaires, comme 4x4)"
        )
    valeurs, exemplaires = int(forme[1]), int(forme[2])
    if valeurs * exemplaires > CARTES_MAX:
        raise ErreurBataille(f"le jeu {jeu} dépasse la limite de {CARTES_MAX} cartes")
    return [(i, None) for i in range(1, valeurs + 1) for _ in range(exemplaires)]


@usage("Donne([main1, main2], jeu=52)")
@dataclass(frozen=True)
class Donne:
    """Les mains des joueurs au départ, carte du dessus en premier."""

    mains: tuple[tuple[Carte, ...], ...]
    jeu: str = "32"  # le jeu qui donne leur nom aux valeurs : 32, 52, 54 ou NOMBRES

    def __post_init__(self) -> None:
        object.__setattr__(self, "mains", verifier_mains(self.mains, JOUEURS_MAX, CARTES_MAX))
        jeu = nom_du_jeu(self.jeu)
        if jeu != NOMBRES:
            cartes_du_jeu(jeu)  # refuse un jeu inconnu
        object.__setattr__(self, "jeu", jeu if jeu in VALEURS else NOMBRES)

    def verifier_les_joueurs(self, joueurs: int) -> None:
        if joueurs != len(self.mains):
            raise ErreurBataille(f"la donne a {len(self.mains)} mains pour {joueurs} joueurs")


def former_donne(mains: Any, jeu: str) -> Donne:
    """Fige des mains (piles, files ou listes) formées avec les cartes de ce jeu."""
    donne, connues = Donne(mains, jeu), set(cartes_du_jeu(jeu))
    if jeu in VALEURS:
        connues |= {(i, None) for i, _j in connues}
    for carte in (carte for main in donne.mains for carte in main if carte not in connues):
        raise ErreurBataille(
            f"{citer(carte)} n'est pas une carte (i, j) du jeu {jeu} : "
            "pour un autre jeu, précisez-le, comme dans Regles(jeu=52)"
        )
    return donne
