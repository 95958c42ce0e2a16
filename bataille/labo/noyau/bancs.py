"""La mémoire du noyau vectoriel. Chaque partie y occupe une voie : une colonne d'octets."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np

from ...coeur.cartes import JOUEURS_MAX
from .vecteurs import VOIES, Memoire, Vecteur, si

CARTES_PAR_VOIE, VALEURS_MAX = 64, 16  # un octet porte deux cartes
_LIGNES = CARTES_PAR_VOIE // 2 + 3  # la marge répartit les tas dans le cache
BANCS = 2  # l'un travaille pendant que l'autre attend ses résultats


class Forme(NamedTuple):
    """Tout ce que le code machine tient pour constant : il s'en compile un par forme."""

    tailles: tuple[int, ...]  # celles des mains
    paquets: tuple[int, ...]  # comme dans le PLAN
    places: tuple[int, ...]  # de même
    cachees: int
    ramassage: str
    penurie: str

    @property
    def joueurs(self) -> range:
        return range(len(self.tailles))

    @property
    def cartes(self) -> int:
        return sum(self.tailles)

    @property
    def lignes(self) -> int:
        """Celles d'un tas qui aurait toutes les cartes."""
        return (self.cartes + 1) // 2

    @property
    def duel(self) -> bool:
        return len(self.tailles) == 2

    @property
    def par_paires(self) -> bool:
        """Chaque pose compte-t-elle deux cartes ? Sinon, la valeur 0 note une carte absente."""
        return self.duel and self.penurie != "derniere"


def _vecteurs(noms: str, genre: str = "u1", *lignes: int) -> list[Any]:
    return [(nom, genre, (*lignes, VOIES)) for nom in noms.split()]


COMPTEURS = ("plis", "poses", "batailles", "enchainees")

# Ce qu'un pas lit et réécrit, hors les cartes.
ETAT = (
    *COMPTEURS,  # depuis le début du tour : un octet y suffit
    "couches",  # les poses du pli en cours
    "cases",  # les places qu'elles occupent sur le tapis
    "a_cacher",  # les poses face cachée encore dues
    "suite",  # les batailles du pli en cours
    "de_suite",  # leur record
    "gagnant",
    "a_melanger",  # les échanges à faire avant de ramasser
    "a_ramasser",  # les cases que le gagnant doit encore vider
    "couche",  # la prochaine de ces cases
    "place",
    "creux_du_tapis",
)
PAR_JOUEUR = ("taille", "creux", "ecarte", "elimine")

_BANC = np.dtype(
    [
        *_vecteurs(" ".join(ETAT)),
        *_vecteurs(" ".join(PAR_JOUEUR), "u1", JOUEURS_MAX),
        *_vecteurs("tas", "u1", JOUEURS_MAX, _LIGNES),
        *_vecteurs("tapis", "u1", JOUEURS_MAX // 2, CARTES_PAR_VOIE + 1),
        *_vecteurs("repere", "u1", JOUEURS_MAX, _LIGNES),
        *_vecteurs("neuve issue guet boucle a_boucle"),
        *_vecteurs("totaux", "i4", len(COMPTEURS)),
        *_vecteurs("echeance numero", "i4"),
        *_vecteurs("hasard", "u8"),
        ("arretees", "u8"),  # un bit par voie
        ("marge", "u1", 56),
    ]
)

# Les prochaines parties à lancer.
_SABOT = np.dtype(
    [
        *_vecteurs("neuf jeu", "u1", CARTES_PAR_VOIE),
        *_vecteurs("mains", "u1", JOUEURS_MAX, _LIGNES),
        *_vecteurs("rang_de_l_as as_du_premier"),
        *_vecteurs("simulation hasard", "u8"),  # les états de ces deux flux
        ("donne", "i2", CARTES_PAR_VOIE),  # la dernière de l'énumération
    ]
)

SALLE = np.dtype([("sabot", _SABOT), ("bancs", _BANC, BANCS)])


def salle_vide() -> Any:
    """Calée sur les lignes du cache : à cheval sur deux, un vecteur coûterait le double."""
    octets = np.zeros(SALLE.itemsize + 64, np.uint8)
    return octets[-octets.ctypes.data % 64 :][: SALLE.itemsize].view(SALLE)[0]


class Etat:
    """Les champs d'un banc, le temps d'un pas : chacun n'est lu et écrit qu'une fois."""

    def __init__(self, memoire: Memoire) -> None:
        vars(self).update(_memoire=memoire, _lus={}, _ecrits={})

    def __getitem__(self, cle: str | int) -> Any:
        if cle not in self._lus:
            lu = self._memoire[cle]
            self._lus[cle] = Etat(lu) if isinstance(lu, Memoire) else lu
        return self._lus[cle]

    def __setitem__(self, cle: str | int, vecteur: Vecteur) -> None:
        self._lus[cle] = self._ecrits[cle] = vecteur

    def __getattr__(self, nom: str) -> Any:
        return self[nom]

    def __setattr__(self, nom: str, vecteur: Vecteur) -> None:
        self[nom] = vecteur

    def remettre_a_zero(self, nom: str, ici: Vecteur) -> None:
        """Sauf si ces règles ne se servent pas de ce champ."""
        if nom in self._ecrits:
            self[nom] = si(ici, 0, self[nom])

    def ranger(self) -> None:
        for cle, lu in self._lus.items():
            if isinstance(lu, Etat):
                lu.ranger()
            elif cle in self._ecrits:
                self._memoire[cle] = lu
