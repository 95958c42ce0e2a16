"""Le hasard du cœur, bit pour bit, mais 32 tirages à la fois.

Un tirage ne dépend pas du précédent : on les range côte à côte dans un seul grand entier,
et Python les brasse tous en une opération.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import chain, count
from struct import Struct

from ...coeur.hasard import FACTEURS, PAS, brasser

_CASES = 32  # de 128 bits chacune, pour qu'un produit ne déborde pas sur la voisine
_UNS = sum(1 << 128 * case for case in range(_CASES))
_MASQUE = (2**64 - 1) * _UNS
_AVANCES = sum((case + 1) * PAS << 128 * case for case in range(_CASES))
_TETES = Struct("<" + "4xI8x" * _CASES)  # les bits 32 à 63 de chaque case


def tirer(graine: int, flux: int) -> Iterator[int]:
    """Les tirages de `Hasard(graine, flux).entier(2**32)`, sans fin."""
    return chain.from_iterable(map(_de_front, count(brasser(4 * graine + flux), _CASES * PAS)))


def _de_front(etat: int) -> tuple[int, ...]:
    x = (etat % 2**64 * _UNS + _AVANCES) & _MASQUE
    x = ((x ^ x >> 30) & _MASQUE) * FACTEURS[0] & _MASQUE
    x = ((x ^ x >> 27) & _MASQUE) * FACTEURS[1] & _MASQUE
    return _TETES.unpack((x ^ x >> 31).to_bytes(_TETES.size, "little"))


def melanger(cartes: list[int], tirages: Iterator[int]) -> list[int]:
    """La même liste, mélangée comme par `Hasard.melanger`."""
    for i, tirage in zip(range(len(cartes) - 1, 0, -1), tirages):
        j = tirage * (i + 1) >> 32
        cartes[i], cartes[j] = cartes[j], cartes[i]
    return cartes
