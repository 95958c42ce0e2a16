"""Les plis que l'énoncé ne dit pas comment jouer : pénurie, joker, nouvelle donne.

On y joint ceux qui posent une carte de valeur inconnue.
Tout y est permis, sauf de continuer avec des cartes perdues ou en trop.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import Literal, NamedTuple

from ..mouvements import DeuxTas, PartieJouee
from .donne import COULEURS, JOKERS
from .ecarts import MOUVEMENTS_PAR_PLI, cartes_prises, gestes, prevoir, reunir, tapis
from .plis_faux import fin_du_pli
from .plis_justes import Hypothese, pli_juste

# Une borne sur le coût, plus large : on peut y ramasser, battre et redonner tout le jeu.
_MOUVEMENTS_PAR_PLI_LIBRE = 3 * MOUVEMENTS_PAR_PLI
_JEU_SANS_JOKER = 32  # jusque-là, une valeur rare n'est pas prise pour un joker
# Bien des programmes renoncent à la bataille une ou deux cartes trop tôt : elle est libre aussi
# quand elle ne laisse qu'une carte à un joueur, ou aucune.
_CARTES_DE_MARGE = 1
_TAS_JOUE_D_UN_COUP = 6  # un tas si petit peut avoir été posé en entier, et non redonné
# Un tas qui n'a pas plus de cartes nouvelles a joué un pli, et n'a pas été redonné (voir
# la_plus_faible_gagne.py, dans le corpus des tests).
_CARTES_GAGNEES = 2
# Sans les valeurs. Des cartes manquent pour de bon si l'on ramasse encore tant de fois sans elles ;
# et des suites où l'on tarde davantage à ramasser ne sont peut-être pas les tas entiers.
_RAMASSAGES_PROBANTS = 3
_MOUVEMENTS_AVANT_DE_RAMASSER = 30


class FinDePliLibre(NamedTuple):
    # La partie continue avec toutes ses cartes, ou sans elles, ou s'arrête là, ou l'on ne sait.
    genre: Literal["reprise", "faute", "penurie", "inconnue"]
    rang: int


class PlisLibres:
    """Ceux d'une partie qui a commencé par cette donne."""

    def __init__(
        self, partie: PartieJouee, positions: Sequence[DeuxTas], regle: Hypothese, donne: DeuxTas
    ) -> None:
        self._partie, self._positions, self._regle = partie, positions, regle
        self._jeu = sorted(reunir(donne))

    def est_libre(self, tas: DeuxTas) -> bool:
        """Vrai si le pli de ces tas pose un joker, ou est une bataille en fin de tas."""
        poses, _gagnant = prevoir(tas, self._regle.valeurs, self._regle.cachees)
        if poses > 1 and min(map(len, tas)) <= poses + _CARTES_DE_MARGE:
            return True
        return self._pose_une_inconnue(tas) or self._contient_un_joker(tapis(tas, poses))

    def _pose_une_inconnue(self, tas: DeuxTas) -> bool:
        poses, _gagnant = prevoir(tas, self._regle.valeurs, self._regle.cachees)
        return any(self._regle.valeurs[carte] is None for carte in tapis(tas, poses))

    def _contient_un_joker(self, cartes: Sequence[int]) -> bool:
        """Un joker se reconnaît à sa valeur, plus rare que les autres dans le jeu."""
        if len(self._jeu) <= _JEU_SANS_JOKER:
            return False
        valeurs = self._regle.valeurs
        effectifs = Counter(valeurs[carte] for carte in self._jeu)
        if max(effectifs.values()) != COULEURS:
            return False
        return any(effectifs[valeurs[carte]] <= JOKERS for carte in cartes)

    def trouver_la_fin(self, avant: DeuxTas, debut: int) -> FinDePliLibre:
        """Où et comment finit le pli libre qui commence à ce rang."""
        limite = min(debut + _MOUVEMENTS_PAR_PLI_LIBRE, len(self._positions))
        if self._pose_une_inconnue(avant):
            return self._fin_sans_les_valeurs(avant, debut, limite)
        complets = self._rangs_complets(avant, debut, limite)
        reprise = next(filter(self._peut_reprendre, complets), None)
        rangs = range(debut + 1, reprise or limite)
        confirmer = bool(reprise) or self._partie.fin.genre != "normale"
        incomplet = self._pli_joue_sans_tout_le_jeu(rangs, complets, confirmer)
        if incomplet:
            if complets and complets[0] < incomplet:  # la faute est d'un pli suivant
                return FinDePliLibre("reprise", complets[0])
            return FinDePliLibre("faute", self._fin_de_la_faute(avant, debut, incomplet))
        if reprise:
            return FinDePliLibre("reprise", reprise)
        return self._fin_sans_pli_juste(complets, limite)

    def _fin_de_la_faute(self, avant: DeuxTas, debut: int, incomplet: int) -> int:
        """Ce rang, d'où part un pli juste ; sauf si ce « pli » n'est que la fin de la bataille."""
        poses, _gagnant = prevoir(avant, self._regle.valeurs, self._regle.cachees)
        if max(map(cartes_prises, avant, self._positions[incomplet])) != poses - 1:
            return incomplet
        return max(incomplet, fin_du_pli(self._positions, avant, debut))

    def _fin_sans_les_valeurs(self, avant: DeuxTas, debut: int, limite: int) -> FinDePliLibre:
        """Le pli est fini dès que les tas ont de nouveau toutes les cartes."""
        for rang in range(debut + 1, limite):
            if self._a_tout_le_jeu(self._positions[rang]):
                return FinDePliLibre("reprise", rang)
        fin = suivant = fin_du_pli(self._positions, avant, debut)
        for _ramassage in range(_RAMASSAGES_PROBANTS):
            suivant = fin_du_pli(self._positions, self._positions[suivant], suivant)
        if suivant < len(self._positions) - 1 and fin - debut <= _MOUVEMENTS_AVANT_DE_RAMASSER:
            return FinDePliLibre("faute", fin)
        return FinDePliLibre("inconnue" if all(self._positions[-1]) else "penurie", limite - 1)

    def _rangs_complets(self, avant: DeuxTas, debut: int, limite: int) -> list[int]:
        """Ceux où les tas ont changé, et ont de nouveau toutes les cartes."""
        inchanges = (avant, self._positions[debut])
        return [
            rang
            for rang in range(debut + 1, limite)
            if self._a_tout_le_jeu(self._positions[rang]) and self._positions[rang] not in inchanges
        ]

    def _a_tout_le_jeu(self, tas: DeuxTas) -> bool:
        cartes = reunir(tas)
        return len(cartes) == len(self._jeu) and sorted(cartes) == self._jeu

    def _peut_reprendre(self, rang: int) -> bool:
        """Vrai si la partie y est finie, ou si le pli qui y commence n'est pas faux."""
        tas = self._positions[rang]
        if not all(tas) or pli_juste(self._partie.mouvements, self._regle, rang):
            return True
        return self.est_libre(tas)

    def _pli_joue_sans_tout_le_jeu(
        self, rangs: range, complets: Sequence[int], confirmer: bool
    ) -> int | None:
        """Le premier rang d'où part un pli juste, alors que le compte des cartes n'y est pas.

        Avec `confirmer`, il en faut deux de suite : la fin d'une bataille peut ressembler à un pli.
        """
        mouvements = self._partie.mouvements
        for rang in rangs:
            if rang in complets or not all(self._positions[rang]):
                continue
            pli = pli_juste(mouvements, self._regle, rang)
            if pli and (not confirmer or pli_juste(mouvements, self._regle, pli.fin)):
                return rang
        return None

    def _fin_sans_pli_juste(self, complets: Sequence[int], limite: int) -> FinDePliLibre:
        """C'est une pénurie qui finit la partie, sauf si l'on joue encore ou avec des doubles."""
        joue_encore = limite < len(self._positions)
        jeu = Counter(self._jeu)
        a_des_doubles = not joue_encore and any(Counter(tas) - jeu for tas in self._positions[-1])
        if complets and (joue_encore or a_des_doubles):  # la faute est d'un pli suivant
            return FinDePliLibre("reprise", complets[-1])
        if a_des_doubles and self._partie.fin.genre == "normale":
            return FinDePliLibre("faute", limite - 1)
        return FinDePliLibre("penurie", limite - 1)

    def nouvelle_donne(self, avant: DeuxTas, debut: int) -> int | None:
        """Si ce pli remplace un tas d'un coup, le rang où une autre partie commence."""
        if not self._remplace_un_tas(avant, debut):
            return None
        for rang in range(debut, min(debut + MOUVEMENTS_PAR_PLI, len(self._positions))):
            gauche, droite = self._positions[rang]
            if len(gauche) == len(droite) and self._a_tout_le_jeu((gauche, droite)):
                recues = Counter(gauche) - Counter(avant[0])
                if sum(recues.values()) > _CARTES_GAGNEES:
                    return rang
        return None

    def _remplace_un_tas(self, avant: DeuxTas, debut: int) -> bool:
        """Vrai si un geste de ce pli, ou celui qui le suit, ne laisse rien d'un grand tas."""
        positions = self._positions
        fin = min(fin_du_pli(positions, avant, debut) + 1, len(positions) - 1)
        return any(
            len(ancien) > _TAS_JOUE_D_UN_COUP and cartes_prises(ancien, nouveau) == len(ancien)
            for rang in range(debut, fin)
            for ancien, nouveau in gestes(positions[rang], positions[rang + 1])
        )
