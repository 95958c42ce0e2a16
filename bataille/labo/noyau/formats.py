"""Les enregistrements que Python et le code compilé se passent.

Dans le noyau, une carte n'est que le rang de sa valeur, et les joueurs comptent à partir de 0.
"""

from __future__ import annotations

from typing import Any

import numpy as np

from ...coeur.cartes import CARTES_MAX, JOUEURS_MAX
from . import PENURIES_JOUEES, RAMASSAGES_JOUES

# Numba déduit lui-même les types, que mypy ne sait pas décrire.
Enregistrement = Any
Tableau = Any
Entier = Any
Vecteur = Any

NATUREL, DECROISSANT, GAGNANT, PERDANT, JOUEURS, POSE, HASARD = range(len(RAMASSAGES_JOUES))
PERD, NUL, DERNIERE = range(len(PENURIES_JOUEES))
TOUT_MELANGER, MELANGER_LES_MAINS, ENUMERER = range(3)
# Une issue est le numéro du gagnant, ou l'une de celles-ci.
NULLE, INFINIE, INTERROMPUE, A_JOUER = range(JOUEURS_MAX, JOUEURS_MAX + 4)


def _entiers(noms: str) -> list[tuple[str, str]]:
    return [(nom, "i8") for nom in noms.split()]


PLAN = np.dtype(
    [
        *_entiers("mode joueurs cachees ramassage penurie max_plis cartes rang_de_l_as donnes"),
        ("lignes", "i8"),  # les octets qu'occupent les mains, à deux cartes par octet
        ("flux", "u8"),  # l'état initial du flux de simulation
        ("tailles", "i8", JOUEURS_MAX),
        ("jeu", "i2", CARTES_MAX),  # le jeu neuf, ou les mains imposées mises à la suite
    ],
    align=True,
)

# Ce que l'on retient de chaque partie.
FICHE = np.dtype(
    [
        ("issue", "i2"),
        ("as_du_premier", "i2"),
        ("plis", "i4"),
        *_entiers("poses batailles enchainees"),
    ],
    align=True,
)
