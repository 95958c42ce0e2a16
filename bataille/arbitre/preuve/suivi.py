"""Suivre une partie dont on voit les tas : le moteur joue chaque pli, et l'on attend son résultat.

Seul compte l'état des tas entre deux plis. Entre-temps, le programme fait ce qu'il veut : il peut
regarder avant de défiler, ou vider une file pour la compter.
"""

from __future__ import annotations

from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Mapping
from math import inf

from ..cliches import Cliche, DeuxTas, Tas
from .plis import (
    PliSuivi,
    Prevision,
    difference,
    est_ramasse,
    est_un_pli,
    fins_de_donne,
    prevoir,
    prises,
    prolonge,
    sont_melanges,
    un_seul_pli,
)

PATIENCE = 2000
_PROCHES = 100  # en clichés
_SOSIES = 20  # les clichés qui ont les bonnes tailles : un jeu qui piétine en a des milliers
_MARGE = 2  # beaucoup déclarent la pénurie une ou deux cartes trop tôt
_ECARTS_MAX = 6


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
    def duels_faux(self) -> list[PliSuivi]:
        """Hors bataille, et pas juste après une : on ignore peut-être encore ses cartes cachées."""
        batailles = {pli.numero for pli in self.justes + self.ecarts if pli.prevision.poses > 1}
        return [pli for pli in self.ecarts if batailles.isdisjoint((pli.numero, pli.numero - 1))]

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
        suivant = bisect(rangs, rang)
        for fin in rangs[suivant : suivant + _SOSIES]:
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
        bataille = poses > 1 or prevision.penurie
        # Un tas minuscule peut aussi avoir l'air ramassé un geste trop tôt : même indulgence.
        a_sec = prevision.penurie or min(map(len, avant)) <= max(poses, self.cachees) + _MARGE
        issue = "arret" if not a_sec else "penurie" if bataille else "victoire"
        if (
            not bataille and len(avant[1 - prevision.gagnant]) == 1
        ):  # inutile de ramasser le dernier pli
            self.issue = "victoire"
            return
        # L'énoncé ne dit rien de la pénurie, ni des jokers : il suffit qu'aucune carte ne manque.
        libre = a_sec or not self.jokers.isdisjoint(avant[0][:poses] + avant[1][:poses])
        reprise, geste = self._reprise(poses, libre), self._fin_du_geste(self.rang)
        if not self.plis and not self._on_joue(geste):  # la donne n'était pas finie
            self.issue = "" if reprise else issue
            self.partir_de(reprise or self.rang, self.cliches[reprise or self.rang].tas)
            return
        if self._excuser(reprise, geste, libre, issue):
            return
        apres = self.cliches[reprise].tas
        if poses > 2 and apres == (avant[0][poses - 1 :], avant[1][poses - 1 :]):
            reprise = self._fin_du_pli(reprise)  # ce « pli » n'est que la fin de la bataille
        if reprise and (libre or not 0 < geste < reprise or un_seul_pli(avant, apres, poses)):
            self._noter(self.ecarts, reprise, prevision)
        elif not libre and geste and (reprise or self._fin_du_geste(geste)):  # le jeu continue
            self._noter(self.ecarts, geste, prevision)
        else:
            self.issue = issue
        if len(self.ecarts) >= _ECARTS_MAX:
            self.issue = "perdue"

    def _on_joue(self, geste: int) -> bool:
        """Chaque tas perd-il bientôt ses cartes du dessus, sans que les autres bougent ?"""
        suite = [cliche.tas for cliche in self.cliches[self.rang + 1 : self.rang + _PROCHES]]
        for tas in suite:
            if all(0 < prises(un, autre) < len(un) - 1 for un, autre in zip(self.tas, tas)):
                return True
        return bool(geste) and est_un_pli(self.tas, self.cliches[geste].tas)

    def _excuser(self, reprise: int, geste: int, libre: bool, issue: str) -> bool:
        """Passe ce qui n'est pas une faute : un pli libre, des tas battus, une autre donne."""
        avant, apres = self.tas, self.cliches[reprise].tas
        un_pli = not libre and geste and est_un_pli(avant, self.cliches[geste].tas)
        if un_pli and geste < reprise and not self._est_battu(self.rang, geste):
            return False
        battu = self._est_battu(self.rang, reprise or geste or len(self.cliches) - 1)
        if reprise and difference(avant, apres) == ([], []):
            refaits = sont_melanges(avant, apres)
            if refaits and not self.plis:  # la donne n'était pas finie
                self.partir_de(reprise, apres)
                return True
            refaits = refaits and self._tire_au_sort(self.rang, reprise)
            if refaits and not battu and len(apres[0]) == len(apres[1]) != len(avant[0]):
                self.issue = issue  # une autre partie commence
                return True
            if not (battu or refaits) and (avant[0] == apres[0] or avant[1] == apres[1]):
                self.rang = reprise  # personne n'a joué : le pli d'avant se terminait
                return True
            if libre or battu or refaits:
                self.remelanges += not libre
                self.plis, self.rang = self.plis + libre, reprise
                return True
        for rang in range(geste, self.rang, -1):
            memes = list(map(sorted, self.cliches[rang].tas)) == list(map(sorted, avant))
            if memes and self._tire_au_sort(self.rang, rang):
                self.remelanges += bool(self.plis)
                self.depart, self.rang = self.depart if self.plis else rang, rang
                return True
        if battu and not reprise:
            self.issue = issue if libre else "perdue"
        return bool(self.issue)

    def _reprise(self, poses: int, libre: bool) -> int:
        """Le premier cliché à partir duquel les règles expliquent de nouveau le jeu."""
        complet = self._premier_complet() if libre else 0
        essayes = set()
        for rang in range(
            self.rang + 1, complet or min(self.rang + self._patience, len(self.cliches))
        ):
            tas = self.cliches[rang].tas
            if tas in essayes:
                continue
            essayes.add(tas)
            if rang > self.rang + _PROCHES and len({self.forces[un[0]] for un in tas if un}) < 2:
                continue  # prévoir une bataille coûte cher
            if fin := self._fin_du_pli(rang):
                perdues, en_trop = difference(self.tas, tas)
                if not (perdues or en_trop) and libre:
                    return rang
                ensuite = self.cliches[rang + 1].tas
                if perdues and difference(self.tas, ensuite) == ([], []):
                    continue  # elles n'étaient qu'en route
                if not complet and self._fin_du_pli(fin):
                    return rang
                if not libre and len(perdues) <= 2 * poses + 4 and self._est_intact(fin):
                    return rang
        return complet

    def _premier_complet(self) -> int:
        """Le premier cliché où toutes les cartes sont revenues, autrement réparties."""
        avant = self.tas
        for rang in range(self.rang + 1, min(self.rang + self._patience, len(self.cliches))):
            tas = self.cliches[rang].tas
            if len(tas[0]) - len(avant[0]) == len(avant[1]) - len(tas[1]) != 0:
                return rang if difference(avant, tas) == ([], []) else 0
        return 0

    def _est_intact(self, rang: int) -> bool:
        """Un pli que rien ne confirme ne doit pas être le début d'un ramassage plus long."""
        suite = self.prevoir(rang)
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
