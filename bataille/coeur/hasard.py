"""Un hasard reproductible : la même graine donne la même partie, partout et toujours.

Le module `random` ne promet pas le même mélange d'une version de Python à l'autre.
On emploie donc SplitMix64 (Steele, Lea et Flood, 2014), qui tient en quelques lignes.
Ne rien changer ici : toutes les graines déjà notées changeraient de sens.
"""

from __future__ import annotations

import os
from typing import TypeVar

from .erreurs import verifier_entier

T = TypeVar("T")

GRAINE_MAX = 2**53 - 1  # au-delà, certains lecteurs de JSON arrondissent
PAS = 0x9E3779B97F4A7C15
FACTEURS = (0xBF58476D1CE4E5B9, 0x94D049BB133111EB)

# Une graine alimente des suites indépendantes, une par usage.
FLUX_DONNE, FLUX_RAMASSAGE, FLUX_SIMULATION = 0, 1, 2


def brasser(x: int) -> int:
    """Transforme un entier de 64 bits en un autre, sans lien visible avec lui."""
    x = (x ^ x >> 30) * FACTEURS[0] % 2**64
    x = (x ^ x >> 27) * FACTEURS[1] % 2**64
    return x ^ x >> 31


def tirer_graine() -> int:
    """Une graine imprévisible, assez courte pour être recopiée."""
    return int.from_bytes(os.urandom(8), "big") % 10**9


class Hasard:
    def __init__(self, graine: int, flux: int) -> None:
        graine = verifier_entier("graine", graine, 0, GRAINE_MAX)
        self.etat = brasser(4 * graine + flux)

    def entier(self, n: int) -> int:
        """Tire un entier de 0 à n - 1."""
        self.etat = (self.etat + PAS) % 2**64
        return (brasser(self.etat) >> 32) * n >> 32

    def melanger(self, elements: list[T]) -> None:
        """Mélange la liste sur place, par la méthode de Fisher et Yates."""
        for i in range(len(elements) - 1, 0, -1):
            j = self.entier(i + 1)
            elements[i], elements[j] = elements[j], elements[i]
