"""Suivre une partie dont on voit les tas : le moteur joue chaque pli, et l'on attend son résultat.

Seul compte l'état des tas entre deux plis. Entre-temps, le programme fait ce qu'il veut : il peut
regarder avant de défiler, ou vider une file pour la compter.
"""

from __future__ import annotations

from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from functools import lru_cache
from math import inf
from typing import NamedTuple

from ...coeur.cartes import NOMBRES, Donne
from ...coeur.regles import Regles
from ...coeur.table import Table
from ..cliches import Cliche, DeuxTas, Tas

PATIENCE = 2000
_PROCHES = 100
_MARGE = 2  # beaucoup déclarent la pénurie une ou deux cartes trop tôt
_ECARTS_MAX = 6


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
            enfin_egaux = len(gauche) == len(droite) > max(egaux, min(map(len, dernier)))
            if grandit or (enfin_egaux and rang <= rangs[-1] + 3):
                rangs.append(rang)
                egaux = len(gauche) if len(gauche) == len(droite) else egaux
    return rangs[-3:]


class Suivi:
    def __init__(
        self,
        cliches: list[Cliche],
        forces: Mapping[int, int | None],
        cachees: int,
        patience: int = PATIENCE,
    ) -> None:
        """On cherche la fin d'un pli dans `patience` clichés.

        `cliches` peut s'allonger entre deux appels d'`avancer`.
        """
        self._patience = patience
        self.cliches, self.forces, self.cachees = cliches, forces, cachees
        self.depart: int | None = None
        self.rang = 0  # le cliché où commence le pli en cours
        self.justes: list[PliSuivi] = []
        self.ecarts: list[PliSuivi] = []
        self.plis = self.remelanges = self.periode = 0
        # "victoire", "penurie", "arret" (en pleine partie), "perdue" (de vue) ou ""
        self.issue = ""
        # Où trouver, sans tout relire, un tas donné face à un tas de telle taille.
        self._rangs: defaultdict[tuple[int, Tas, int], list[int]] = defaultdict(list)
        self._indexes = 0
        self._positions: dict[object, int] = {}
        self.jokers: set[int] = set()

    @property
    def tas(self) -> DeuxTas:
        return self.cliches[self.rang].tas

    @property
    def donne(self) -> DeuxTas:
        return ((), ()) if self.depart is None else self.cliches[self.depart].tas

    @property
    def lit_bien_les_cartes(self) -> bool:
        """Hors bataille, la plus forte gagne presque toujours."""
        return 20 * sum(pli.prevision.poses == 1 for pli in self.ecarts) <= len(self.justes)

    @property
    def tourne_en_rond(self) -> bool:
        return bool(self.periode) and self.issue in ("", "arret")

    def prevoir(self, rang: int) -> Prevision | None:
        return prevoir(self.cliches[rang].tas, self.forces, self.cachees)

    def avancer(self, fini: bool, plis: float = inf) -> None:
        """Juge tous les plis dont on sait déjà assez."""
        for rang in range(self._indexes, len(self.cliches)):
            gauche, droite = self.cliches[rang].tas
            self._rangs[0, gauche, len(droite)].append(rang)
            self._rangs[1, droite, len(gauche)].append(rang)
        self._indexes = len(self.cliches)
        if self.depart is None:
            self._commencer(fini)
        while self.depart is not None and not self.issue and self.plis < plis:
            prevision = self.prevoir(self.rang)
            if not prevision:
                self.issue = "perdue" if all(self.tas) else "victoire"
            elif fin := self._fin_du_pli(self.rang):
                self._noter(self.justes, fin, prevision)
                self._guetter_la_boucle()
            elif fini or len(self.cliches) > self.rang + self._patience:
                self._comprendre(prevision)
            else:
                return

    def _commencer(self, fini: bool) -> None:
        rangs = fins_de_donne(self.cliches)[::-1]
        if rangs and (fini or len(self.cliches) > rangs[0] + 200):
            # Le gagnant peut enfiler avant de défiler : cette carte n'est pas de la donne.
            rangs.sort(
                key=lambda r: (not self._fin_du_pli(r), len({*map(len, self.cliches[r].tas)}))
            )
            self.partir_de(rangs[0], self.cliches[rangs[0]].tas)

    def partir_de(self, rang: int, donne: DeuxTas) -> None:
        self.depart = self.rang = rang
        paquet = donne[0] + donne[1]
        effectifs = Counter(self.forces[carte] for carte in paquet)
        self.jokers = {c for c in paquet if effectifs[self.forces[c]] <= 2 and len(paquet) == 54}

    def _fin_du_pli(self, rang: int) -> int:
        """Le premier cliché qui montre ce que les règles font de ce pli ; 0 s'il n'y en a pas."""
        prevision = self.prevoir(rang)
        if not prevision or prevision.penurie:
            return 0
        avant, (poses, gagnant, _penurie) = self.cliches[rang].tas, prevision
        cle = 1 - gagnant, avant[1 - gagnant][poses:], len(avant[gagnant]) + poses
        rangs = self._rangs.get(cle, [])
        for fin in rangs[bisect(rangs, rang) :]:
            if fin > rang + self._patience:
                break
            if est_ramasse(avant, self.cliches[fin].tas, poses, gagnant):
                return fin
        return 0

    def _noter(self, plis: list[PliSuivi], fin: int, prevision: Prevision) -> None:
        self.plis += 1
        plis.append(PliSuivi(self.plis, self.rang, fin, self.tas, self.cliches[fin].tas, prevision))
        self.rang = fin

    def _guetter_la_boucle(self) -> None:
        """Sans tirage au sort entre-temps, une position qui revient reviendra toujours."""
        if self._tire_au_sort(self.justes[-1].debut, self.rang):
            self._positions.clear()
        position = tuple(map(self.forces.__getitem__, self.tas[0] + self.tas[1])), len(self.tas[0])
        self.periode = self.plis - self._positions.get(position, self.plis)
        self._positions[position] = self.plis

    def _tire_au_sort(self, debut: int, fin: int) -> bool:
        return any(s.tire_au_sort for c in self.cliches[debut + 1 : fin + 1] for s in c.sites)

    def _est_battu(self, debut: int, fin: int) -> bool:
        """Un tirage au sort a-t-il changé l'ordre d'un tas, sans en changer les cartes ?"""
        return any(
            un != autre and sorted(un) == sorted(autre)
            for rang in range(debut, fin)
            if self._tire_au_sort(rang, rang + 1)
            for un, autre in zip(self.cliches[rang].tas, self.cliches[rang + 1].tas)
        )

    def _comprendre(self, prevision: Prevision) -> None:
        """Le résultat attendu ne vient pas : où le jeu reprend-il, et qu'a-t-on fait d'ici là ?"""
        avant, poses = self.tas, prevision.poses
        a_sec = prevision.penurie or (poses > 1 and min(map(len, avant)) <= poses + _MARGE)
        # L'énoncé ne dit rien de la pénurie, ni des jokers : il suffit qu'aucune carte ne manque.
        libre = a_sec or not self.jokers.isdisjoint(avant[0][:poses] + avant[1][:poses])
        reprise, geste = self._reprise(), self._fin_du_geste(self.rang)
        if libre and (complet := self._premier_complet()):
            intacte = reprise and difference(avant, self.cliches[reprise].tas) == ([], [])
            reprise = min(reprise, complet) if intacte else complet
        apres = self.cliches[reprise].tas
        battu = sur_place = self._est_battu(self.rang, reprise or geste or len(self.cliches) - 1)
        mal_joue = not libre and 0 < geste < reprise and est_un_pli(avant, self.cliches[geste].tas)
        if mal_joue and not self._est_battu(self.rang, geste):
            battu = False
        elif reprise and difference(avant, apres) == ([], []):
            bouleverse = _sont_melanges(avant, apres)
            if not self.plis and bouleverse:  # la donne n'était pas finie
                return self.partir_de(reprise, apres)
            battu |= bouleverse and self._tire_au_sort(self.rang, reprise)
            if battu and not sur_place and len(apres[0]) == len(apres[1]) != len(avant[0]):
                self.issue = "penurie" if a_sec else "arret"  # une autre partie commence
                return None
            if libre or battu:
                self.remelanges += battu and not libre
                self.plis += libre
                self.rang = reprise
                return None
        melanges = [
            rang
            for rang in range(self.rang + 1, geste + 1)
            if list(map(sorted, self.cliches[rang].tas)) == list(map(sorted, avant))
            and self._tire_au_sort(self.rang, rang)
        ]
        if melanges:
            self.remelanges += bool(self.plis)
            self.rang = melanges[-1]
            self.depart = self.depart if self.plis else self.rang
        elif battu and not reprise:
            self.issue = "penurie" if a_sec else "perdue"
        elif reprise and (libre or not 0 < geste < reprise or _un_seul_pli(avant, apres, poses)):
            self._noter(self.ecarts, reprise, prevision)
        elif not libre and geste and (reprise or self._fin_du_geste(geste)):  # le jeu continue
            self._noter(self.ecarts, geste, prevision)
        else:
            dernier = len(avant[1 - prevision.gagnant]) == poses
            self.issue = "penurie" if a_sec else "victoire" if dernier else "arret"
        if len(self.ecarts) >= _ECARTS_MAX:
            self.issue = "perdue"
        return None

    def _reprise(self) -> int:
        """Le premier cliché à partir duquel les règles expliquent de nouveau le jeu."""
        for rang in range(self.rang + 1, min(self.rang + self._patience, len(self.cliches))):
            dessus = [self.forces[tas[0]] for tas in self.cliches[rang].tas if tas]
            if rang > self.rang + _PROCHES and len(set(dessus)) < 2:
                continue  # prévoir une bataille coûte cher
            if fin := self._fin_du_pli(rang):
                suite = self.prevoir(fin)
                if self._fin_du_pli(fin) or self._est_intact(fin, suite):
                    return rang
        return 0

    def _premier_complet(self) -> int:
        """Le premier cliché où toutes les cartes sont revenues, autrement réparties."""
        avant = self.tas
        for rang in range(self.rang + 1, min(self.rang + self._patience, len(self.cliches))):
            tas = self.cliches[rang].tas
            if len(tas[0]) - len(avant[0]) == len(avant[1]) - len(tas[1]) != 0:
                return rang if difference(avant, tas) == ([], []) else 0
        return 0

    def _est_intact(self, rang: int, suite: Prevision | None) -> bool:
        """Un pli que rien ne confirme ne doit pas être le début d'un ramassage plus long."""
        if suite and suite.poses == 1 and not suite.penurie:
            return False
        ensuite = self.cliches[rang + 1 : rang + 2]
        return not any(all(map(prolonge, self.cliches[rang].tas, c.tas)) for c in ensuite)

    def _fin_du_geste(self, debut: int) -> int:
        """Le programme a pris dans chaque tas, rendu des cartes, et s'apprête à en reprendre."""
        pris: set[int] = set()
        rendu = False
        for rang in range(debut, min(debut + self._patience, len(self.cliches) - 1)):
            couples = list(zip(self.cliches[rang].tas, self.cliches[rang + 1].tas))
            places = {place for place, couple in enumerate(couples) if not prolonge(*couple)}
            if places and len(pris) == 2 and rendu:
                return rang
            pris |= places
            rendu |= any(un != autre and len(autre) >= len(un) for un, autre in couples)
        return 0


def _sont_melanges(avant: DeuxTas, apres: DeuxTas) -> bool:
    """Les dernières cartes d'un tas, qu'un pli laisse en place, ne se suivent plus."""
    for un, autre in zip(avant, apres):
        fond = un[len(un) // 2 :]
        if len(fond) > 2 and all(autre[k : k + len(fond)] != fond for k in range(len(autre))):
            return True
    return False


def _un_seul_pli(avant: DeuxTas, apres: DeuxTas, poses: int) -> bool:
    retirees = list(map(prises, avant, apres))
    gagnants = sum(len(b) > len(a) - n for a, b, n in zip(avant, apres, retirees))
    return gagnants <= 1 and (poses > 1 or max(retirees) <= 1)
