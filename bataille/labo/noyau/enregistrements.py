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

NATUREL, DECROISSANT, GAGNANT, PERDANT, JOUEURS, POSE, HASARD = range(len(RAMASSAGES_JOUES))
PERD, NUL, DERNIERE = range(len(PENURIES_JOUEES))
# Une issue est le numéro du gagnant, ou l'une de celles-ci.
NULLE, INFINIE, INTERROMPUE, A_JOUER = range(JOUEURS_MAX, JOUEURS_MAX + 4)


def _entiers(noms: str) -> list[tuple[str, str]]:
    return [(nom, "i8") for nom in noms.split()]


PLAN = np.dtype(
    [
        *_entiers("joueurs cachees ramassage penurie max_plis cartes rang_de_l_as"),
        ("donnes", "i8"),  # celles de l'énumération ; 0 pour une simulation
        ("exact", "i8"),  # faut-il aussi les comptes des parties infinies ?
        ("de_suite", "i8"),  # et le record des batailles de suite ?
        ("flux", "u8"),  # l'état initial du flux de simulation
        ("tailles", "i8", JOUEURS_MAX),
        ("jeu", "i2", CARTES_MAX),  # le jeu neuf, ou les mains imposées mises à la suite
        ("paquets", "i8", JOUEURS_MAX),  # les tailles de ses morceaux, mélangés chacun à part
        ("places", "i2", CARTES_MAX),  # où y prendre ensuite chaque carte des mains
    ],
    align=True,
)

# Ce que l'on retient de chaque partie, dans l'ordre de `criteres.Fiche`.
FICHE = np.dtype(
    [
        ("issue", "i2"),
        ("as_du_premier", "i2"),
        ("de_suite", "i2"),  # le plus grand nombre de batailles d'un pli
        ("plis", "i4"),
        *_entiers("poses batailles enchainees"),
    ],
    align=True,
)
