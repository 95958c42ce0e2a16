"""Ce que l'on sait des deux tas : chacun est une file de paquets, dont on ignore l'ordre interne.

Le premier paquet est la main reçue à la donne ; chaque pli gagné en ajoute un. Une carte posée
face cachée brouille les pistes : elle devient possible à deux endroits, jusqu'à ce qu'on la voie.
On n'exclut une carte d'un paquet que si c'est certain : une contradiction est donc une preuve.
"""

from __future__ import annotations

from collections import deque
from dataclasses import dataclass

from ...outils.francais import accorder
from ..observations import JEUX, NUMERO_DU_JOKER, nommer

_JOKERS = 0b11 << NUMERO_DU_JOKER
_CITEES_MAX = 8


class Incoherence(Exception):
    def __init__(self, attendu: str, vu: str, lieu: tuple[int, int] | None = None) -> None:
        self.attendu, self.vu = attendu, vu
        self.lieu = lieu  # la ligne et le pli à citer, quand on ne s'en aperçoit qu'après coup


@dataclass(eq=False)
class Paquet:
    """Des cartes qui se suivent dans un tas, dans un ordre inconnu."""

    taille: int = 0
    possibles: int = 0  # un ensemble de cartes, à raison d'un bit par carte
    sures: int = 0  # celles qui ne peuvent être nulle part ailleurs
    pli: int = 0  # celui où il a été gagné ; 0 pour la donne


class Paquets:
    def __init__(self, jeu: int, tailles: tuple[int, int]) -> None:
        self.jeu = sum(1 << carte for carte in JEUX[jeu])
        self.tas = [deque([Paquet(taille, self.jeu)]) for taille in tailles]
        self.tailles = list(tailles)
        self.tapis = Paquet()
        self.hors_jeu: list[Paquet] = []  # ce qu'un programme fautif laisse tomber

    def poser(self, place: int, carte: int) -> None:
        """Pose la carte du joueur à cette place (0 ou 1) ; lève Contradiction s'il ne peut pas."""
        paquet = self.tas[place][0]
        bit = self._quel_joker(paquet) if carte == NUMERO_DU_JOKER else 1 << carte
        if not paquet.possibles & bit:
            raise Incoherence(self._attendu(place), self._situer(carte))
        surprise = not paquet.sures & bit
        for autre in self._tous() if surprise else (paquet,):
            autre.possibles &= ~bit
        paquet.sures &= ~bit
        self._vers_le_tapis(place, bit, bit)
        if surprise and not self._deduire():
            raise Incoherence(
                f"une autre carte du joueur {place + 1}",
                f"{nommer(carte)}, qui ne laisse aucune place aux cartes posées face cachée",
            )

    def cacher(self) -> None:
        """Chacun pose une carte que l'on ne voit pas."""
        for place, tas in enumerate(self.tas):
            tas[0].sures = 0
            self._vers_le_tapis(place, tas[0].possibles, 0)
        self._deduire()

    def lever_le_tapis(self, pli: int) -> Paquet:
        paquet, self.tapis = self.tapis, Paquet()
        paquet.pli = pli
        return paquet

    def enfiler(self, place: int, paquet: Paquet) -> None:
        self.tas[place].append(paquet)
        self.tailles[place] += paquet.taille

    def _vers_le_tapis(self, place: int, possibles: int, sures: int) -> None:
        self.tapis.taille += 1
        self.tapis.possibles |= possibles
        self.tapis.sures |= sures
        self.tailles[place] -= 1
        tas = self.tas[place]
        tas[0].taille -= 1
        if not tas[0].taille:
            tas.popleft()

    def _tous(self) -> list[Paquet]:
        return [*self.tas[0], *self.tas[1], self.tapis, *self.hors_jeu]

    def _deduire(self) -> bool:
        """Resserre les possibles, comme dans un sudoku. Rend False s'il n'y a plus de solution."""
        paquets = self._tous()
        flous = [p for p in paquets if p.possibles != p.sures or _cardinal(p.sures) != p.taille]
        a_placer = self.jeu
        for paquet in paquets:
            a_placer &= ~paquet.sures
        while True:
            une_fois = plusieurs_fois = 0
            for paquet in flous:
                plusieurs_fois |= une_fois & paquet.possibles
                une_fois |= paquet.possibles
            if a_placer & ~une_fois:
                return False
            progres = False
            for paquet in flous:
                possibles = paquet.possibles & (a_placer | paquet.sures)
                sures = possibles & ~plusieurs_fois | paquet.sures
                certaines, candidates = _cardinal(sures), _cardinal(possibles)
                if not certaines <= paquet.taille <= candidates:
                    return False
                if certaines == paquet.taille:
                    possibles = sures
                elif candidates == paquet.taille:
                    sures = possibles
                progres |= (possibles, sures) != (paquet.possibles, paquet.sures)
                paquet.possibles, paquet.sures = possibles, sures
                a_placer &= ~sures
            if not progres:
                return True

    def _quel_joker(self, paquet: Paquet) -> int:
        """Le bit du joker qui engage le moins, les deux étant interchangeables ; 0 si aucun."""
        candidats = paquet.sures & _JOKERS or paquet.possibles & _JOKERS
        if candidats == _JOKERS and not paquet.sures & _JOKERS:
            for autre in self._tous():  # celui qui reste peut être partout où était l'un des deux
                if autre.possibles & _JOKERS:
                    autre.possibles |= _JOKERS
        return candidats & -candidats

    def _attendu(self, place: int) -> str:
        paquet = self.tas[place][0]
        cartes = [nommer(c) for c in range(54) if paquet.possibles >> c & 1]
        if not paquet.pli:
            quoi = f"une carte jamais vue (il lui en reste {paquet.taille} de la donne)"
        elif len(cartes) == 1:
            quoi = f"{cartes[0]}, sa dernière carte du pli {paquet.pli}"
        else:
            quoi = f"une carte gagnée au pli {paquet.pli}"
            if len(cartes) <= _CITEES_MAX:
                quoi += f" ({', '.join(cartes[:-1])} ou {cartes[-1]})"
        return f"que le joueur {place + 1} pose {quoi}"

    def _situer(self, carte: int) -> str:
        """La phrase qui dit où se trouve une carte qui ne peut pas sortir maintenant."""
        bits = _JOKERS if carte == NUMERO_DU_JOKER else 1 << carte
        if not self.jeu & bits:
            return f"{nommer(carte)}, qui n'existe pas dans un jeu de {_cardinal(self.jeu)} cartes"
        lieux = ["sur le tapis"] if self.tapis.possibles & bits else []
        for joueur, tas in enumerate(self.tas, start=1):
            dessus = 0
            for paquet in tas:
                if paquet.possibles & bits:
                    lieu = f"dans le tas du joueur {joueur}"
                    if paquet.sures & bits and paquet.pli:
                        lieu += f" depuis le pli {paquet.pli}"
                    lieux.append(
                        lieu + f", sous au moins {accorder(dessus, 'carte')}" * (dessus > 0)
                    )
                    break
                dessus += paquet.taille
        return f"{nommer(carte)}, qui se trouve {' ou '.join(lieux)}"


def _cardinal(cartes: int) -> int:
    return bin(cartes).count("1")
