"""Découper une partie en plis, jusqu'à sa fin ou à la première contradiction.

Chaque pli est juste (`plis_justes.py`), libre (`plis_libres.py`) ou faux (`plis_faux.py`).
"""

from __future__ import annotations

from typing import NamedTuple

from ....arbitre.causes import peut_venir_d_un_tas_vide
from ..mouvements import TAS_MAX, DeuxTas, PartieJouee
from .battages import a_seulement_repris_sa_carte, battages
from .donne import defaut_de_la_donne, fins_de_donne
from .ecarts import MOUVEMENTS_PAR_PLI, difference, ont_gagne, prevoir, tapis
from .faits import Faits
from .plis_faux import POSES_D_UNE_BATAILLE, comparer, fin_du_pli
from .plis_justes import Hypothese, PliSuivi, pli_juste
from .plis_libres import PlisLibres

# Après une interruption, ce qu'il faut de mouvements pour qu'un pli ait sûrement eu le temps de
# finir : un tas parcouru ou battu, puis une bataille de tout le jeu.
_MOUVEMENTS_D_UN_PLI_FINI = MOUVEMENTS_PAR_PLI + 2 * 54

__all__ = ["Contradiction", "Hypothese", "PartieSuivie", "PliSuivi"]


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
        self.issue = ""
        self.battages = 0  # les plis joués avec un tas rebattu depuis la donne
        departs = fins_de_donne(self.positions) if depart is None else [depart]
        self.depart = self._choisir_le_depart(departs)
        self.rang = self.depart  # le dernier mouvement expliqué
        self.donne = self.positions[self.depart]
        self.est_bien_donnee = bool(departs) and (depart is not None or self._est_une_donne())
        self._dernier_rang = len(self.positions) - 1
        self._plante_ou_boucle = partie.fin.genre in ("plantage", "boucle")
        self._est_interrompue = not self._plante_ou_boucle and partie.fin.genre != "normale"
        self._libres = PlisLibres(partie, self.positions, regle, self.donne)
        if not departs:
            self._conclure_sans_donne()
        elif not self.est_bien_donnee:
            if not (self._est_interrompue and self.depart == self._dernier_rang):
                self._contredire(Faits(donne_fausse=True), 0, self.depart, self.donne)
        else:
            self._suivre()
            if self._plante_ou_boucle and not self.contradiction:
                self._contredire(self._avec_la_fin(Faits()), self.rang, self._dernier_rang)

    @property
    def batailles(self) -> int:
        return sum(pli.poses > 1 for pli in self.plis)

    @property
    def verifies(self) -> int:
        return sum(pli.poses > 0 for pli in self.plis)

    def _choisir_le_depart(self, departs: list[int]) -> int:
        """Le premier de ces rangs d'où part un pli juste ; à défaut, le premier."""
        for rang in departs:
            if pli_juste(self.partie.mouvements, self.regle, rang):
                return rang
        return departs[0] if departs else 0

    def _est_une_donne(self) -> bool:
        """Vrai si elle est juste, ou incomplète à cause du vérificateur, peut-être."""
        defaut, _doubles = defaut_de_la_donne(self.donne, self.regle.valeurs)
        if defaut == "incomplete":
            valeurs = self.regle.valeurs
            return self.partie.devinee or not valeurs.sure or bool(valeurs.inconnues(self.donne))
        return not defaut

    def _conclure_sans_donne(self) -> None:
        self.rang = self._dernier_rang
        if self._plante_ou_boucle:
            faits = self._avec_la_fin(Faits())._replace(sur_le_vide=False)
            self._contredire(faits, 0, self.rang)

    def _suivre(self) -> None:
        """Avance de pli en pli, jusqu'à une issue, une contradiction ou le dernier mouvement."""
        while not (self.issue or self.contradiction):
            tas = self.positions[self.rang]
            if not all(tas):
                self.issue = "victoire"
                return
            pli = pli_juste(self.partie.mouvements, self.regle, self.rang)
            if pli:
                if self.plis and pli.avant != tas:
                    self.battages += 1
                self._ajouter(pli)
                continue
            avant, depuis = self._apres_les_battages()
            if self._libres.est_libre(avant):
                if not self._suivre_un_pli_libre(avant):
                    return
                continue
            autre_donne = self._libres.nouvelle_donne(avant, depuis)
            if autre_donne is None:
                self._conclure_sur_un_pli_inacheve(avant, depuis)
                return
            self._ajouter(PliSuivi(self.rang, autre_donne, avant, poses=0))

    def _ajouter(self, pli: PliSuivi) -> None:
        self.plis.append(pli)
        self.rang = pli.fin

    def _apres_les_battages(self) -> tuple[DeuxTas, int]:
        """Les tas et le rang d'un pli qui n'est pas juste, après les battages qui le précèdent."""
        avant, depuis = self.positions[self.rang], self.rang
        for battage in battages(self.partie.mouvements, self.rang):
            fin = fin_du_pli(self.positions, avant, depuis)
            # Reprendre sa défausse pour la battre a l'air d'un ramassage, mais n'en est pas un.
            vient_apres = battage.rang > fin and any(ont_gagne(avant, self.positions[fin]))
            if vient_apres or a_seulement_repris_sa_carte(avant, battage):
                break
            avant, depuis = battage.tas, battage.rang
        return avant, depuis

    def _suivre_un_pli_libre(self, avant: DeuxTas) -> bool:
        """Faux si l'on ne peut rien dire de ce pli, ni donc des suivants."""
        fin = self._libres.trouver_la_fin(avant, self.rang)
        if fin.genre == "reprise":
            self._ajouter(PliSuivi(self.rang, fin.rang, avant, poses=0))
        elif fin.genre == "penurie":
            self.issue = "penurie"
        elif fin.genre == "inconnue" or not self._a_pu_finir(self.rang):
            return False
        else:  # on n'en retient que les cartes perdues ou en trop
            tous = self._comparer(avant, self.rang, fin.rang)
            faits = Faits(intrus=tous.intrus, en_trop=tous.en_trop, perdues=tous.perdues)
            self._contredire(faits, self.rang, fin.rang, avant)
        return True

    def _a_pu_finir(self, debut: int) -> bool:
        """Faux si l'exécution a été interrompue trop tôt pour que ce pli prouve quelque chose."""
        if not self._est_interrompue or debut + _MOUVEMENTS_D_UN_PLI_FINI <= self._dernier_rang:
            return True
        derniers = self.positions[-1]
        if max(map(len, derniers)) > TAS_MAX:  # aucun pli en cours ne les fait tant enfler
            return True
        # Si la partie tourne en rond, tout ce qui précède son dernier tour a déjà été joué.
        return self.partie.tourne and derniers in self.positions[debut + 1 : -1]

    def _conclure_sur_un_pli_inacheve(self, avant: DeuxTas, depuis: int) -> None:
        """Les tas prévus ne viennent pas : le pli est faux, ou l'exécution s'y arrête."""
        if not self._a_pu_finir(depuis):
            return
        if self._continue_de_ramasser():
            pli = self.plis.pop()
            avant, depuis, self.rang = pli.avant, pli.debut, pli.debut
        fin = fin_du_pli(self.positions, avant, depuis)
        faits = self._comparer(avant, depuis, fin)
        if fin != self._dernier_rang or faits.intrus or faits.anciennes:
            self._contredire(faits, depuis, fin, avant)
        elif self._plante_ou_boucle:
            self._contredire(self._avec_la_fin(faits), depuis, fin, avant)
        elif not self._est_interrompue:
            self._conclure_sur_le_dernier_pli(avant, depuis, faits)

    def _conclure_sur_le_dernier_pli(self, avant: DeuxTas, depuis: int, faits: Faits) -> None:
        """Le programme s'arrête de lui-même pendant ce pli, peut-être sans rien de faux."""
        fin = self._dernier_rang
        poses, gagnant = prevoir(avant, self.regle.valeurs, self.regle.cachees)
        if gagnant is not None and len(avant[1 - gagnant]) == poses and not faits.en_trop:
            # Le pli qui finit la partie peut rester sur le tapis, ou ne pas être joué.
            tas_du_perdant = self.positions[fin][1 - gagnant]
            if not tas_du_perdant or fin == self.rang:
                self._ajouter(PliSuivi(self.rang, fin, avant, poses, gagnant))
                self.issue = "victoire"
                return
        if faits.jamais_ramasse and faits.jouees <= poses:
            self.issue = "arret"
            return
        if faits.jamais_ramasse and faits.jouees > poses + POSES_D_UNE_BATAILLE:
            faits = faits._replace(fin="normale")  # il a posé des cartes jusqu'à s'arrêter
        self._contredire(faits, depuis, fin, avant)

    def _continue_de_ramasser(self) -> bool:
        """Vrai si le dernier gagnant reçoit encore des cartes : son pli n'était pas fini."""
        if not self.plis or self.rang == self._dernier_rang:
            return False
        avant, apres = self.positions[self.rang], self.positions[self.rang + 1]
        gagnant = self.plis[-1].gagnant
        perdues, recues = difference(avant, apres)
        if perdues or len(apres[gagnant]) <= len(avant[gagnant]):
            return False
        # Ces cartes peuvent être celles du pli suivant, s'il enfile avant de défiler.
        poses, _gagnant = prevoir(avant, self.regle.valeurs, self.regle.cachees)
        return not set(recues) <= set(tapis(avant, poses))

    def _comparer(self, avant: DeuxTas, debut: int, fin: int) -> Faits:
        return comparer(self.positions, avant, debut, fin, self.regle.valeurs, self.regle.cachees)

    def _avec_la_fin(self, faits: Faits) -> Faits:
        """Ces faits, et la façon dont le programme plante ou boucle."""
        genre, erreur = self.partie.fin.genre, self.partie.fin.erreur
        if not erreur:
            return faits._replace(fin=genre)
        a_court = not all(self.positions[-1]) or self.issue == "penurie"
        sur_le_vide = a_court and peut_venir_d_un_tas_vide(erreur.exception, erreur.message)
        return faits._replace(fin=genre, exception=erreur.exception, sur_le_vide=sur_le_vide)

    def _contredire(self, faits: Faits, debut: int, fin: int, avant: DeuxTas | None = None) -> None:
        avant = avant or self.positions[debut]
        apres = self._apres_l_egalite(debut, fin) if faits.egalites_perdues else self.positions[fin]
        self.contradiction = Contradiction(faits, debut, fin, avant, apres, len(self.plis) + 1)

    def _apres_l_egalite(self, debut: int, fin: int) -> DeuxTas:
        """Les tas juste après une égalité jetée, si le ramassage est celui du pli suivant."""
        gauche, droite = self.positions[debut]
        jetee = gauche[1:], droite[1:]
        plis = (pli_juste(self.partie.mouvements, self.regle, rang) for rang in range(debut, fin))
        un_pli_suit = any(pli and pli.poses == 1 and pli.fin == fin for pli in plis)
        return jetee if un_pli_suit and jetee in self.positions[debut:fin] else self.positions[fin]
