"""Les lignes qui distribuent le jeu."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from ...source.lieux import Lieu
from ..passage import Passage

# La moitié d'un jeu fait de 16 à 27 cartes, et un jeu entier 32 au moins.
_TAILLES_D_UN_TAS = range(13, 30)


def partage(passage: Passage) -> Iterator[Lieu]:
    """Les lignes qui partagent le jeu, plutôt que celles qui déplacent un paquet entier."""
    yield from _meme_moitie_deux_fois(passage)
    paquets = _paquets(passage)
    partages = _partages(paquets)
    gestes = [lieu for lieu in reversed(paquets) if passage.est_un_geste(lieu)]
    yield from _partages_inegaux(paquets, partages, gestes)
    yield from list(paquets)[-1:]
    if passage.arrivees:
        yield from passage.lieux([passage.arrivees[-1].moment])
    yield from partages
    yield from gestes


def _meme_moitie_deux_fois(passage: Passage) -> Iterable[Lieu]:
    """Les deux lignes après lesquelles deux variables tiennent la même moitié du jeu."""
    for moment, pas in enumerate(passage.pas):
        moities = [suite for suite in pas.suites.values() if len(suite) in _TAILLES_D_UN_TAS]
        if pas.evenement == "ligne" and len(set(moities)) < len(moities):
            return passage.lieux([moment - 1, moment])
    return ()


def _paquets(passage: Passage) -> dict[Lieu, list[int]]:
    """Pour chaque ligne qui remplit une suite, dans l'ordre : les cartes qu'elle y laisse."""
    paquets = {}
    for arrivee in passage.arrivees:
        pas = passage.pas[arrivee.moment]
        if arrivee.dans_une_suite and pas.evenement != "entree":
            lieu = next(passage.lieux([arrivee.moment]))
            paquets[lieu] = sorted(pas.suites[arrivee.variable])
    return paquets


def _partages(paquets: dict[Lieu, list[int]]) -> list[Lieu]:
    """Les lignes qui forment un paquet jamais vu, la dernière d'abord."""
    vus, lieux = [], []
    for lieu, cartes in paquets.items():
        if cartes not in vus:
            vus.append(cartes)
            lieux.append(lieu)
    return list(reversed(lieux[1:]))  # le premier paquet est le jeu lui-même


def _partages_inegaux(
    paquets: dict[Lieu, list[int]], partages: list[Lieu], gestes: list[Lieu]
) -> list[Lieu]:
    """Les lignes à soupçonner, sauf si les deux derniers partages font chacun la moitié du jeu."""
    taille_du_jeu = max(map(len, paquets.values()), default=0)
    tailles = [len(paquets[lieu]) for lieu in partages[:2]]
    if tailles == [taille_du_jeu / 2, taille_du_jeu / 2]:
        return []
    carte_par_carte = [lieu for lieu in gestes if lieu in partages]
    coupes = [lieu for lieu in partages if len(paquets[lieu]) < taille_du_jeu]
    return carte_par_carte or coupes or gestes[:2]  # un geste par joueur
