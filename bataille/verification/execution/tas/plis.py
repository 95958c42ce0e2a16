"""Découper une partie en plis, jusqu'à sa fin ou à la première contradiction.

Un pli est juste si les tas qu'il doit laisser apparaissent : ce qui se passe entre-temps est libre.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from ....arbitre.causes import peut_venir_d_un_tas_vide
from ..mouvements import DeuxTas, PartieJouee, Tas
from .donne import defaut_de_la_donne, fins_de_donne
from .ecarts import comparer, decouper, difference, fin_du_pli, prevoir
from .faits import Faits
from .valeurs_des_cartes import Valeurs

_ATTENTE = 150  # les mouvements parmi lesquels on cherche la fin d'un pli


class Hypothese(NamedTuple):
    """Ce que l'arbitre suppose du programme."""

    valeurs: Valeurs
    cachees: int


class PliSuivi(NamedTuple):
    debut: int  # le rang de deux mouvements
    fin: int
    avant: DeuxTas
    poses: int  # 0 si l'énoncé ne dit pas comment le jouer : pénurie, joker, nouvelle donne
    gagnant: int = 0  # sa place, 0 ou 1


class Contradiction(NamedTuple):
    faits: Faits
    debut: int
    fin: int
    avant: DeuxTas
    apres: DeuxTas
    numero: int = 0  # celui du pli
    ecrit: int = 0  # pour un affichage faux, où il est à l'écran
    texte: str = ""


class PartieSuivie:
    """`issue` vaut "victoire", "penurie", "arret" (avant la fin), ou rien s'il n'y a pas de fin."""

    def __init__(self, partie: PartieJouee, regle: Hypothese, depart: int | None = None) -> None:
        """`depart` est le rang de la donne, s'il est connu."""
        self.partie, self.regle = partie, regle
        self.positions = [mouvement.tas for mouvement in partie.mouvements]
        self.plis: list[PliSuivi] = []
        self.contradiction: Contradiction | None = None
        self.issue, self.battages = "", 0
        departs = fins_de_donne(self.positions) if depart is None else [depart]
        self.depart = next((rang for rang in departs if self._jouer(rang)), [*departs, 0][0])
        self.rang = self.depart  # le dernier mouvement expliqué
        self.donne = self.positions[self.depart]
        self._jeu = sorted(sum(self.donne, ()))
        self.est_bien_donnee = bool(departs) and (depart is not None or self._est_une_donne())
        if not departs:
            self._conclure_sans_donne()
        elif not self.est_bien_donnee:
            self._contredire(Faits(donne_fausse=True), 0, self.depart, self.donne)
        else:
            self._suivre()

    @property
    def batailles(self) -> int:
        return sum(pli.poses > 1 for pli in self.plis)

    @property
    def verifies(self) -> int:
        return sum(pli.poses > 0 for pli in self.plis)

    def _est_une_donne(self) -> bool:
        """Vrai si elle est juste, ou incomplète à cause de l'arbitre, peut-être."""
        defaut, _doubles = defaut_de_la_donne(self.donne, self.regle.valeurs)
        excuse = self.partie.devinee or not self.regle.valeurs.sure
        return not defaut or (defaut == "incomplete" and excuse)

    def _conclure_sans_donne(self) -> None:
        self.rang = len(self.positions) - 1
        if self.partie.fin.genre in ("plantage", "boucle"):
            self._contredire(
                self._faits_de_la_fin(Faits())._replace(sur_le_vide=False), 0, self.rang
            )

    def _suivre(self) -> None:
        while not (self.issue or self.contradiction):
            if not all(self.positions[self.rang]):
                self.issue = "victoire"
            elif pli := self._jouer(self.rang):
                self.battages += bool(self.plis) and pli.avant != self.positions[self.rang]
                self.plis.append(pli)
                self.rang = pli.fin
            else:
                avant, depuis = self._apres_les_battages()
                if self._est_libre(avant):
                    self._reprendre(avant)
                elif not self._expliquer(avant, depuis):
                    break
        if not self.contradiction and self.partie.fin.genre in ("plantage", "boucle"):
            self._contredire(self._faits_de_la_fin(Faits()), self.rang, len(self.positions) - 1)

    def _jouer(self, debut: int) -> PliSuivi | None:
        """Le pli qui commence à ce rang, s'il est juste."""
        etape: tuple[DeuxTas, int] | None = self.positions[debut], debut
        while etape:
            avant, depuis = etape
            poses, gagnant = prevoir(avant, *self.regle)
            if gagnant is not None and (fin := self._chercher(avant, poses, gagnant, depuis)):
                return PliSuivi(debut, fin, avant, poses, gagnant)
            etape = self._battage(avant, depuis)
        return None

    def _chercher(self, avant: DeuxTas, poses: int, gagnant: int, depuis: int) -> int:
        """Le rang où le gagnant a toutes les cartes posées sous son tas ; sinon, 0."""
        reste, perdant = avant[gagnant][poses:], avant[1 - gagnant][poses:]
        tapis, fin = sorted(avant[0][:poses] + avant[1][:poses]), 0
        for rang in range(depuis + 1, min(depuis + _ATTENTE + 4 * poses, len(self.positions))):
            tas = self.positions[rang]
            if tas[1 - gagnant] == perdant:
                if (
                    tas[gagnant][: len(reste)] == reste
                    and sorted(tas[gagnant][len(reste) :]) == tapis
                ):
                    fin = rang
                    if reste:  # sans reste, sa propre carte peut encore passer dessous
                        break
            elif fin:
                break
        return fin

    def _battage(self, avant: DeuxTas, depuis: int) -> tuple[DeuxTas, int] | None:
        """Si le hasard réordonne bientôt un tas : les tas tels qu'ils seront joués, et le rang."""
        restes: list[list[Tas]] = [[], []]
        battu = [False, False]
        for rang in range(depuis + 1, min(depuis + _ATTENTE, len(self.positions))):
            anciens, nouveaux = self.positions[rang - 1], self.positions[rang]
            for k in (k for k in (0, 1) if anciens[k] != nouveaux[k]):
                if len(anciens[k]) != len(nouveaux[k]):
                    restes[1 - k], battu[1 - k] = [], False
                if anciens[k] == avant[k][len(avant[k]) - len(anciens[k]) :]:
                    restes[k].append(anciens[k])
                battu[k] |= self.partie.mouvements[rang].battu
                if battu[k] and any(
                    len(r) == len(nouveaux[k]) > 1 and sorted(r) == sorted(nouveaux[k])
                    for r in restes[k]
                ):
                    refaits = [_remplacer_la_fin(un, neuf) for un, neuf in zip(avant, nouveaux)]
                    return (refaits[0], refaits[1]), rang
        return None

    def _apres_les_battages(self) -> tuple[DeuxTas, int]:
        """Les tas d'un pli qui n'est pas juste, une fois faits les battages qui le précèdent."""
        avant, depuis = self.positions[self.rang], self.rang
        while (etape := self._battage(avant, depuis)) and etape[1] <= fin_du_pli(
            self.positions, avant, depuis
        ):
            if any(a != b and b == a[1:] + a[:1] and len(a) > 4 for a, b in zip(avant, etape[0])):
                break  # il a seulement repris sa carte
            avant, depuis = etape
        return avant, depuis

    def _est_libre(self, tas: DeuxTas) -> bool:
        """Vrai si l'énoncé ne dit pas comment jouer ce pli : joker, ou bataille en fin de tas."""
        valeurs = self.regle.valeurs
        poses, _gagnant = prevoir(tas, *self.regle)
        # Bien des programmes renoncent à la bataille une ou deux cartes trop tôt.
        if poses > 1 and min(map(len, tas)) <= poses + 1:
            return True
        effectifs = Counter(map(valeurs.__getitem__, self._jeu))
        posees = tas[0][:poses] + tas[1][:poses]
        return (
            len(self._jeu) > 32
            and any(effectifs[valeurs[carte]] <= 2 for carte in posees)
            and (max(effectifs.values()) == 4)
        )

    def _reprendre(self, avant: DeuxTas) -> None:
        """Un pli libre peut finir la partie ; si elle continue, aucune carte ne doit manquer."""
        rangs = range(self.rang + 1, min(self.rang + 3 * _ATTENTE, len(self.positions)))
        entiers = [r for r in rangs if sorted(sum(self.positions[r], ())) == self._jeu]
        entiers = [
            r for r in entiers if self.positions[r] not in (avant, self.positions[self.rang])
        ]
        reprise = next((r for r in entiers if self._peut_reprendre(r)), None)
        for rang in range(rangs.start, reprise or rangs.stop):
            pli = rang not in entiers and all(self.positions[rang]) and self._jouer(rang)
            if pli and (reprise is None or self._jouer(pli.fin)):
                if entiers and entiers[0] < rang:
                    reprise = entiers[0]
                    break
                fin = max(rang, fin_du_pli(self.positions, avant, self.rang))
                faits = comparer(self.positions, avant, self.rang, fin, *self.regle)
                return self._contredire(_sans_les_poses(faits), self.rang, fin, avant)
        derniers = self.positions[-1]
        doubles = rangs.stop == len(self.positions) and any(
            Counter(tas) - Counter(self._jeu) for tas in derniers
        )
        if reprise is None and entiers and (doubles or rangs.stop < len(self.positions)):
            reprise = entiers[-1]
        if reprise is not None:
            self.plis.append(PliSuivi(self.rang, reprise, avant, 0))
            self.rang = reprise
        elif doubles and self.partie.fin.genre == "normale":
            faits = comparer(self.positions, avant, self.rang, rangs.stop - 1, *self.regle)
            self._contredire(_sans_les_poses(faits), self.rang, rangs.stop - 1, avant)
        else:
            self.issue = "penurie"
        return None

    def _peut_reprendre(self, rang: int) -> bool:
        tas = self.positions[rang]
        return not all(tas) or bool(self._jouer(rang)) or self._est_libre(tas)

    def _expliquer(self, avant: DeuxTas, depuis: int) -> bool:
        """Conclut sur un pli qui n'aboutit pas ; False si c'est l'exécution qui s'interrompt."""
        if donne := self._nouvelle_donne(avant, depuis):
            self.plis.append(PliSuivi(self.rang, donne, avant, 0))
            self.rang = donne
            return True
        if self._continue_de_ramasser():
            pli = self.plis.pop()
            avant, depuis, self.rang = pli.avant, pli.debut, pli.debut
        fin, genre = fin_du_pli(self.positions, avant, depuis), self.partie.fin.genre
        faits = comparer(self.positions, avant, depuis, fin, *self.regle)
        if fin == len(self.positions) - 1 and not (faits.intrus or faits.anciennes):
            if genre in ("plantage", "boucle"):
                faits = self._faits_de_la_fin(faits)
            elif genre != "normale":
                return False
            elif self._finir(avant, faits):
                return True
            elif faits.jamais_ramasse and faits.jouees > faits.dues + 2:
                faits = faits._replace(fin=genre)
        self._contredire(faits, depuis, fin, avant)
        return True

    def _finir(self, avant: DeuxTas, faits: Faits) -> bool:
        """Vrai si le programme s'arrête pendant ce pli, sans y avoir rien fait de faux."""
        fin, (poses, gagnant) = len(self.positions) - 1, prevoir(avant, *self.regle)
        if gagnant is not None and len(avant[1 - gagnant]) == poses and not faits.en_trop:
            perdant = self.positions[fin][1 - gagnant]
            if not perdant or fin == self.rang:  # le dernier pli peut rester sur le tapis
                self.plis.append(PliSuivi(self.rang, fin, avant, poses, gagnant))
                self.issue, self.rang = "victoire", fin
        if not self.issue and faits.jamais_ramasse and faits.jouees <= poses:
            self.issue = "arret"
        return bool(self.issue)

    def _continue_de_ramasser(self) -> bool:
        """Vrai si le dernier gagnant reçoit encore des cartes : son pli n'était pas fini."""
        if not self.plis or self.rang + 1 == len(self.positions):
            return False
        avant, apres = self.positions[self.rang : self.rang + 2]
        perdues, recues = difference(avant, apres)
        place = self.plis[-1].gagnant
        poses, _gagnant = prevoir(avant, *self.regle)  # le suivant peut enfiler avant de défiler
        suivantes = {*avant[0][:poses], *avant[1][:poses]}
        grandit = len(apres[place]) > len(avant[place])
        return grandit and not perdues and not suivantes.issuperset(recues)

    def _nouvelle_donne(self, avant: DeuxTas, debut: int) -> int:
        """Si ce pli remplace un tas d'un coup, le rang où une autre partie commence ; sinon, 0."""
        pli = self.positions[debut : fin_du_pli(self.positions, avant, debut) + 2]
        gestes = (geste for un, suivant in zip(pli, pli[1:]) for geste in zip(un, suivant))
        if any(decouper(a, b)[0] == len(a) > 6 for a, b in gestes):
            for rang, (gauche, droite) in enumerate(self.positions[debut:][:_ATTENTE], debut):
                entiere = len(gauche) == len(droite) and sorted(gauche + droite) == self._jeu
                autre = sum((Counter(gauche) - Counter(avant[0])).values()) > 2
                if entiere and autre:
                    return rang
        return 0

    def _faits_de_la_fin(self, faits: Faits) -> Faits:
        genre, _appels, erreur, _raison = self.partie.fin
        if not erreur:
            return faits._replace(fin=genre)
        vide = not all(self.positions[-1]) or self.issue == "penurie"
        vide = vide and peut_venir_d_un_tas_vide(erreur.exception, erreur.message)
        return faits._replace(fin=genre, exception=erreur.exception, sur_le_vide=vide)

    def _contredire(self, faits: Faits, debut: int, fin: int, avant: DeuxTas | None = None) -> None:
        avant = avant or self.positions[debut]
        numero = len(self.plis) + 1
        self.contradiction = Contradiction(faits, debut, fin, avant, self.positions[fin], numero)


def _remplacer_la_fin(tas: Tas, fin: Tas) -> Tas:
    """Ce tas avec sa fin dans ce nouvel ordre, si ce sont bien les mêmes cartes."""
    debut = tas[: len(tas) - len(fin)]
    return debut + fin if sorted(debut + fin) == sorted(tas) else tas


def _sans_les_poses(faits: Faits) -> Faits:
    """D'un pli libre, on ne retient que les cartes perdues ou en trop."""
    return Faits(intrus=faits.intrus, en_trop=faits.en_trop, perdues=faits.perdues)


def choisir_la_regle(parties: Sequence[PartieJouee], possibles: Sequence[Valeurs]) -> Hypothese:
    """La lecture des cartes, et le nombre de cartes cachées, qui expliquent le plus de plis.

    Celle de l'énoncé l'emporte, sauf si une autre en explique bien davantage, batailles comprises.
    """
    meilleure, record = Hypothese(possibles[0], 1), -1.0
    for regle in (Hypothese(v, cachees) for cachees in (1, 0, *range(2, 11)) for v in possibles):
        suivis = [PartieSuivie(partie, regle) for partie in parties]
        plis, batailles = sum(s.verifies for s in suivis), sum(s.batailles for s in suivis)
        # Sans carte cachée, deux plis de suite ont une fois sur deux l'air d'une bataille.
        hasard = 3 * sum(bool(s.contradiction) for s in suivis) * (regle.cachees == 0)
        if plis > 1.3 * record and (regle.cachees == 1 or batailles >= max(3, hasard)):
            meilleure, record = regle, plis
            if batailles and all(not s.contradiction or s.contradiction.faits.fin for s in suivis):
                break
    return meilleure
