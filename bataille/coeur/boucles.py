"""Prouver qu'une partie est infinie : trouver une position qui revient.

Retenir toutes les positions prendrait trop de mémoire. On ne retient que des jalons,
après 1, 4, 9, 16... plis. Il suffit alors, de temps en temps, de surveiller tous les plis
d'un jalon au suivant : si la partie tourne en rond, elle repasse par un ancien jalon.
Cela évite de jouer deux fois une partie qui atteint `max_plis`.
"""

from __future__ import annotations

from copy import deepcopy
from math import isqrt
from typing import Callable

from .evenements import Cycle
from .table import Table


class Eclaireur:
    """Joue la même partie en avance, pour qu'une partie infinie s'arrête au bon pli."""

    def __init__(self, installer: Callable[[], Table], max_plis: int) -> None:
        self._installer, self._max_plis = installer, max_plis
        self._plis_connus = 0
        self.cycle: Cycle | None = None

    def laisse_continuer(self, table: Table) -> bool:
        if table.plis == self._plis_connus < self._max_plis and not self.cycle:
            # Par tranches, pour qu'une très longue partie commence sans attendre.
            horizon = min(100 * table.plis + 10_000, self._max_plis)
            en_avance, self.cycle = jouer_sans_boucler(self._installer, horizon)
            self._plis_connus = en_avance.plis
        return table.plis < self._plis_connus


def jouer_sans_boucler(installer: Callable[[], Table], max_plis: int) -> tuple[Table, Cycle | None]:
    """Joue jusqu'à la fin, au premier retour d'une position, ou à `max_plis`.

    `installer` rend une table neuve : situer un cycle oblige à rejouer depuis le début.
    """
    table = installer()
    jalons: set[int] = set()
    while not table.est_finie() and table.plis < max_plis:
        racine = isqrt(table.plis)
        est_jalon = racine * racine == table.plis
        # Surveiller coûte cher : seulement à partir de 4² plis, puis de 8², de 16²...
        if est_jalon or (racine >= 4 and racine & (racine - 1) == 0):
            empreinte = hash(_position(table))
            if empreinte in jalons and (periode := _periode(table)):
                return _premier_retour(installer, periode)
            if est_jalon:
                jalons.add(empreinte)
        _avancer(table)

    # Une position a pu revenir sans qu'on le voie : une dernière surveillance le dira.
    if not table.est_finie() and _repasse_par_un_jalon(table, jalons):
        periode = _periode(table)
        if periode:
            retour, cycle = _premier_retour(installer, periode)
            if retour.plis <= max_plis:
                return retour, cycle
    return table, None


def _repasse_par_un_jalon(table: Table, jalons: set[int]) -> bool:
    jalons = jalons | {hash(_position(table))}
    suite = deepcopy(table)
    for _ in range(2 * isqrt(table.plis) + 1):  # le plus grand écart entre deux jalons
        _avancer(suite)
        if hash(_position(suite)) in jalons:
            return True
    return False


def _periode(table: Table) -> int | None:
    """Dans combien de plis cette position revient-elle ? Une empreinte ne prouve rien."""
    if table.regles.ramassage == "hasard":
        return None  # la même position peut avoir une autre suite
    suite = deepcopy(table)
    for periode in range(1, table.plis + 1):
        _avancer(suite)
        if suite.est_finie():
            break
        if _meme_position(suite, table):
            return periode
    return None


def _premier_retour(installer: Callable[[], Table], periode: int) -> tuple[Table, Cycle]:
    """Rejoue sur deux tables, l'une en avance d'une période, jusqu'à ce qu'elles coïncident."""
    en_retard, en_avance = installer(), installer()
    for _ in range(periode):
        _avancer(en_avance)
    while not _meme_position(en_retard, en_avance):
        _avancer(en_retard)
        _avancer(en_avance)
    return en_avance, Cycle(en_retard.plis, periode)


def _avancer(table: Table) -> None:
    if not table.est_finie():
        for _evenement in table.jouer_pli():
            pass


def _position(table: Table) -> tuple[tuple[int, ...], ...]:
    return tuple(tuple([valeur for valeur, _couleur in tas]) for tas in table.tas.values())


def _meme_position(une: Table, autre: Table) -> bool:
    """Compare sans construire les positions, pour s'arrêter à la première différence."""
    return une.tailles() == autre.tailles() and all(
        a[0] == b[0] for joueur in une.tas for a, b in zip(une.tas[joueur], autre.tas[joueur])
    )
