"""Les petits tas sur lesquels on essaie une bataille."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ....coeur.cartes import Carte
from .ecran_du_pli import epreuve_de_l_ecran
from .essais import Epreuve
from .petits_plis import Mains, Valeurs, composer, pour_les_deux
from .tas_du_pli import epreuve_des_tas

_FAIBLE, _FORTE = 0, 7  # les valeurs des cartes face cachée : elles désignent le mauvais gagnant
_RESTE = [None, None]


def _egalites(valeurs: Sequence[int], cachees: int) -> tuple[list[Any], list[Any]]:
    """Le début des tas du gagnant et du perdant : chaque égalité, suivie de ses cartes cachées."""
    gagnant: list[int | None] = []
    perdant: list[int | None] = []
    for valeur in valeurs:
        gagnant += [valeur, *_cachees(_FAIBLE, cachees)]
        perdant += [valeur, *_cachees(_FORTE, cachees)]
    return gagnant, perdant


def _cachees(premiere: int, combien: int) -> list[int | None]:
    """Les valeurs des cartes face cachée : seule celle de la première est choisie."""
    return [None if rang else premiere for rang in range(combien)]


def _gagnee(
    egalites: Sequence[int], cachees: int, forte: int = 6, reste: Valeurs = ()
) -> tuple[Valeurs, Valeurs]:
    """Une bataille que le premier tas gagne, avec la valeur `forte` contre celle d'en dessous."""
    gagnant, perdant = _egalites(egalites, cachees)
    return [*gagnant, forte, *reste], [*perdant, forte - 1, *reste]


def batailles_simples(cartes: Sequence[Carte], cachees: int) -> list[Mains]:
    """La carte cachée la plus forte est au perdant, puis au gagnant ; enfin, il ne reste rien."""
    gagnant, perdant = _egalites([2], cachees)
    inverse = [*perdant, 6, None], [*gagnant, 5, None]
    cas = _gagnee([2], cachees, reste=[None]), inverse, _gagnee([2], cachees)
    return pour_les_deux(cartes, *cas)


def _variees(cartes: Sequence[Carte], cachees: int) -> list[Mains]:
    """Toutes les valeurs voisines pour décider, des égalités de toutes valeurs, même cachées."""
    plus_forte = min(cartes[-1][0], 12)  # il n'y a que deux jokers
    cas = [_gagnee([forte - 1], cachees, forte, _RESTE) for forte in range(1, plus_forte + 1)]
    cas.append(([plus_forte, *[3] * cachees, 5], [plus_forte, *[3] * cachees, 4]))
    tous = pour_les_deux(cartes, *cas)
    return tous[0::4] + tous[3::4]  # chacun une fois, pour l'un ou l'autre joueur


def _a_la_derniere_carte(cartes: Sequence[Carte], cachees: int) -> list[Mains]:
    """Un seul des deux joueurs pose sa dernière carte : le gagnant, puis le perdant."""
    gagnant, perdant = _gagnee([2], cachees)
    cas: list[tuple[Valeurs, Valeurs]] = []
    for reste in ([None], _RESTE):
        cas += [(gagnant, [*perdant, *reste]), ([*gagnant, *reste], perdant)]
    return pour_les_deux(cartes, *cas)


def _a_court(cartes: Sequence[Carte], cachees: int) -> list[Mains]:
    """Le perdant manque d'une carte cachée, ou de la visible, à la première ou deuxième égalité."""
    cas = []
    for egalites in ([2], [2, 3]):
        gagnant, perdant = _egalites(egalites, cachees)
        for manquantes in dict.fromkeys([cachees, 0]):
            cas.append(([*gagnant, 1, *_RESTE], perdant[: len(perdant) - manquantes]))
    return pour_les_deux(cartes, *cas)


def _nulles(cartes: Sequence[Carte], cachees: int) -> list[Mains]:
    """Les deux tas se vident au même moment qu'avec le jeu entier."""
    posees = 1 + (len(cartes) // 2 - 1) % (cachees + 1)
    gagnant, perdant = _egalites([2], cachees)
    mains = composer(cartes, gagnant[:posees], perdant[:posees])
    return [mains] if mains else []


def epreuves_de_la_bataille(cartes: Sequence[Carte], cachees: int) -> list[Epreuve]:
    """De la bataille la plus simple à la plus rare ; l'écran, une fois les tas justes."""
    simples = batailles_simples(cartes, cachees)
    doubles = pour_les_deux(
        cartes, _gagnee([2, 3], cachees, reste=[None]), _gagnee([2, 3, 4], cachees)
    )
    une, autre = _gagnee([2], cachees), _gagnee([3], cachees, forte=5, reste=[None])
    de_suite = pour_les_deux(cartes, ([*une[0], *autre[1]], [*une[1], *autre[0]]))
    a_court = _a_court(cartes, cachees)
    return [
        epreuve_des_tas(simples[:4]),
        epreuve_des_tas([*simples[4:], *_variees(cartes, cachees)]),
        epreuve_des_tas(_a_la_derniere_carte(cartes, cachees)),
        epreuve_des_tas(doubles),
        epreuve_des_tas(a_court),
        epreuve_des_tas(_nulles(cartes, cachees)),
        epreuve_des_tas(de_suite, fois=2),
        epreuve_de_l_ecran([*simples[:2], *doubles[:2], *a_court[:4]]),
    ]
