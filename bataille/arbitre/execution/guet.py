"""Prendre un cliché des tas chaque fois qu'ils changent."""

from __future__ import annotations

from collections.abc import Sequence
from operator import is_
from typing import Any, Callable, NamedTuple

from ..cliches import Site, Tas
from .conteneurs import TAS_MAX, Chemin
from .forces import Catalogue
from .scene import Scene


class Vue(NamedTuple):
    """Un tas, fait d'une suite ou de deux : une file peut tenir en deux piles."""

    suites: tuple[int, ...]  # leur rang parmi les chemins guettés
    sens: tuple[int, ...]  # 1, ou -1 si le dessus est à la fin

    def lire(self, suites: Sequence[tuple[Any, ...]]) -> tuple[Any, ...]:
        tas = suites[self.suites[0]][:: self.sens[0]]
        return tas + suites[self.suites[1]][:: self.sens[1]] if self.suites[1:] else tas


class Guet:
    def __init__(
        self,
        scene: Scene,
        catalogue: Catalogue,
        chemins: Sequence[Chemin],
        noter: Callable[[list[Tas], tuple[Site, ...]], object],
    ) -> None:
        self._scene, self._catalogue, self._chemins, self._noter = scene, catalogue, chemins, noter
        self._cartes: list[tuple[Any, ...]] = [()] * len(chemins)
        self._numeros: list[Tas] = [()] * len(chemins)

    def __call__(self, _cadre: object) -> None:
        if self._relire():
            self._noter(self._numeros, self._scene.relever())
            if max(map(len, self._numeros)) > TAS_MAX:
                self._scene.couper()

    def _relire(self) -> bool:
        change = False
        for rang, chemin in enumerate(self._chemins):
            cartes, anciennes = chemin.lire(self._scene.cadres), self._cartes[rang]
            # Pas de « == » : il appellerait le __eq__ de l'élève, pour qui deux rois sont égaux.
            if cartes is None or (
                len(cartes) == len(anciennes) and all(map(is_, cartes, anciennes))
            ):
                continue
            self._cartes[rang], self._numeros[rang] = cartes, self._catalogue.numeroter(cartes)
            change = True
        return change

    def imposer(self, vues: Sequence[Vue], mains: Sequence[Tas]) -> list[Tas]:
        """Range autrement les cartes du programme, pour lui faire jouer ces mains."""
        reserve: dict[int, list[Any]] = {}
        for vue in vues:
            for numero, carte in zip(vue.lire(self._numeros), vue.lire(self._cartes)):
                reserve.setdefault(numero, []).append(carte)
        for vue, main in zip(vues, mains):
            cartes = (reserve[numero].pop() for numero in main)
            for suite, sens in zip(*vue):
                part = [next(cartes) for _ in self._cartes[suite]]
                if part:
                    self._chemins[suite].ecrire(self._scene.cadres, part[::sens])
        self._relire()
        return self._numeros
