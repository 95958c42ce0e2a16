"""Faire jouer un programme : trouver ses tas, puis le suivre sur des donnes tirées ou choisies."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import partial
from time import process_time
from typing import Callable

from ..options import PARTIES_PAR_DEFAUT, Options
from ..source.programme import Programme
from .cartes import Catalogue
from .executeur import Executeur
from .incidents import noter_un_incident
from .inventaire import Histoires, Inventaire
from .mouvements import PartieJouee, Pas, Tas
from .observateur import ObservateurDesTas, Observation, Suite
from .pas_a_pas import PasAPas
from .sous_processus import Avancement
from .structures import Structure, essayer_les_structures
from .tas.donne import fins_de_donne
from .tas.donnes_choisies import donnes_choisies
from .tas.plis import Hypothese, PartieSuivie, choisir_la_regle
from .tas.reperage import a_une_autre_suite, jeu_en_vue, reperer
from .tas.valeurs_des_cartes import lectures
from .traceur import Observateur

_TENTATIVES, _PAIRES_ESSAYEES = 16, 4
_PARTIES_DE_REGLAGE = 4
_DEBUT, _APRES_UNE_FAUTE, _PATIENCE = 600, 2000, 6000  # en mouvements
_PAS_MAX, _DUREE_MAX = 6_000_000, 50  # pour 30 parties ; au-delà, un programme lent en joue moins


class Parties:
    def __init__(
        self, programme: Programme, options: Options, suivre: Avancement, ajout: str = ""
    ) -> None:
        self._options, self._jouees, self._debut = options, 0, process_time()
        self.executeur = Executeur(
            programme, options.reponses, lambda: suivre(self._jouees, options.parties), ajout
        )
        self._catalogue = Catalogue()
        self.structures: list[Structure] = []
        self.tas: Sequence[Sequence[Suite]] = ()
        self.jeu: Tas = ()  # celui que le programme a formé, même s'il ne l'a pas distribué
        self.a_pu_jouer = True  # faux s'il n'a jamais rien comparé
        self._observation_de: dict[tuple[int, str], Observation] = {}

    def essayer_les_structures(self, ensuite: Callable[[], object] = lambda: None) -> PartieJouee:
        """Le début d'une exécution, après lequel ses piles et ses files sont essayées seules."""

        def observer() -> Observateur:
            observateur = Observateur()
            observateur.pas_max = 1
            return observateur

        def essayer() -> None:
            self.structures = essayer_les_structures(self.executeur)
            ensuite()

        partie, _observateur = self.executeur.executer(self._options.graine, observer, essayer)
        self.executeur.code.plans.clear()
        return partie

    def chercher_les_tas(self) -> PartieJouee:
        """La dernière exécution tentée. Une réponse peut mener ailleurs qu'au jeu : on insiste."""
        repondeur, tas = self.executeur.repondeur, self._options.tas
        files = {
            s.nom: s.methodes
            for s in self.structures
            if s.est_juste and not (s.lisible or s.est_une_pile) and any(s.methodes[2:])
        }
        record: tuple[object, ...] = ()
        for tentative in range(_TENTATIVES):
            graine = self._options.graine + tentative
            essai, vu = self.executeur.executer(
                graine, partial(Inventaire, self._catalogue, files, tas, vite=not tentative)
            )
            a_pu_jouer = vu.comparaisons > 0 or essai.fin.genre == "coupee"
            possibles = reperer(vu.histoires, self._catalogue.traits, tas, a_pu_jouer)
            changements = sum(map(len, vu.histoires.values()))
            note = (essai.fin.genre != "question", bool(possibles), changements)
            if note > record:
                record, partie, refus = note, essai, repondeur.refus.copy()
                retenus, histoires = possibles[:_PAIRES_ESSAYEES], vu.histoires
                self.jeu = jeu_en_vue(vu.histoires, self._catalogue.traits)
                self.a_pu_jouer = a_pu_jouer
            if (possibles and essai.fin.genre == "coupee") or essai.fin.genre == "empechee":
                break
            a_joue = possibles and essai.fin.genre != "question" and changements > 150
            bloque = essai.fin.genre == "question"
            if a_joue or not ((not tentative and not bloque) or repondeur.changer(bloque)):
                break
        repondeur.refus = refus
        self._departager(retenus, histoires, partie.graine)
        return partie

    def _departager(
        self, possibles: Sequence[Sequence[Sequence[Suite]]], histoires: Histoires, graine: int
    ) -> None:
        """Retient les premiers tas, sauf si d'autres jouent des plis là où ils n'en jouent pas."""
        record = -1
        a_l_envers = [[[Suite(c, -sens) for c, sens in un] for un in tas] for tas in possibles[:1]]
        for tas in [*possibles, *a_l_envers]:
            partie = self._jouer(graine, Observation(tas, _DEBUT))
            regle = self._regler([partie])
            plis = min(PartieSuivie(partie, regle).verifies, 3) if regle else -1
            incomplets = plis < 3 and not self._options.tas and a_une_autre_suite(tas, histoires)
            if plis > record and not incomplets:
                self.tas, record = tas, plis
            if plis == 3:
                break

    def _regler(self, parties: Sequence[PartieJouee]) -> Hypothese | None:
        for partie in parties:
            positions = [mouvement.tas for mouvement in partie.mouvements]
            for rang in fins_de_donne(positions)[:1]:
                if possibles := lectures(self._catalogue.traits, sum(positions[rang], ())):
                    return choisir_la_regle(parties, possibles)
        return None

    def _jouer(self, graine: int, observation: Observation, choisie: str = "") -> PartieJouee:
        partie, vu = self.executeur.executer(
            graine, partial(ObservateurDesTas, self._catalogue, observation)
        )
        self._observation_de[graine, choisie] = observation
        mouvements = vu.sans_le_dernier_geste() if partie.fin.genre == "coupee" else vu.mouvements
        return partie._replace(
            mouvements=mouvements, tourne=vu.tourne, choisie=choisie if vu.imposee else ""
        )

    def _peut_continuer(self) -> bool:
        fois = max(1, self._options.parties / PARTIES_PAR_DEFAUT)
        if self.executeur.pas >= fois * _PAS_MAX:
            return False
        if process_time() - self._debut >= _DUREE_MAX:
            noter_un_incident()
            return False
        return True

    def au_hasard(self) -> list[PartieSuivie]:
        """Les parties demandées, et au moins de quoi connaître la règle du programme."""
        observation, graine = Observation(self.tas, patience=_PATIENCE), self._options.graine
        parties: list[PartieJouee] = []
        suivis: list[PartieSuivie] = []
        for rang in range(max(self._options.parties, _PARTIES_DE_REGLAGE)):
            if rang >= _PARTIES_DE_REGLAGE and not self._peut_continuer():
                break
            self._jouees = min(rang, self._options.parties)
            parties.append(partie := self._jouer(graine + rang, observation))
            if rang + 1 == _PARTIES_DE_REGLAGE:
                if not (regle := self._regler(parties)):
                    return []
                suivis = [PartieSuivie(une, regle) for une in parties]
                if len({suivi.donne for suivi in suivis}) == 1:
                    break
            elif suivis:
                suivis.append(PartieSuivie(partie, suivis[0].regle))
            if partie.tourne and all(partie.mouvements[-1].tas):  # il ne sort pas de ses boucles
                observation = observation._replace(patience=0)
            if any(s.contradiction and not s.contradiction.faits.fin for s in suivis):
                observation = observation._replace(mouvements_max=_APRES_UNE_FAUTE, patience=0)
        self._jouees = self._options.parties
        return suivis

    def choisies(self, suivis: Sequence[PartieSuivie]) -> Iterator[PartieSuivie]:
        """Les mêmes cartes rangées autrement, tant que les tas se laissent modifier."""
        for modele in [
            s for s in suivis if s.est_bien_donnee and len(s.donne[0]) == len(s.donne[1])
        ][:1]:
            rang, regle = modele.partie.mouvements[modele.depart].rang, modele.regle
            for nom, donne in donnes_choisies(modele.donne, regle.valeurs, regle.cachees):
                observation = Observation(self.tas, _DEBUT, imposee=(rang, donne))
                partie = self._jouer(modele.partie.graine, observation, nom)
                if not partie.choisie:
                    return
                yield PartieSuivie(partie, regle, [m.rang for m in partie.mouvements].index(rang))

    def sans_les_tas(self, combien: int) -> Iterator[PartieJouee]:
        for rang in range(combien):
            if rang < 3 or self._peut_continuer():
                self._jouees, graine = rang, self._options.graine + rang
                yield self.executeur.executer(graine, partial(Inventaire, self._catalogue, {}, ()))[
                    0
                ]

    def rejouer(self, partie: PartieJouee, jeu: Tas, rangs: range, ecrit: int = 0) -> list[Pas]:
        """Chaque ligne qu'exécute cette partie, d'un mouvement à un autre."""
        observation = (
            self._observation_de.get((partie.graine, partie.choisie)) if self.tas else None
        )
        observer = partial(PasAPas, self._catalogue, observation, frozenset(jeu), rangs, ecrit)
        return list(self.executeur.executer(partie.graine, observer)[1].pas)


def a_des_structures(programme: Programme) -> bool:
    textes = (programme.sources[fichier] for fichier in programme.employes())
    return any(re.search(r"(?i)class +(pile|file|stack|queue)", texte) for texte in textes)
