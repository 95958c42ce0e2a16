"""Une file de cartes par voie : une suite de lignes, à deux cartes par octet.

La première ligne reçoit les nouvelles cartes, dans ses quatre bits du haut puis dans ceux du bas :
enfiler, c'est décaler les lignes ; défiler, c'est chercher la carte la plus profonde. Quand ces
quatre bits du bas attendent encore leur carte, la file a un « creux ».
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from .vecteurs import VOIES, Memoire, Vecteur, compter, parmi, si


def lire(memoire: Memoire, hauteur: int) -> Iterator[Vecteur]:
    return (memoire[k] for k in range(hauteur))


def ecrire(memoire: Memoire, lignes: Iterable[Vecteur]) -> None:
    for k, ligne in enumerate(lignes):
        memoire[k] = ligne


def moitie(profondeur: Vecteur, paire: Vecteur) -> Vecteur:
    """Celle des deux cartes qui est à cette profondeur."""
    return si(profondeur.bit(0), paire >> 4, paire) & 15


def carte_a(profondeur: Vecteur, lignes: Iterable[Vecteur]) -> Vecteur:
    return moitie(profondeur, parmi(profondeur, list(lignes), saut=1))


def remplacer(ancienne: Vecteur, nouvelle: Vecteur, ici: Vecteur) -> Vecteur:
    """Un `si`. Avec AVX2, mêlé à des écritures, il est plus lent que ces trois opérations."""
    if VOIES != 32:
        return si(ici, nouvelle, ancienne)
    return ancienne + (nouvelle - ancienne & ici.avec_son_signe(8))


def decaler(lignes: Iterable[Vecteur], paire: Vecteur, ici: Vecteur) -> Iterator[Vecteur]:
    for ligne in lignes:
        yield remplacer(ligne, paire, ici)
        paire = ligne


class Ajout(NamedTuple):
    """Comment enfiler une paire dont une carte, ou les deux, peuvent être absentes."""

    cartes: Vecteur  # combien sont présentes
    bouchon: Vecteur  # celle qui comble le creux
    paire: Vecteur  # ce qui reste

    def a(self, lignes: Iterator[Vecteur], ici: Vecteur) -> Iterator[Vecteur]:
        premiere = next(lignes) | si(ici, self.bouchon, 0)
        return decaler(chain([premiere], lignes), self.paire, ici & (self.paire != 0))


def preparer_l_ajout(paire: Vecteur, creux: Vecteur) -> Ajout:
    serree = si(paire & 0xF0 == 0, paire << 4, paire)
    cartes = compter([serree != 0, serree & 15 != 0])
    return Ajout(cartes, si(creux == 0, 0, serree >> 4), si(creux == 0, serree, serree << 4))
