"""La mémoire du noyau vectoriel. Chaque partie y occupe une voie : une colonne d'octets."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np

from .vecteurs import CONDITION, VOIES

CARTES_PAR_VOIE, VALEURS_MAX = 64, 16  # un octet porte deux cartes
JOUEURS_PAR_VOIE = 4  # chaque pas parcourt tous les tas : au-delà, le noyau général fait aussi bien
_LIGNES = CARTES_PAR_VOIE // 2 + 3  # la marge répartit les tas dans le cache
BLOCS = 2  # de VOIES parties chacun : l'un travaille pendant que l'autre attend ses résultats


class Forme(NamedTuple):
    """Tout ce que le code machine tient pour constant : il s'en compile un par forme."""

    tailles: tuple[int, ...]  # celles des mains
    paquets: tuple[int, ...]  # comme dans le PLAN
    places: tuple[int, ...]  # de même
    cachees: int
    ramassage: str
    penurie: str
    de_suite: bool  # faut-il le record des batailles de suite ?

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
    def propres(self) -> int:
        """Celles que chacun a pour lui. Un seul à la fois peut en déborder, dans la réserve."""
        moitie = (self.cartes + 2) // 4 if self.par_paires else self.cartes // 4 + 1
        return max(2, moitie, (max(self.tailles) + 1) // 2)

    @property
    def reserve(self) -> int:
        return max(1, self.lignes - self.propres)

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

# Ce qui vaut 0 au début d'une partie.
ETAT = (
    *COMPTEURS,  # depuis le début du tour : un octet y suffit
    "couches",  # les poses du pli en cours
    "cases",  # les places qu'elles occupent sur le tapis
    "a_cacher",  # les poses face cachée encore dues
    "suite",  # les batailles du pli en cours
    "de_suite",  # leur record
    "a_melanger",  # les échanges à faire avant de ramasser
    "a_ramasser",  # les cases que le gagnant doit encore vider
    "couche",  # la prochaine de ces cases
    "place",
)

_BLOC = np.dtype(
    [
        *_vecteurs(" ".join(ETAT)),
        *_vecteurs("neuve gagnant issue"),
        # Ce qu'un temps du pas laisse au suivant.
        *_vecteurs("posee", "u1", JOUEURS_PAR_VOIE),
        *_vecteurs("tire tirage prise"),
        *_vecteurs("pose prend", CONDITION),
        # Les joueurs et leurs cartes.
        *_vecteurs("taille creux", "u1", JOUEURS_PAR_VOIE),
        *_vecteurs("en_jeu en_lice", CONDITION, JOUEURS_PAR_VOIE),
        *_vecteurs("tas", "u1", JOUEURS_PAR_VOIE, _LIGNES),
        *_vecteurs("reserve", "u1", _LIGNES),
        *_vecteurs("tapis", "u1", JOUEURS_PAR_VOIE // 2, CARTES_PAR_VOIE + 1),
        # Les boucles : les guette-t-on, cette partie en fait-elle une, et la précédente ?
        *_vecteurs("cherche_boucle boucle a_boucle", CONDITION),
        *_vecteurs("repere", "u1", JOUEURS_PAR_VOIE * _LIGNES),
        *_vecteurs("echeance", "i4"),  # la pose où déplacer le repère
        *_vecteurs("totaux", "i4", len(COMPTEURS)),
        *_vecteurs("numero", "i4"),
        *_vecteurs("hasard", "u8"),
        ("arretees", "u8"),  # un bit par voie
        ("marge", "u1", 56),  # le bloc suivant reste calé
    ]
)

# Les prochaines parties à lancer.
_PROCHAINES = np.dtype(
    [
        *_vecteurs("neuf jeu tirages", "u1", CARTES_PAR_VOIE + 8),
        *_vecteurs("mains", "u1", JOUEURS_PAR_VOIE, _LIGNES),
        *_vecteurs("rang_de_l_as as_du_premier tirage"),
        *_vecteurs("simulation hasard ramassage", "u8"),  # les états des trois flux
        ("donne", "i2", CARTES_PAR_VOIE),  # la dernière de l'énumération
    ]
)

MEMOIRE = np.dtype([("prochaines", _PROCHAINES), ("blocs", _BLOC, BLOCS)])


def memoire_vide() -> Any:
    """Calée sur les lignes du cache : à cheval sur deux, un vecteur coûterait le double."""
    octets = np.zeros(MEMOIRE.itemsize + 64, np.uint8)
    return octets[-octets.ctypes.data % 64 :][: MEMOIRE.itemsize].view(MEMOIRE)
