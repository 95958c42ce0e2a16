"""Deviner la règle que joue le programme : la force de ses cartes, et combien il en cache."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import product

from ..mouvements import PartieJouee
from .plis import Hypothese, PartieSuivie
from .valeurs_des_cartes import Valeurs

_CACHEES_MAX = 10  # une borne sur le coût
_CACHEES_ESSAYEES = (1, 0, *range(2, _CACHEES_MAX + 1))
# Les règles sont essayées de la plus naturelle à la moins naturelle : quelques plis de plus ne
# suffisent pas pour en changer.
_AVANCE_MIN = 1.3
# Un programme qui ne joue pas ses batailles en a une ou deux de justes, par hasard, pour un autre
# nombre de cartes cachées (voir bataille_jamais_declenchee.py, dans le corpus des tests).
_BATAILLES_MIN = 3
# Sans carte cachée, deux plis de suite ont une fois sur deux l'air d'une bataille : il en faut
# davantage si des parties finissent sur une contradiction (superieur_ou_egal.py).
_BATAILLES_PAR_CONTRADICTION = 3


def choisir_la_regle(
    parties: Sequence[PartieJouee], possibles: Sequence[Valeurs], attendues: int
) -> Hypothese:
    """La lecture des cartes, et le nombre de cartes cachées, qui expliquent le plus de plis.

    Celle de l'énoncé, qui en cache `attendues`, l'emporte, sauf si une autre en explique bien
    davantage, batailles comprises.
    """
    meilleure = Hypothese(possibles[0], attendues)
    record = -1
    for cachees, valeurs in product(dict.fromkeys([attendues, *_CACHEES_ESSAYEES]), possibles):
        regle = Hypothese(valeurs, cachees)
        suivis = [PartieSuivie(partie, regle) for partie in parties]
        plis = sum(suivi.verifies for suivi in suivis)
        batailles = sum(suivi.batailles for suivi in suivis)
        est_croyable = cachees == attendues or _est_croyable(cachees, attendues, suivis)
        if plis > _AVANCE_MIN * record and est_croyable:
            meilleure, record = regle, plis
            if batailles and not any(map(_a_une_faute_de_jeu, suivis)):
                break
    return meilleure


def regle_sans_faute(suivis: Sequence[PartieSuivie]) -> Hypothese | None:
    """Celle que l'on voit jouer dans une bataille jugée fausse, si elle explique tout.

    Avec un jeu court, ou beaucoup de cartes cachées, les premières parties ont trop peu de
    batailles pour la faire connaître.
    """
    regle = Hypothese(suivis[0].regle.valeurs, _cachees_vues(suivis) or 0)
    if regle.cachees <= 0 or regle.cachees == suivis[0].regle.cachees:
        return None
    revus = [PartieSuivie(suivi.partie, regle) for suivi in suivis]
    explique_tout = not any(map(_a_une_faute_de_jeu, revus))
    return regle if explique_tout and any(suivi.batailles for suivi in revus) else None


def _cachees_vues(suivis: Sequence[PartieSuivie]) -> int | None:
    """Le nombre qu'en posent la plupart des batailles jugées fausses, s'il y en a."""
    faits = [suivi.contradiction.faits for suivi in suivis if suivi.contradiction]
    # Une bataille simple pose la carte à égalité, les cachées, et celle qui décide.
    vues = [un.jouees - 2 for un in faits if un.dues > 1 and not un.fin]
    return max(vues, key=vues.count, default=None)


def _est_croyable(cachees: int, attendues: int, suivis: Sequence[PartieSuivie]) -> bool:
    """Vrai si l'on a vu assez de batailles justes pour croire à cet autre nombre de cachées."""
    batailles = sum(suivi.batailles for suivi in suivis)
    if cachees > 0:
        return batailles >= _BATAILLES_MIN and _cachees_vues(suivis) != attendues
    contredites = sum(suivi.contradiction is not None for suivi in suivis)
    return batailles >= max(_BATAILLES_MIN, _BATAILLES_PAR_CONTRADICTION * contredites)


def _a_une_faute_de_jeu(suivi: PartieSuivie) -> bool:
    """Faux pour un plantage ou un arrêt : une autre règle ne les expliquerait pas mieux."""
    return suivi.contradiction is not None and not suivi.contradiction.faits.fin
