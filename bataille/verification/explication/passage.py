"""Un passage rejoué ligne à ligne : quelle carte est allée où, sur quelle ligne, appelée d'où."""

from __future__ import annotations

import ast
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from ..execution.mouvements import PartieJouee, Pas, Tas
from ..execution.tas.ecarts import decouper
from ..execution.tas.plis import Contradiction, PartieSuivie
from ..execution.traceur import Code
from ..source.lieux import Lieu
from ..source.syntaxe import Instruction, blocs, instructions

_RELAIS_MAX = 8  # en lignes


class Arrivee(NamedTuple):
    """Une carte entre dans une variable."""

    rang: int  # celui du pas
    variable: str  # son nom finit par « [] » si c'est une suite
    carte: int


def est_un_tas(suite: Tas, pas: Pas) -> bool:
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
        self.partie, self.contradiction, self.code, self.suivi = partie, contradiction, code, suivi
        self.faits, self.sources = contradiction.faits, code.programme.sources
        self.pas = self._sans_les_suites_fixes([un for un in pas if un.appels])
        self._relais: dict[Lieu, bool] = {}
        # Les rangs des pas qui retirent des cartes (et combien chacun en a alors posé), qui en
        # ajoutent, et qui en dérangent.
        self.tirages: dict[int, list[int]] = {}
        self.ramassages: list[int] = []
        self.desordres: list[int] = []
        self._classer_les_mouvements()
        # Le pli se décide avant le ramassage, et avant que l'on pose une carte de trop.
        dues = 1 if self.faits.egalites_perdues else self.faits.dues
        de_trop = [rang for rang, poses in self.tirages.items() if max(poses) > dues > 0]
        self.ramassage = next(iter(self.ramassages), len(self.pas))
        self.decision = min([self.ramassage, *de_trop])

    def _sans_les_suites_fixes(self, tous: list[Pas]) -> list[Pas]:
        """Le jeu de départ, par exemple, contient toutes les cartes sans rien dire d'un pli."""
        poses = max(self.faits.jouees, self.faits.dues)
        posees = {carte for tas in self.contradiction.avant for carte in tas[:poses]}
        contenus = Counter(nom for nom, _suite in {s for pas in tous for s in pas.suites.items()})

        def utile(nom: str, suite: Tas, pas: Pas) -> bool:
            return not poses or contenus[nom] > 1 or set(suite) <= posees or est_un_tas(suite, pas)

        return [
            pas._replace(suites={n: s for n, s in pas.suites.items() if utile(n, s, pas)})
            for pas in tous
        ]

    def _classer_les_mouvements(self) -> None:
        mouvements = self.partie.mouvements[self.contradiction.debut : self.contradiction.fin + 1]
        rangs = {pas.rang: rang for rang, pas in reversed(list(enumerate(self.pas)))}
        for avant, apres in zip(mouvements, mouvements[1:]):
            if (rang := rangs.get(apres.rang)) is None:
                continue
            while rang and self._recoit_un_retour(rang):
                rang -= 1
            gestes = [(a, b) for a, b in zip(avant.tas, apres.tas) if a != b]
            if any(len(b) < len(a) or (a[1:] and b[:1] == a[1:2]) for a, b in gestes):
                depart = self.contradiction.avant
                self.tirages[rang] = [decouper(a, b)[0] for a, b in zip(depart, apres.tas)]
            if any(len(b) >= len(a) for a, b in gestes):
                self.ramassages.append(rang)
            if any(len(b) <= len(a) and b[: len(a) - 1] != a[1:] for a, b in gestes):
                self.desordres.append(rang)

    def _recoit_un_retour(self, rang: int) -> bool:
        """Vrai si cette ligne ne fait que ranger ou renvoyer ce qu'une autre a renvoyé."""
        retour, pas = self.pas[rang - 1 : rang + 1]
        renvoie = isinstance(self.instruction(retour).noeud, ast.Return)
        active = self.code.est_active(self.instruction(pas), frozenset())
        return renvoie and retour.appels[1:2] == pas.appels[:1] and not active

    @cached_property
    def arrivees(self) -> list[Arrivee]:
        """Hors des tas, sauf pendant la donne ; passer une carte à une fonction ne compte pas."""
        vues: dict[tuple[object, ...], Tas] = {}
        arrivees = []
        for rang, pas in enumerate(self.pas):
            seules = {nom: (carte,) for nom, carte in pas.cartes.items()}
            for nom, cartes in {**seules, **pas.suites}.items():
                cle = pas.appels[1:], pas.appels[0].fonction, nom
                avant, vues[cle] = vues.get(cle, () if rang else cartes), cartes
                if cartes == avant or (pas.evenement == "entree" and nom in seules):
                    continue
                if not (self.faits.dues and len(cartes) > 2 and est_un_tas(cartes, pas)):
                    arrivees += [Arrivee(rang, nom, c) for c in Counter(cartes) - Counter(avant)]
        return arrivees

    def instruction(self, ou: Pas | Lieu) -> Instruction:
        fichier, ligne, _fonction = ou.appels[0] if isinstance(ou, Pas) else ou
        return instructions(self.sources[fichier]).get(ligne) or Instruction(ast.Pass())

    def blocs(self, lieu: Lieu) -> list[ast.stmt]:
        return blocs(self.sources[lieu.fichier], lieu.ligne)

    def lit(self, pas: Pas, variables: Iterable[str]) -> bool:
        """Vrai si cette ligne lit l'une de ces variables."""
        racines = {variable.rstrip("[]").partition(".")[0].rstrip("[]") for variable in variables}
        return bool(racines & self.instruction(pas).lus)

    def dehors(self, rangs: Iterable[int]) -> Iterator[Lieu]:
        """La ligne de chacun de ces pas ou, s'il est dans un relais, celle qui l'a appelé."""
        for pas in map(self.pas.__getitem__, rangs):
            yield from self.sans_relais(pas.appels[pas.evenement == "entree" :])[:1]

    def sans_relais(self, appels: Sequence[Lieu]) -> Sequence[Lieu]:
        return appels[
            next((k for k, lieu in enumerate(appels) if not self.est_un_relais(lieu)), 0) :
        ]

    def est_un_relais(self, lieu: Lieu) -> bool:
        """Vrai dans une fonction comme `defiler`, qui fait un seul geste pour une autre."""
        if lieu not in self._relais:
            fonctions = [bloc for bloc in self.blocs(lieu) if isinstance(bloc, ast.FunctionDef)]
            self._relais[lieu] = bool(fonctions) and self._relaie(lieu, fonctions[0])
        return self._relais[lieu]

    def _relaie(self, lieu: Lieu, fonction: ast.FunctionDef) -> bool:
        if any((fonction.lineno, fonction.name) == sure[1:] for sure in self.code.sures):
            return True
        lignes = range(fonction.lineno + 1, (fonction.end_lineno or 0) + 1)
        corps = [self.instruction(lieu._replace(ligne=ligne)) for ligne in lignes]
        gestes = sum(self.code.est_active(une, frozenset()) for une in corps)
        decide = any(isinstance(une.noeud, (ast.For, ast.While)) or une.ordonne for une in corps)
        calcule = not gestes and any(une.ecrits for une in corps)
        petite = gestes <= 2 and len(lignes) < _RELAIS_MAX and not calcule
        return petite and not decide and len(fonction.args.args) <= 1 + bool(gestes)

    def boucles(self) -> list[tuple[Lieu, ast.stmt]]:
        """Celles qui entourent le dernier tirage, la plus proche d'abord."""
        return [
            (lieu._replace(ligne=bloc.lineno), bloc)
            for lieu in (self.pas[max(self.tirages)].appels if self.tirages else ())
            for bloc in self.blocs(lieu)
            if isinstance(bloc, (ast.While, ast.For))
        ]
