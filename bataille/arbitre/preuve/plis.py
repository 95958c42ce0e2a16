"""Un pli, vu de ses deux bouts : ce que le moteur en fait, et ce qu'en a fait le programme."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from ...coeur.cartes import NOMBRES, Donne
from ...coeur.regles import Regles
from ...coeur.table import Table
from ..cliches import Cliche, DeuxTas, Tas


class Prevision(NamedTuple):
    """Ce que les règles font d'un pli."""

    poses: int
    gagnant: int  # sa place, 0 ou 1
    penurie: bool


class PliSuivi(NamedTuple):
    numero: int
    debut: int  # le rang de deux clichés
    fin: int
    avant: DeuxTas
    apres: DeuxTas
    prevision: Prevision


@lru_cache(maxsize=4096)
def _jouer(gauche: tuple[int, ...], droite: tuple[int, ...], cachees: int) -> Prevision:
    mains = tuple(tuple((valeur, None) for valeur in main) for main in (gauche, droite))
    table = Table(Donne(mains, NOMBRES), Regles(cachees=cachees), 0)
    gagnants = [getattr(evenement, "gagnant", 0) for evenement in table.jouer_pli()]
    return Prevision(table.poses, max(*gagnants, 1) - 1, bool(table.a_sec))


def prevoir(tas: DeuxTas, forces: Mapping[int, int | None], cachees: int) -> Prevision | None:
    """None si un tas est vide, ou contient autre chose que des cartes."""
    if not all(tas):
        return None
    utiles = 1 if forces[tas[0][0]] != forces[tas[1][0]] else None
    gauche, droite = (tuple([forces[carte] for carte in un[:utiles]]) for un in tas)
    return None if None in gauche + droite else _jouer(gauche, droite, cachees)


def est_ramasse(avant: DeuxTas, apres: DeuxTas, poses: int, gagnant: int) -> bool:
    """Ce joueur a-t-il mis sous son tas, dans n'importe quel ordre, les cartes de ces poses ?"""
    reste = avant[gagnant][poses:]
    return (
        apres[1 - gagnant] == avant[1 - gagnant][poses:]
        and apres[gagnant][: len(reste)] == reste
        and sorted(apres[gagnant][len(reste) :]) == sorted(avant[0][:poses] + avant[1][:poses])
    )


def prises(avant: Tas, apres: Tas) -> int:
    """Le nombre de cartes retirées du dessus, si le reste n'a pas bougé."""
    return next(n for n in range(len(avant) + 1) if apres[: len(avant) - n] == avant[n:])


def prolonge(avant: Tas, apres: Tas) -> bool:
    return avant in (apres[: len(avant)], apres[len(apres) - len(avant) :])


def est_un_pli(avant: DeuxTas, apres: DeuxTas) -> bool:
    """L'un a perdu sa carte du dessus ; l'autre aussi, mais il en a reçu."""
    return any(
        len(apres[1 - place]) >= len(avant[1 - place]) > 0
        and apres[place] == avant[place][1:]
        and apres[1 - place] != avant[1 - place]
        and prolonge(avant[1 - place][1:], apres[1 - place])
        for place in (0, 1)
    )


def difference(avant: DeuxTas, apres: DeuxTas) -> tuple[list[int], list[int]]:
    """Les cartes disparues, et celles qui sont en trop."""
    un, autre = Counter(avant[0] + avant[1]), Counter(apres[0] + apres[1])
    return list((un - autre).elements()), list((autre - un).elements())


def fins_de_donne(cliches: Sequence[Cliche]) -> list[int]:
    """Les derniers clichés de la distribution : deux tas presque égaux, qui cessent de grandir."""
    rangs: list[int] = []
    egaux = 0
    for rang, ((gauche, droite), _sites) in enumerate(cliches):
        if rangs and rang > rangs[-1] + 200:
            break
        presque_egaux = min(len(gauche), len(droite)) >= 4 and abs(len(gauche) - len(droite)) <= 2
        if presque_egaux and gauche != droite:
            dernier = cliches[rangs[-1]].tas if rangs else ((), ())
            grandit = dernier != (gauche, droite) and all(map(prolonge, dernier, (gauche, droite)))
            # Un joueur peut aussi garder ce qui reste du jeu : son tas diminue jusqu'à l'égalité.
            enfin_egaux = len(gauche) == len(droite) >= max(egaux + 1, min(map(len, dernier)))
            if grandit or (enfin_egaux and rang <= rangs[-1] + 3):
                rangs.append(rang)
                egaux = len(gauche) if len(gauche) == len(droite) else egaux
    return rangs[-3:]


def sont_melanges(avant: DeuxTas, apres: DeuxTas) -> bool:
    """Les dernières cartes d'un tas, qu'un pli laisse en place, ne se suivent plus."""
    for un, autre in zip(avant, apres):
        fond = un[len(un) // 2 :]
        if len(fond) > 2 and all(autre[k : k + len(fond)] != fond for k in range(len(autre))):
            return True
    return False


def un_seul_pli(avant: DeuxTas, apres: DeuxTas, poses: int) -> bool:
    retirees = list(map(prises, avant, apres))
    gagnants = sum(len(b) > len(a) - n for a, b, n in zip(avant, apres, retirees))
    return gagnants <= 1 and (poses > 1 or max(retirees) <= 1)
