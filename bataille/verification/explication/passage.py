"""Un passage rejoué ligne à ligne : quelle carte est allée où, sur quelle ligne, appelée d'où.

Un « moment » est l'indice d'un pas dans `Passage.pas`.
"""

from __future__ import annotations

import ast
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from ..execution.mouvements import DeuxTas, PartieJouee, Pas, Tas
from ..execution.tas.ecarts import cartes_prises, gestes, tapis
from ..execution.tas.plis import Contradiction, PartieSuivie
from ..execution.traceur import Code
from ..source.lieux import Lieu
from ..source.syntaxe import Instruction, blocs
from .intermediaires import est_dans_un_intermediaire, est_un_geste, instruction_de

_APPELS_SANS_JOUER = 150  # plus qu'il n'en faut pour un jeu, moins que n'en permet le bac à sable


class Arrivee(NamedTuple):
    """Une carte entre dans une variable."""

    moment: int
    variable: str
    carte: int

    @property
    def dans_une_suite(self) -> bool:
        return self.variable.endswith("[]")


class Boucle(NamedTuple):
    lieu: Lieu  # sa première ligne
    noeud: ast.stmt


def lieu_de(pas: Pas) -> Lieu:
    """La ligne qu'il a exécutée."""
    return pas.appels[0]


def appelants(pas: Pas) -> tuple[Lieu, ...]:
    """Les lignes qui ont mené à sa fonction, la plus proche d'abord."""
    return pas.appels[1:]


def est_un_tas(suite: Tas, pas: Pas) -> bool:
    """Vrai si cette suite a les cartes de l'un des deux tas, dans un ordre quelconque."""
    return any(len(suite) == len(tas) and sorted(suite) == sorted(tas) for tas in pas.tas)


class Passage:
    def __init__(
        self,
        pas: Sequence[Pas],
        partie: PartieJouee,
        contradiction: Contradiction,
        code: Code,
        suivi: PartieSuivie | None = None,
    ) -> None:
        self.partie = partie
        self.contradiction = contradiction
        self.faits = contradiction.faits
        self.code = code
        self.suivi = suivi
        self.pas = _sans_les_suites_fixes([un for un in pas if un.appels], contradiction)
        self._intermediaires: dict[Lieu, bool] = {}

        # Les moments où un tas perd une carte, avec le nombre que chaque joueur a alors posé.
        self.tirages: dict[int, list[int]] = {}
        self.ramassages: list[int] = []  # ceux où un tas en reçoit
        self.desordres: list[int] = []  # ceux où il change autrement que par son dessus
        self._classer_les_mouvements()

    @property
    def premier_ramassage(self) -> int:
        """Son moment ; si personne ne ramasse, la fin du passage."""
        return self.ramassages[0] if self.ramassages else len(self.pas)

    @cached_property
    def decision(self) -> int:
        """Le moment où le pli est décidé : on ramasse, ou l'on pose une carte de trop."""
        dues = 1 if self.faits.egalites_perdues else self.faits.dues
        de_trop = [moment for moment, poses in self.tirages.items() if max(poses) > dues > 0]
        return min([self.premier_ramassage, *de_trop])

    def s_enfonce_sans_jouer(self) -> bool:
        """Vrai si une même ligne s'est rappelée bien des fois depuis le dernier mouvement."""
        derniers = [pas for pas in self.pas if pas.rang == self.pas[-1].rang]
        entrees = Counter(lieu_de(pas) for pas in derniers if pas.evenement == "entree")
        return max(entrees.values(), default=0) > _APPELS_SANS_JOUER

    def _classer_les_mouvements(self) -> None:
        mouvements = self.partie.mouvements[self.contradiction.debut : self.contradiction.fin + 1]
        moments: dict[int, int] = {}  # par rang de mouvement, le premier pas qui le voit
        for moment, pas in enumerate(self.pas):
            moments.setdefault(pas.rang, moment)
        for avant, apres in zip(mouvements, mouvements[1:]):
            if apres.rang in moments:
                moment = moments[apres.rang]
                while moment > 0 and self._recoit_un_retour(moment):
                    moment -= 1
                self._classer(moment, avant.tas, apres.tas)

    def _classer(self, moment: int, avant: DeuxTas, apres: DeuxTas) -> None:
        changes = gestes(avant, apres)
        if any(_est_un_tirage(ancien, nouveau) for ancien, nouveau in changes):
            self.tirages[moment] = list(map(cartes_prises, self.contradiction.avant, apres))
        if any(len(nouveau) >= len(ancien) for ancien, nouveau in changes):
            self.ramassages.append(moment)
        if any(_est_un_desordre(ancien, nouveau) for ancien, nouveau in changes):
            self.desordres.append(moment)

    def _recoit_un_retour(self, moment: int) -> bool:
        """Vrai si cette ligne ne fait que ranger ou renvoyer ce que la précédente a renvoyé."""
        precedent, pas = self.pas[moment - 1], self.pas[moment]
        return (
            isinstance(self.instruction(precedent).noeud, ast.Return)
            and lieu_de(pas) in appelants(precedent)[:1]
            and not self.est_un_geste(lieu_de(pas))
        )

    @cached_property
    def arrivees(self) -> list[Arrivee]:
        """Toutes celles du passage, dans l'ordre."""
        contenus: dict[tuple[object, ...], Tas] = {}
        arrivees = []
        for moment, pas in enumerate(self.pas):
            for nom, cartes in _variables(pas).items():
                variable = appelants(pas), lieu_de(pas).fonction, nom
                # Ce qui est là au premier pas est arrivé avant le passage.
                avant = contenus.get(variable, cartes if moment == 0 else ())
                contenus[variable] = cartes
                if cartes != avant and self._compte_ses_arrivees(pas, nom, cartes):
                    nouvelles = Counter(cartes) - Counter(avant)
                    arrivees += [Arrivee(moment, nom, carte) for carte in nouvelles]
        return arrivees

    def _compte_ses_arrivees(self, pas: Pas, nom: str, cartes: Tas) -> bool:
        """Faux pour une carte passée à une fonction, et pour un tas pendant un pli."""
        if pas.evenement == "entree" and nom in pas.cartes:
            return False
        # Deux cartes peuvent être celles du pli, même quand un tas n'a plus qu'elles.
        return not (self.faits.dues and len(cartes) > 2 and est_un_tas(cartes, pas))

    def instruction(self, ou: Pas | Lieu) -> Instruction:
        return instruction_de(lieu_de(ou) if isinstance(ou, Pas) else ou, self.code)

    def est_un_geste(self, lieu: Lieu) -> bool:
        return est_un_geste(self.instruction(lieu), self.code)

    def blocs(self, lieu: Lieu) -> list[ast.stmt]:
        """Les instructions qui contiennent cette ligne, la plus petite d'abord."""
        return blocs(self.code.programme.sources[lieu.fichier], lieu.ligne)

    def lit(self, pas: Pas, variables: Iterable[str]) -> bool:
        """Vrai si sa ligne lit l'une de ces variables : « joueur », pour « joueur.tas[] »."""
        racines = {variable.partition(".")[0].rstrip("[]") for variable in variables}
        return bool(racines & self.instruction(pas).lus)

    def lieux(self, moments: Iterable[int]) -> Iterator[Lieu]:
        """La ligne de chacun de ces pas ou, dans un intermédiaire, celle qui l'a appelé."""
        for moment in moments:
            pas = self.pas[moment]
            appels = appelants(pas) if pas.evenement == "entree" else pas.appels
            if appels:
                yield self.sans_intermediaires(appels)[0]

    def sans_intermediaires(self, appels: Sequence[Lieu]) -> Sequence[Lieu]:
        """Ces appels, à partir du premier qui est hors d'un intermédiaire ; sinon, tous."""
        for profondeur, lieu in enumerate(appels):
            if not self.est_dans_un_intermediaire(lieu):
                return appels[profondeur:]
        return appels

    def appelants_hors_intermediaires(self, moment: int) -> Sequence[Lieu]:
        """Les lignes qui ont mené à la fonction pour le compte de laquelle ce pas s'exécute."""
        return self.sans_intermediaires(self.pas[moment].appels)[1:]

    def est_dans_un_intermediaire(self, lieu: Lieu) -> bool:
        if lieu not in self._intermediaires:
            self._intermediaires[lieu] = est_dans_un_intermediaire(lieu, self.code)
        return self._intermediaires[lieu]

    def boucles(self) -> list[Boucle]:
        """Celles qui entourent le dernier tirage, la plus proche d'abord."""
        if not self.tirages:
            return []
        return [
            Boucle(lieu._replace(ligne=bloc.lineno), bloc)
            for lieu in self.pas[max(self.tirages)].appels
            for bloc in self.blocs(lieu)
            if isinstance(bloc, (ast.While, ast.For))
        ]


def _est_un_tirage(avant: Tas, apres: Tas) -> bool:
    """Vrai si le tas a raccourci, ou si sa deuxième carte est passée dessus."""
    return len(apres) < len(avant) or (len(avant) > 1 and apres[0] == avant[1])


def _est_un_desordre(avant: Tas, apres: Tas) -> bool:
    """Vrai si le tas n'a pas grandi, et ne commence pas par ce qui était sous sa première carte."""
    reste = avant[1:]
    return len(apres) <= len(avant) and apres[: len(reste)] != reste


def _variables(pas: Pas) -> dict[str, Tas]:
    """Les cartes de chaque variable, qu'elle en tienne une ou plusieurs."""
    seules = {nom: (carte,) for nom, carte in pas.cartes.items()}
    return {**seules, **pas.suites}


def _sans_les_suites_fixes(tous: list[Pas], contradiction: Contradiction) -> list[Pas]:
    """Ces pas, sans les suites qui ne disent rien du pli : le jeu de départ, par exemple."""
    poses = max(contradiction.faits.jouees, contradiction.faits.dues)
    if not poses:
        return tous
    posees = set(tapis(contradiction.avant, poses))
    changeantes = _suites_changeantes(tous)

    def utiles(pas: Pas) -> dict[str, Tas]:
        return {
            nom: suite
            for nom, suite in pas.suites.items()
            if nom in changeantes or set(suite) <= posees or est_un_tas(suite, pas)
        }

    return [pas._replace(suites=utiles(pas)) for pas in tous]


def _suites_changeantes(tous: list[Pas]) -> set[str]:
    etats = {(nom, suite) for pas in tous for nom, suite in pas.suites.items()}
    nombres_d_etats = Counter(nom for nom, _suite in etats)
    return {nom for nom, nombre in nombres_d_etats.items() if nombre > 1}
