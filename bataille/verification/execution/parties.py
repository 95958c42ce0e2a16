"""Faire jouer un programme : trouver ses tas, puis le suivre sur des donnes tirées ou choisies."""

from __future__ import annotations

import ast
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import islice
from time import process_time
from typing import List, NamedTuple

from ..options import PARTIES_PAR_DEFAUT, Options
from ..source.lieux import Lieu
from ..source.programme import Programme
from .cartes import Catalogue
from .comportement import Comportement
from .executeur import Executeur
from .incidents import noter_un_incident
from .inventaire import Histoires, Inventaire
from .mouvements import DeuxTas, PartieJouee, Pas, Tas
from .observateur import ObservateurDesTas, Observation, Suite
from .pas_a_pas import PasAPas
from .sous_processus import Avancement
from .structures.essai import Structure, essayer_les_structures
from .structures.reconnaissance import reconnaitre_les_structures
from .structures.usages import Usages
from .tas.choix_de_la_regle import choisir_la_regle, regle_sans_faute
from .tas.confirmation import sont_des_tas, tableaux_a_indices
from .tas.defausses import avec_les_defausses_echangees
from .tas.donne import fins_de_donne
from .tas.donnes_choisies import donnes_choisies, donnes_melangees
from .tas.ecarts import reunir
from .tas.lectures import lecture_partielle, lectures
from .tas.plis import Hypothese, PartieSuivie
from .tas.reperage import a_une_autre_suite, jeu_en_vue, reperer

# Pour trouver les tas.
_TENTATIVES_MAX = 16  # une borne de coût : chacune change une réponse aux questions du programme
_PAIRES_ESSAYEES = 4  # une borne de coût : chaque paire de tas possibles joue un début de partie
_CHANGEMENTS_D_UNE_DONNE = 150  # toutes suites confondues ; au-delà, on admet qu'il a joué
_CHANGEMENTS_SANS_JOUER = 400  # former, battre, empiler, distribuer et enfiler un jeu en fait moins
_PLIS_PROBANTS = 3  # deux suites qui en jouent autant dans les règles sont les tas

# Le nombre de parties.
_PARTIES_DE_REGLAGE = 4  # la règle du programme est choisie sur les premières, toujours jouées
_PARTIES_LUES_MIN = 3  # sans les tas, celles que joue même un programme lent

# La longueur d'une partie, en mouvements (cinq par pli, environ). Ce sont des bornes de coût.
_DEBUT = 600  # pour essayer des tas, ou une donne choisie
_APRES_UNE_FAUTE = 2000  # les parties suivantes ne font plus que compter ses retours
_PATIENCE = 6000  # pour qu'un programme sorte de lui-même d'une partie qui tourne en rond

# Au-delà, un programme lent joue moins de parties.
_PAS_MAX = 6_000_000  # pour le nombre de parties par défaut
_DUREE_MAX = 50  # en secondes de calcul : il faut conclure avant que le processus soit arrêté

TasPossibles = List[List[Suite]]  # pour chaque joueur, sa main, puis sa défausse


class _Tentative(NamedTuple):
    """Une exécution où l'on a cherché les tas."""

    partie: PartieJouee
    histoires: Histoires
    possibles: Sequence[TasPossibles]  # les plus vraisemblables d'abord
    a_pu_jouer: bool
    refus: Counter[Lieu]  # ceux du répondeur, pour retrouver les mêmes réponses

    @property
    def est_bloquee(self) -> bool:
        return self.partie.fin.genre == "question"

    @property
    def est_abandonnee(self) -> bool:
        """Vrai s'il a fini alors que chacun a des cartes : à notre demande, peut-être."""
        if not (self.possibles and self.partie.devinee and self.partie.fin.genre == "normale"):
            return False
        mains = (self.histoires[suites[0].chemin] for suites in self.possibles[0])
        return all(tas for _moment, tas in (histoire[-1] for histoire in mains))

    @property
    def changements(self) -> int:
        return sum(map(len, self.histoires.values()))

    def merite(self) -> tuple[bool, bool, bool, int]:
        """La meilleure tentative a le plus grand."""
        return not self.est_bloquee, bool(self.possibles), not self.est_abandonnee, self.changements

    def suffit(self) -> bool:
        """Vrai si une autre exécution n'en apprendrait pas plus."""
        if self.partie.fin.genre == "empechee":
            return True
        if self.est_bloquee or self.est_abandonnee or not self.possibles:
            return False
        return self.partie.fin.genre == "coupee" or self.changements > _CHANGEMENTS_D_UNE_DONNE


class Parties:
    def __init__(
        self, programme: Programme, options: Options, suivre: Avancement, ajout: str = ""
    ) -> None:
        self._options = options
        self._jouees = 0
        self._debut = process_time()
        self.executeur = Executeur(
            programme, options, lambda: suivre(self._jouees, options.parties), ajout
        )
        self._catalogue = Catalogue()
        self.structures: list[Structure] = []  # les classes qui se disent une pile ou une file
        self._comportements: list[Comportement] = []  # ce qui ne se lit qu'en se vidant
        self._a_des_fonctions = any(isinstance(n, ast.FunctionDef) for _f, n in programme.noeuds())
        self._etudiees_avec: Counter[Lieu] | None = None  # les refus du répondeur, à ce moment-là
        self.tas: Sequence[Sequence[Suite]] = ()
        self.non_confirmes: list[str] = []  # les noms de deux suites qui n'en avaient que l'air
        self.jeu: Tas = ()  # celui que le programme a formé, même s'il ne l'a pas distribué
        self.a_pu_jouer = True  # faux s'il n'a jamais rien comparé
        self.est_actif = False  # ses suites changent bien plus qu'il ne faut pour une donne
        self.histoires: Histoires = {}  # celles de toutes ses suites, au début d'une partie
        self._observation_de: dict[tuple[int, str], Observation] = {}

    def chercher_les_tas(self) -> PartieJouee:
        """L'exécution qui les a le mieux montrés ; `tas` reste vide si aucune ne l'a fait."""
        meilleure = max(self._tentatives(), key=_Tentative.merite)
        self.executeur.repondeur.refus = meilleure.refus
        self._etudier_les_structures()
        self.jeu = jeu_en_vue(meilleure.histoires, self._catalogue.traits)
        self.histoires = meilleure.histoires
        self.est_actif = meilleure.changements > _CHANGEMENTS_SANS_JOUER
        self.a_pu_jouer = meilleure.a_pu_jouer or self.est_actif
        if meilleure.possibles:
            self._departager(meilleure)
        elif not self._options.tas:
            self.non_confirmes = tableaux_a_indices(meilleure.histoires)
        return meilleure.partie

    def _tentatives(self) -> Iterator[_Tentative]:
        """Une réponse peut mener ailleurs qu'au jeu : on insiste."""
        for rang in range(_TENTATIVES_MAX):
            vite = rang == 0
            tentative = self._tenter(self._options.graine + rang, vite)
            yield tentative
            if tentative.suffit():
                return
            if vite and not tentative.est_bloquee:
                continue  # avec les mêmes réponses, mais en regardant mieux
            if not self.executeur.repondeur.changer(la_derniere=tentative.est_bloquee):
                return

    def _tenter(self, graine: int, vite: bool) -> _Tentative:
        self._etudier_les_structures()
        nommes = self._options.tas
        observer = partial(Inventaire, self._catalogue, self._comportements, nommes, vite)
        partie, inventaire = self.executeur.executer(graine, observer)
        a_pu_jouer = inventaire.comparaisons > 0 or partie.fin.genre == "coupee"
        possibles = reperer(inventaire.histoires, self._catalogue.traits, nommes, a_pu_jouer)
        refus = self.executeur.repondeur.refus.copy()
        return _Tentative(partie, inventaire.histoires, possibles, a_pu_jouer, refus)

    def _etudier_les_structures(self) -> None:
        """Regarde le programme se servir de ses piles et de ses files, puis les essaie."""
        executeur, refus = self.executeur, self.executeur.repondeur.refus
        if not self._a_des_fonctions or self._etudiees_avec == refus:
            return
        self._etudiees_avec = refus.copy()  # d'autres réponses lui feraient appeler autre chose

        def essayer(usages: Usages) -> None:
            self._comportements = reconnaitre_les_structures(usages, executeur)
            self.structures = essayer_les_structures(executeur, usages.creations)

        executeur.code.tout_suivre()
        executeur.executer(self._options.graine, Usages, essayer)
        executeur.code.plans.clear()  # ils ignorent les fonctions reconnues sûres

    def _departager(self, tentative: _Tentative) -> None:
        """Retient les premiers tas, sauf si d'autres jouent des plis là où ils n'en jouent pas."""
        possibles = tentative.possibles[:_PAIRES_ESSAYEES]
        record = -1
        variantes = [*avec_les_defausses_echangees(possibles[0]), _a_l_envers(possibles[0])]
        for tas in [*possibles, *variantes]:
            partie = self._jouer(tentative.partie.graine, Observation(tas, _DEBUT))
            regle = self._regler([partie])
            if not regle:
                continue
            suivi = PartieSuivie(partie, regle)
            plis = suivi.verifies
            if plis >= _PLIS_PROBANTS:
                self.tas = tas
                return
            incomplets = a_une_autre_suite(tas, tentative.histoires)
            if incomplets or not sont_des_tas(suivi, nommes=bool(self._options.tas)):
                self.non_confirmes = self.non_confirmes or [str(un[0].chemin) for un in tas]
            elif plis > record:
                self.tas, record = tas, plis

    def _regler(self, parties: Sequence[PartieJouee]) -> Hypothese | None:
        """La règle qui explique le mieux ces parties ; None si aucune n'a de donne."""
        paquets = []
        for partie in parties:
            positions = [mouvement.tas for mouvement in partie.mouvements]
            paquets += [reunir(positions[fin]) for fin in fins_de_donne(positions)[:1]]
        if not paquets:
            return None
        traits, cachees = self._catalogue.traits, self._options.cachees_de_la_regle
        for paquet in paquets:
            if possibles := lectures(traits, paquet):
                return choisir_la_regle(parties, possibles, cachees)
        return choisir_la_regle(parties, [lecture_partielle(traits, paquets[0])], cachees)

    def _jouer(self, graine: int, observation: Observation, choisie: str = "") -> PartieJouee:
        """La partie et ses mouvements. `choisie` nomme la donne que l'observation impose."""
        observer = partial(ObservateurDesTas, self._catalogue, observation)
        partie, vu = self.executeur.executer(graine, observer)
        self._observation_de[graine, choisie] = observation
        return partie._replace(
            mouvements=vu.mouvements, tourne=vu.tourne, choisie=choisie if vu.imposee else ""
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
        observation = Observation(self.tas, patience=_PATIENCE)
        parties = []
        for rang in range(_PARTIES_DE_REGLAGE):
            parties.append(self._jouer_au_hasard(rang, observation))
            observation = _abreger(observation, parties[-1], [])
        regle = self._regler(parties)
        if not regle:
            return []
        suivis = [PartieSuivie(partie, regle) for partie in parties]
        a_melange = len({suivi.donne for suivi in suivis}) > 1
        for rang in range(_PARTIES_DE_REGLAGE, self._options.parties):
            if not (a_melange and self._peut_continuer()):
                break
            observation = _abreger(observation, suivis[-1].partie, suivis)
            suivis.append(PartieSuivie(self._jouer_au_hasard(rang, observation), suivis[0].regle))
        self._jouees = self._options.parties
        if regle := regle_sans_faute(suivis):
            return [PartieSuivie(suivi.partie, regle) for suivi in suivis]
        return suivis

    def _jouer_au_hasard(self, rang: int, observation: Observation) -> PartieJouee:
        self._jouees = min(rang, self._options.parties)
        return self._jouer(self._options.graine + rang, observation)

    def choisies(self, suivis: Sequence[PartieSuivie]) -> Iterator[PartieSuivie]:
        """Les mêmes cartes rangées autrement, tant que les tas se laissent modifier."""
        modele = next(filter(_a_deux_mains_egales, suivis), None)
        if modele and not modele.regle.valeurs.inconnues(modele.donne):
            regle = modele.regle
            donnes = donnes_choisies(modele.donne, regle.valeurs, regle.cachees)
            yield from self._imposer(donnes, modele, Observation(self.tas, _DEBUT))

    def melangees(self, suivis: Sequence[PartieSuivie]) -> Iterator[PartieSuivie]:
        """Les parties qui manquent à un programme dont la donne ne change pas."""
        if modele := next(filter(_a_deux_mains_egales, suivis), None):
            donnes = donnes_melangees(modele.donne, self._options.graine)
            manquantes = islice(donnes, max(self._options.parties, _PARTIES_DE_REGLAGE) - 1)
            for suivi in self._imposer(manquantes, modele, Observation(self.tas)):
                yield suivi
                if not self._peut_continuer():
                    return

    def _imposer(
        self, donnes: Iterable[tuple[str, DeuxTas]], modele: PartieSuivie, observation: Observation
    ) -> Iterator[PartieSuivie]:
        rang = modele.partie.mouvements[modele.depart].rang
        for nom, donne in donnes:
            imposee = observation._replace(imposee=(rang, donne))
            partie = self._jouer(modele.partie.graine, imposee, nom)
            if not partie.choisie:
                return
            depart = [mouvement.rang for mouvement in partie.mouvements].index(rang)
            yield PartieSuivie(partie, modele.regle, depart)

    def sans_les_tas(self, combien: int) -> Iterator[PartieJouee]:
        """Des parties au hasard, dont on ne lira que l'écran."""
        observer = partial(Inventaire, self._catalogue, self._comportements, ())
        for rang in range(combien):
            if rang >= _PARTIES_LUES_MIN and not self._peut_continuer():
                return
            self._jouees = rang
            partie, _inventaire = self.executeur.executer(self._options.graine + rang, observer)
            yield partie

    def rejouer(self, partie: PartieJouee, jeu: Tas, rangs: range, ecrit: int = 0) -> list[Pas]:
        """Chaque ligne qu'exécute cette partie, d'un mouvement à un autre."""
        observation = None
        if self.tas:
            observation = self._observation_de.get((partie.graine, partie.choisie))
        observer = partial(PasAPas, self._catalogue, observation, frozenset(jeu), rangs, ecrit)
        _partie, pas_a_pas = self.executeur.executer(partie.graine, observer)
        return list(pas_a_pas.pas)


def _a_l_envers(tas: TasPossibles) -> TasPossibles:
    """Les mêmes suites, avec le dessus à l'autre bout."""
    return [[Suite(chemin, -sens) for chemin, sens in suites] for suites in tas]


def _a_deux_mains_egales(suivi: PartieSuivie) -> bool:
    return suivi.est_bien_donnee and len(suivi.donne[0]) == len(suivi.donne[1])


def _abreger(
    observation: Observation, derniere: PartieJouee, suivis: Sequence[PartieSuivie]
) -> Observation:
    """Comment suivre les prochaines parties : moins longtemps, si cela n'apprendrait plus rien."""
    if any(suivi.contradiction and not suivi.contradiction.faits.fin for suivi in suivis):
        return observation._replace(mouvements_max=_APRES_UNE_FAUTE, patience=0)
    if derniere.tourne and all(derniere.mouvements[-1].tas):  # il ne sort pas de ses boucles
        return observation._replace(patience=0)
    return observation
