"""Reconnaître un tas que le programme rebat, ou une défausse qu'il retourne, en cours de partie.

Les cartes restent au même joueur : le pli est alors jugé sur leur nouvel ordre.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..mouvements import DeuxTas, Mouvement, Tas
from .ecarts import MOUVEMENTS_PAR_PLI, PLACES, gestes

# Battre un si petit tas peut, par hasard, ne faire passer que sa première carte dessous (voir
# defausse_remplie_par_le_debut.py, dans le corpus des tests).
_PETIT_TAS = 4


class Battage(NamedTuple):
    tas: DeuxTas  # ceux du début du pli, dans l'ordre où ils seront joués
    rang: int


class _TasSurveille:
    """Un tas, pendant que le programme le vide et le remplit peut-être pour le battre."""

    def __init__(self, au_debut: Tas) -> None:
        self._au_debut = au_debut
        self._restes: list[Tas] = []  # ce qu'il contenait après chaque carte retirée
        self._a_vu_le_hasard = False

    def oublier(self) -> None:
        self._restes, self._a_vu_le_hasard = [], False

    def noter(self, ancien: Tas, battu: bool) -> None:
        prises = len(self._au_debut) - len(ancien)
        if ancien == self._au_debut[prises:]:
            self._restes.append(ancien)
        self._a_vu_le_hasard |= battu

    def est_rebattu(self, nouveau: Tas) -> bool:
        """Vrai s'il a retrouvé, après un tirage au hasard, toutes les cartes d'un de ses restes."""
        if not self._a_vu_le_hasard or len(nouveau) <= 1:
            return False
        cartes = sorted(nouveau)
        return any(len(reste) == len(cartes) and sorted(reste) == cartes for reste in self._restes)


def battages(mouvements: Sequence[Mouvement], debut: int) -> Iterator[Battage]:
    """Ceux qui se suivent de près à partir de ce rang."""
    dernier = Battage(mouvements[debut].tas, debut)
    while suivants := _prochain_battage(mouvements, dernier.tas, dernier.rang):
        yield from suivants
        dernier = suivants[-1]


def _prochain_battage(
    mouvements: Sequence[Mouvement], avant: DeuxTas, depuis: int
) -> list[Battage]:
    """Chaque moment où il peut être fini : un tas à moitié rempli ressemble parfois à un reste."""
    possibles: list[Battage] = []
    surveilles = [_TasSurveille(tas) for tas in avant]
    for rang in range(depuis + 1, min(depuis + MOUVEMENTS_PAR_PLI, len(mouvements))):
        anciens, nouveaux = mouvements[rang - 1].tas, mouvements[rang].tas
        if possibles and any(geste.gain <= 0 for geste in gestes(anciens, nouveaux)):
            break
        for place in PLACES:
            if anciens[place] == nouveaux[place]:
                continue
            if len(anciens[place]) != len(nouveaux[place]):
                surveilles[1 - place].oublier()  # on ne joue pas pendant que l'autre bat son tas
            surveilles[place].noter(anciens[place], mouvements[rang].battu)
            if surveilles[place].est_rebattu(nouveaux[place]):
                gauche, droite = map(_remplacer_la_fin, avant, nouveaux)
                possibles.append(Battage((gauche, droite), rang))
                break
    return possibles


def _remplacer_la_fin(tas: Tas, fin: Tas) -> Tas:
    """Ce tas avec sa fin dans ce nouvel ordre, si ce sont bien les mêmes cartes."""
    refait = tas[: len(tas) - len(fin)] + fin
    return refait if sorted(refait) == sorted(tas) else tas


def a_seulement_repris_sa_carte(avant: DeuxTas, battage: Battage) -> bool:
    """Vrai si ce n'est pas un battage : la carte du dessus est passée sous son tas."""
    return any(
        geste.passe_la_premiere_dessous and len(geste.avant) > _PETIT_TAS
        for geste in gestes(avant, battage.tas)
    )
