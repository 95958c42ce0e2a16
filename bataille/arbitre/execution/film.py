"""Le film de toutes les suites de cartes d'une partie, où l'on cherche deux tas."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import combinations, islice, permutations, product
from typing import Callable, Tuple

from ..cliches import Cliche, DeuxTas, Site, Tas
from ..preuve.plis import est_un_pli, fins_de_donne
from .guet import Vue

Paire = Tuple[Vue, Vue]

_IMAGES_MAX, _APERCU = 6000, 2000
_DOUBLES_MAX = 200
JEU_MIN = 16


class Film:
    def __init__(self, portees: Sequence[object], couper: Callable[[], None]) -> None:
        """Par suite, la fonction de sa variable : deux tas se trouvent toujours dans la même."""
        self._portees, suites = portees, len(portees)
        self._images: list[tuple[Tas, ...]] = [((),) * suites]
        self._changements: list[list[int]] = [[] for _ in range(suites)]
        self._tirages = [0]  # les tirages au sort, depuis le début
        self._couper = couper

    def noter(self, suites: Sequence[Tas], sites: tuple[Site, ...]) -> None:
        for changements, avant, apres in zip(self._changements, self._images[-1], suites):
            if avant != apres:
                changements.append(len(self._images))
        self._images.append(tuple(suites))
        self._tirages.append(self._tirages[-1] + any(site.tire_au_sort for site in sites))
        if len(self._images) >= _IMAGES_MAX:
            self._couper()

    def monter(self, paire: Paire, longueur: int = _IMAGES_MAX) -> list[Cliche]:
        """Les clichés de ces deux tas seulement."""
        rangs = {
            rang for vue in paire for s in vue.suites for rang in self._changements[s][:longueur]
        }
        cliches, precedent = [Cliche(((), ()))], 0
        for rang in sorted(rangs)[:longueur]:
            tas = paire[0].lire(self._images[rang]), paire[1].lire(self._images[rang])
            if tas != cliches[-1].tas:
                tirage = self._tirages[rang] > self._tirages[precedent]
                cliches.append(Cliche(tas, (Site("", 0, tire_au_sort=True),) * tirage))
                precedent = rang
        return cliches

    def paires(self) -> Iterator[Paire]:
        for une, autre, _image in self._donnes():
            for sens in (1, -1):
                yield Vue((une,), (sens,)), Vue((autre,), (sens,))

    def paires_doubles(self) -> Iterator[Paire]:
        """À la donne, une suite de chaque joueur a toutes ses cartes ; l'autre est encore vide."""
        vivantes = self._vivantes()
        complements = (
            ((une, sa_suite), (autre, la_leur))
            for une, autre, image in self._donnes()
            for sa_suite, la_leur in permutations(self._a_remplir(vivantes, image), 2)
        )
        for gauche, droite in islice(complements, _DOUBLES_MAX // 8):
            for ordre, sens in product((1, -1), product((1, -1), repeat=2)):
                yield Vue(gauche[::ordre], sens), Vue(droite[::ordre], sens)

    def _a_remplir(self, suites: list[int], image: tuple[Tas, ...]) -> list[int]:
        rang = self._images.index(image)
        return [s for s in suites if not image[s] and self._changements[s][-1] > rang]

    def compter_les_plis(self, paire: Paire) -> int:
        """Un premier tri, sans lire la force des cartes : combien de plis s'enchaînent ?"""
        apercu = self.monter(paire, _APERCU // len(paire[0].suites) ** 2)
        donne = fins_de_donne(apercu)[:1]
        cliches = [cliche.tas for cliche in apercu[donne[0] :]] if donne else []
        rangs: dict[tuple[int, Tas], list[int]] = {}
        for rang, tas in enumerate(cliches):
            rangs.setdefault((0, tas[0]), []).append(rang)
            rangs.setdefault((1, tas[1]), []).append(rang)
        plis = rang = 0
        while rang < len(cliches) and plis < 20:
            avant = cliches[rang]
            suivants = (
                r for p in (0, 1) if avant[p] for r in rangs.get((p, avant[p][1:]), ())[:200]
            )
            fin = next((r for r in suivants if r > rang and _se_joue(avant, cliches[r])), 0)
            plis, rang = plis + bool(fin), fin or rang + 1
        return plis

    def _vivantes(self) -> list[int]:
        """Les suites qui changent ; deux noms d'une même liste ne comptent qu'une fois."""
        histoires: dict[object, int] = {}
        for suite, rangs in enumerate(self._changements):
            if len(rangs) > 3:
                histoire = tuple((rang, self._images[rang][suite]) for rang in rangs)
                histoires.setdefault((id(self._portees[suite]), histoire), suite)
        return list(histoires.values())

    def _donnes(self) -> Iterator[tuple[int, int, tuple[Tas, ...]]]:
        """Deux suites servies à égalité, et l'image de ce moment ; un vrai jeu d'abord."""
        donnes = []
        for une, autre in combinations(self._vivantes(), 2):
            if self._portees[une] is not self._portees[autre]:
                continue
            cliches = self.monter((Vue((une,), (1,)), Vue((autre,), (1,))), _APERCU)
            for donne in [cliches[rang].tas for rang in fins_de_donne(cliches)[-1:]]:
                if len(donne[0] + donne[1]) < JEU_MIN:
                    continue
                image = next(i for i in self._images if (i[une], i[autre]) == donne)
                donnes.append((une, autre, image))
        return iter(sorted(donnes, key=lambda d: len(d[2][d[0]] + d[2][d[1]]) not in (32, 52, 54)))


def _se_joue(avant: DeuxTas, apres: DeuxTas) -> bool:
    """Un pli, entre deux tas qui font un vrai jeu."""
    cartes, ensuite = len(avant[0] + avant[1]), len(apres[0] + apres[1])
    return all(avant) and cartes >= JEU_MIN and cartes <= ensuite + 1 and est_un_pli(avant, apres)
