"""Les règles à deux joueurs. Un tas est une liste de valeurs, celle du dessus en premier."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from itertools import islice
from operator import itemgetter
from typing import Callable

from ...coeur.hasard import FLUX_RAMASSAGE, Hasard
from ...coeur.regles import Posee, Regles, ramasser
from .tirages import melanger, tirer

# Sans bataille, la carte du joueur 1 passe-t-elle d'abord quand il gagne ? Et quand il perd ?
_LE_PREMIER_D_ABORD = {
    "naturel": (True, False),
    "decroissant": (True, False),
    "gagnant": (True, False),
    "perdant": (False, True),
    "joueurs": (True, True),
    "pose": (True, True),
    "hasard": (False, False),  # tiré à chaque pli
}
_PENURIES = ("perd", "nul", "derniere")


def sait_jouer(regles: Regles) -> bool:
    connues = regles.ramassage in _LE_PREMIER_D_ABORD and regles.penurie in _PENURIES
    return connues and regles.joueurs == 2


class Duel:
    """La partie est finie quand un tas est vide ; elle est nulle s'ils le sont tous deux."""

    def __init__(self, un: list[int], deux: list[int], regles: Regles, graine: int) -> None:
        self.tas, self.regles = (un[:], deux[:]), regles
        self.tirages = tirer(graine, FLUX_RAMASSAGE) if regles.ramassage == "hasard" else None
        self.plis = self.poses = self.batailles = self.enchainees = self.de_suite = 0

    def jouer(self, dernier_pli: int) -> bool:
        """Joue jusqu'à ce pli au plus, et dit si la partie continue."""
        (un, deux), tirages = self.tas, self.tirages
        s_il_gagne, s_il_perd = _LE_PREMIER_D_ABORD[self.regles.ramassage]
        cartes = len(un) + len(deux)
        while un and deux and self.plis < dernier_pli:
            # `zip` lit aussi ce qu'on ajoute en route : les cartes jouées ne sont ôtées qu'après.
            for x, y in islice(zip(un, deux), dernier_pli - self.plis):
                if x == y:
                    break
                if tirages:
                    s_il_gagne = s_il_perd = next(tirages) >= 2**31
                if x > y:
                    un += (x, y) if s_il_gagne else (y, x)
                else:
                    deux += (x, y) if s_il_perd else (y, x)
            joues = (len(un) + len(deux) - cartes) // 2
            del un[:joues], deux[:joues]
            self.plis += joues
            self.poses += joues
            if x == y:
                self._batailler()
        return bool(un and deux)

    def _batailler(self) -> None:
        """Joue un pli qui commence par une égalité."""
        (un, deux), regles = self.tas, self.regles
        pas = regles.cachees + 1
        poses, batailles = 1 + pas, 1
        try:
            while not (ecart := un[poses - 1] - deux[poses - 1]):
                poses += pas
                batailles += 1
        except IndexError:
            poses, batailles, ecart = self._subir_la_penurie(poses, batailles)
        self.plis += 1
        self.poses += poses
        self.batailles += batailles
        self.enchainees += batailles - 1
        if batailles > self.de_suite:
            self.de_suite = batailles
        if not ecart:
            del un[:], deux[:]
            return

        du_premier, du_second = un[:poses], deux[:poses]
        del un[:poses], deux[:poses]
        ranger = _ordre(regles.ramassage, len(du_premier), len(du_second), ecart > 0)
        gains = ranger(du_premier + du_second)
        if self.tirages:
            gains = melanger(list(gains), self.tirages)
        (un if ecart > 0 else deux).extend(gains)

    def _subir_la_penurie(self, poses: int, batailles: int) -> tuple[int, int, int]:
        """Les poses et les batailles du pli, puis un écart positif si le joueur 1 le gagne."""
        (un, deux), pas = self.tas, self.regles.cachees + 1
        if self.regles.penurie != "derniere":
            ecart = len(un) - len(deux) if self.regles.penurie == "perd" else 0
            return min(len(un), len(deux)), batailles, ecart
        fond = max(len(un), len(deux))
        while poses - pas < fond:  # l'un des deux a encore une carte quand la bataille commence
            if ecart := un[:poses][-1] - deux[:poses][-1]:
                return min(poses, fond), batailles, ecart
            poses = min(poses, fond) + pas
            batailles += 1
        return fond, batailles, 0


@lru_cache(maxsize=1024)
def _ordre(
    ramassage: str, du_premier: int, du_second: int, le_premier_gagne: bool
) -> Callable[[list[int]], Sequence[int]]:
    """De quoi ranger tant de cartes du joueur 1, suivies de tant du joueur 2."""
    if ramassage == "decroissant":
        return lambda cartes: sorted(cartes, reverse=True)
    # Les autres ordres ignorent les valeurs : le cœur range une fois pour toutes des numéros.
    places = [(pose, j) for j, n in ((1, du_premier), (2, du_second)) for pose in range(n)]
    tapis = sorted(Posee(*place, (numero, None)) for numero, place in enumerate(places))
    ramassage = "pose" if ramassage == "hasard" else ramassage  # avant le mélange
    numeros = ramasser(tapis, 1 if le_premier_gagne else 2, ramassage, Hasard(0, FLUX_RAMASSAGE))
    return itemgetter(*(numero for numero, _couleur in numeros))
