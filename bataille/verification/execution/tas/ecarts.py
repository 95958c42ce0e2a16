"""Ce qu'un pli doit faire des deux tas, et ce qui a changé d'une position à une autre.

Une position est le contenu des deux tas après un mouvement ; son rang est celui de ce mouvement.
La place d'un joueur est 0 ou 1.
"""

from __future__ import annotations

from collections import Counter
from typing import NamedTuple

from ..mouvements import DeuxTas, Tas
from .valeurs_des_cartes import Valeurs

PLACES = (0, 1)
# Une borne sur le coût : la fin d'un pli, ou un battage, n'est pas cherchée plus loin. C'est assez
# pour vider puis remplir, carte par carte, un tas de 54.
MOUVEMENTS_PAR_PLI = 150
# Une ou deux cartes se retrouvent par hasard dans un tas : celles que l'on vient de ramasser, par
# exemple (voir gains_remis_sur_le_dessus.py, dans le corpus des tests).
RESTE_RECONNAISSABLE = 3


class TasChange(NamedTuple):
    """Un seul tas, avant et après un mouvement qui l'a changé."""

    avant: Tas
    apres: Tas

    @property
    def gain(self) -> int:
        """Le nombre de cartes reçues ; il est négatif si le tas en a perdu."""
        return len(self.apres) - len(self.avant)

    @property
    def passe_la_premiere_dessous(self) -> bool:
        return self.apres == self.avant[1:] + self.avant[:1]


def gestes(avant: DeuxTas, apres: DeuxTas) -> list[TasChange]:
    """Un geste pour chaque tas qui a changé."""
    return [
        TasChange(ancien, nouveau) for ancien, nouveau in zip(avant, apres) if ancien != nouveau
    ]


def reunir(tas: DeuxTas) -> Tas:
    """Les cartes des deux tas."""
    return tas[0] + tas[1]


def tapis(tas: DeuxTas, poses: int) -> Tas:
    """Les cartes qui sont sur le tapis quand chacun en a posé autant."""
    return tas[0][:poses] + tas[1][:poses]


def prevoir(tas: DeuxTas, valeurs: Valeurs, cachees: int) -> tuple[int, int | None]:
    """Les cartes que chacun doit poser, et la place du gagnant : None si l'un d'eux en manque."""
    poses = 1
    while poses <= min(len(tas[0]), len(tas[1])):
        gauche, droite = valeurs[tas[0][poses - 1]], valeurs[tas[1][poses - 1]]
        if gauche is None or droite is None:
            break
        if gauche != droite:
            return poses, 0 if gauche > droite else 1
        poses += cachees + 1
    return poses, None


def difference(avant: DeuxTas, apres: DeuxTas) -> tuple[list[int], list[int]]:
    """Les cartes disparues, et celles qui sont en trop."""
    anciennes, nouvelles = Counter(reunir(avant)), Counter(reunir(apres))
    return list((anciennes - nouvelles).elements()), list((nouvelles - anciennes).elements())


def ont_gagne(avant: DeuxTas, apres: DeuxTas) -> list[bool]:
    """Pour chaque joueur, s'il a une carte qu'il n'avait pas."""
    return [bool(Counter(nouveau) - Counter(ancien)) for ancien, nouveau in zip(avant, apres)]


def decouper(avant: Tas, apres: Tas) -> tuple[int, Tas]:
    """Le nombre de cartes retirées du dessus, et celles qui sont venues par-dessus le reste."""
    for prises in range(len(avant)):
        reste = avant[prises:]
        venues_max = len(apres) - len(reste) if len(reste) >= RESTE_RECONNAISSABLE else 0
        for venues in range(venues_max + 1):
            if apres[venues : venues + len(reste)] == reste:
                return prises, apres[:venues]
    return len(avant), ()


def cartes_prises(avant: Tas, apres: Tas) -> int:
    """Le nombre de cartes retirées du dessus."""
    prises, _venues = decouper(avant, apres)
    return prises
