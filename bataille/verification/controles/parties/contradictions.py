"""La première contradiction de chaque partie entière, avec sa cause et son étape."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from ...causes import Cause, reconnaitre
from ...execution.mouvements import Tas
from ...execution.tas.ecarts import prevoir
from ...execution.tas.faits import Faits
from ...execution.tas.penuries import penuries_gagnees
from ...execution.tas.plis import Contradiction, PartieSuivie
from ...source.squelette import BATAILLE, DONNE, PARTIE, PLI

LIMITE_LARGE = 500  # en plis : la plupart des parties finissent avant
_LIMITE_MIN = 30  # en plis : qui s'arrête plus tôt n'a pas fixé une limite, il n'a pas fini
_PART_DE_LA_PLUS_LONGUE = 0.6  # une limite comptée en cartes posées donne des plis inégaux
_DUELS_PROBANTS = 10  # avec autant de paires bien départagées, les valeurs sont bien lues


class Contredite(NamedTuple):
    cause: Cause
    suivi: PartieSuivie
    contradiction: Contradiction

    @property
    def etape(self) -> int:
        faits, suivi = self.contradiction.faits, self.suivi
        if faits.donne_fausse or not all(suivi.donne):
            return DONNE
        if faits.affichage:
            return self._etape_de_l_affichage()
        if faits.cachees_fausses or faits.a_court or (faits.fin and suivi.issue == "penurie"):
            return BATAILLE
        if faits.dues and not (self.cause.cle == "recursion" or suivi.issue):
            return PLI if faits.dues == 1 else BATAILLE
        return PARTIE if faits.fin else self._etape_du_pli_libre()

    def _etape_du_pli_libre(self) -> int:
        regle = self.suivi.regle
        poses, _gagnant = prevoir(self.contradiction.avant, regle.valeurs, regle.cachees)
        return PLI if poses == 1 else BATAILLE

    def _etape_de_l_affichage(self) -> int:
        suivi, numero = self.suivi, self.contradiction.numero
        if numero >= len(suivi.plis) and self.contradiction.faits.affichage == "gagnant":
            return PARTIE
        poses = suivi.plis[numero - 1].poses if numero <= len(suivi.plis) else 0
        return PLI if poses == 1 else BATAILLE


class Exigences(NamedTuple):
    """Ce que l'on demande en plus, ou en moins, des règles de la bataille."""

    cachees: int | None
    du_sujet: bool = False  # son énoncé règle les pénuries
    fins_essayees: bool = False  # les fins rares l'ont déjà été : inutile de choisir des donnes
    ecran_essaye: bool = False  # de même pour tout ce qu'il affiche
    en_entier: bool = True  # sinon, le programme peut s'arrêter après quelques plis


def est_une_limite(suivi: PartieSuivie, suivis: Sequence[PartieSuivie]) -> bool:
    """Vrai si cette partie s'arrête à un nombre de plis qu'aucune autre ne dépasse vraiment."""
    plus_longue = max(len(autre.plis) for autre in suivis)
    return len(suivi.plis) >= max(_LIMITE_MIN, _PART_DE_LA_PLUS_LONGUE * plus_longue)


def contredire(suivis: Sequence[PartieSuivie], exigences: Exigences) -> list[Contredite]:
    """Celles de ces parties qui contredisent les règles."""
    trouvees = {}
    for suivi in suivis:
        if contradiction := _premiere(suivi, suivis, exigences):
            trouvees[suivi] = contradiction
    duels = _Duels(suivis, trouvees)
    contredites = []
    for suivi, contradiction in trouvees.items():
        faits = contradiction.faits._replace(
            memes_valeurs=duels.peu_de_valeurs(), selon_la_couleur=duels.selon_la_couleur()
        )
        cause = reconnaitre(faits)
        mal_lues = not suivi.regle.valeurs.sure and duels.sont_peut_etre_mal_lus()
        if not (mal_lues and cause.selon_les_valeurs):
            contredites.append(Contredite(cause, suivi, contradiction._replace(faits=faits)))
    return contredites


class _Duels:
    """Les paires de valeurs que le programme a bien départagées, et les autres."""

    def __init__(
        self, suivis: Sequence[PartieSuivie], trouvees: dict[PartieSuivie, Contradiction]
    ) -> None:
        self._justes = {
            _duel(suivi, pli.avant, pli.poses)
            for suivi in suivis
            for pli in suivi.plis
            if pli.poses
        }
        self._faux = set()
        self._egalites_tranchees = []
        for suivi, contradiction in trouvees.items():
            faits = contradiction.faits
            if faits.dues and not faits.fin:
                self._faux.add(_duel(suivi, contradiction.avant, faits.dues))
                if faits.jouees == 1 < faits.dues:
                    self._egalites_tranchees.append(contradiction)

    def _toujours_les_memes(self) -> bool:
        """Vrai si trois paires fausses sur quatre ne sont jamais justes."""
        return 4 * len(self._faux & self._justes) <= len(self._faux)

    def peu_de_valeurs(self) -> bool:
        """Vrai si, de plus, il y a trois fois plus de paires justes que de fausses."""
        return self._toujours_les_memes() and 3 * len(self._faux) <= len(self._justes)

    def selon_la_couleur(self) -> bool:
        """Vrai si les égalités profitent tantôt à un joueur, tantôt à l'autre."""
        egalites = self._egalites_tranchees
        return len({len(une.apres[0]) > len(une.avant[0]) for une in egalites}) > 1

    def sont_peut_etre_mal_lus(self) -> bool:
        """Des numéros toujours mal classés de la même façon le sont peut-être par nous."""
        bien_lus = bool(self._egalites_tranchees) and len(self._justes) > _DUELS_PROBANTS
        return self._toujours_les_memes() and not bien_lus


def _duel(suivi: PartieSuivie, tas: Sequence[Tas], poses: int) -> frozenset[int | None]:
    """Les valeurs des deux cartes qui décident."""
    return frozenset(suivi.regle.valeurs[un[poses - 1]] for un in tas if len(un) >= poses)


def _premiere(
    suivi: PartieSuivie, suivis: Sequence[PartieSuivie], exigences: Exigences
) -> Contradiction | None:
    if contradiction := _mauvaises_cachees(suivi, exigences.cachees):
        return contradiction
    if exigences.du_sujet and (gagnee := next(penuries_gagnees(suivi), None)):
        return gagnee
    if suivi.contradiction:
        return None if _est_excusee(suivi, suivi.contradiction) else suivi.contradiction
    if suivi.issue == "arret" and exigences.en_entier and not _est_voulu(suivi, suivis):
        avant, fin = suivi.positions[suivi.rang], len(suivi.positions) - 1
        debut = suivi.plis[-1].debut if suivi.plis else suivi.rang
        numero = len(suivi.plis) + 1
        return Contradiction(Faits(fin="normale"), debut, fin, avant, suivi.positions[-1], numero)
    return None


def _mauvaises_cachees(suivi: PartieSuivie, exigees: int | None) -> Contradiction | None:
    """Sa première bataille, s'il n'y pose pas les cartes exigées ou, à défaut, au moins une."""
    jouees = suivi.regle.cachees
    if jouees == exigees or (exigees is None and jouees > 0):
        return None
    for numero, pli in enumerate(suivi.plis, start=1):
        if pli.poses > 1:
            faits = Faits(jouees=pli.poses, cachees=jouees, cachees_fausses=True)
            apres = suivi.positions[pli.fin]
            return Contradiction(faits, pli.debut, pli.fin, pli.avant, apres, numero)
    return None


def _est_excusee(suivi: PartieSuivie, contradiction: Contradiction) -> bool:
    partie = suivi.partie
    if contradiction.faits.exception == "RecursionError" and partie.tourne:
        return True  # une partie récursive qui tourne en rond déborde toujours
    # L'énoncé d'origine ne dit pas comment finir quand les deux tas se vident au premier pli.
    return partie.fin.genre == "boucle" and suivi.issue == "penurie" and not suivi.plis


def _est_voulu(suivi: PartieSuivie, suivis: Sequence[PartieSuivie]) -> bool:
    """Vrai si cet arrêt avant la fin peut être un choix du programme, ou venir de nos réponses."""
    partie = suivi.partie
    return bool(partie.tourne or partie.devinee or partie.cellules) or est_une_limite(suivi, suivis)
