"""Une expérience : une suite de parties numérotées, dont chacune se retrouve seule."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sized
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, islice
from math import factorial, log10

from ..coeur.cartes import NOMBRES, VALEURS, Carte, Donne, cartes_du_jeu, distribuer, former_donne
from ..coeur.erreurs import ErreurBataille, verifier_entier
from ..coeur.hasard import FLUX_DONNE, FLUX_SIMULATION, PAS, Hasard, brasser
from ..coeur.partie import Partie
from ..coeur.regles import CACHEES_MAX, PENURIES, RAMASSAGES, Regles
from ..coeur.structures import Pile
from ..outils.francais import nombre
from .criteres import Criteres

PARTIES_MAX = 10**14  # des semaines de calcul, même sur une grappe

VARIANTES: dict[str, tuple[str | int, ...]] = {
    "ramassage": tuple(RAMASSAGES),
    "jeu": tuple(VALEURS),
    "cachees": tuple(range(CACHEES_MAX + 1)),
    "penurie": PENURIES,
}


@dataclass(frozen=True)
class Experience:
    regles: Regles
    parties: int
    graine: int | None  # None : une énumération, où rien n'est tiré au sort
    donne: Donne | None = None  # si elle est fixée, seul l'ordre de chaque main change...
    main_seule: bool = False  # ... à moins que seule la main du joueur 1 ne soit imposée
    criteres: Criteres | None = None  # ceux des parties à retenir une à une

    @cached_property
    def modele(self) -> Donne:
        """Une donne quelconque de l'expérience : toutes ont ces cartes et ces tailles de mains."""
        neuf = Pile(cartes_du_jeu(self.regles.jeu))
        return self.donne or former_donne(distribuer(neuf, self.regles.joueurs), self.regles.jeu)

    @cached_property
    def cartes(self) -> list[Carte]:
        return [carte for main in self.modele.mains for carte in main]

    @cached_property
    def paquets(self) -> list[int]:
        """Les tailles des morceaux de `cartes` que l'on mélange, chacun à part."""
        tailles = [len(main) for main in self.modele.mains]
        if self.donne is None:
            return [] if self.graine is None else [sum(tailles)]
        return [tailles[0], sum(tailles[1:])] if self.main_seule else tailles

    @cached_property
    def valeur_de_l_as(self) -> int:
        """Dans un jeu de nombres, la plus forte valeur tient lieu d'as."""
        if self.modele.jeu == NOMBRES:
            return max(valeur for valeur, _couleur in self.cartes)
        return VALEURS[self.modele.jeu].index("A")

    def suffisent(self, retenues: Sized) -> bool:
        return self.criteres is not None and len(retenues) >= self.criteres.combien

    def partie(self, k: int) -> Partie:
        """La partie numéro k, à partir de 0."""
        if self.graine is None:
            return Partie(self._couper(iter(self.suite_de_rang(k))), self.regles, 0)
        (graine,) = self.graines([k])
        if self.donne is None:
            return Partie(None, self.regles, graine)
        return Partie(self.remelanger(graine), self.regles, graine)

    def graines(self, numeros: Iterable[int]) -> list[int]:
        """Celle de la partie k : les 53 bits de tête du tirage numéro k du flux de simulation."""
        assert self.graine is not None
        etat = Hasard(self.graine, FLUX_SIMULATION).etat
        return [brasser((etat + (k + 1) * PAS) % 2**64) >> 11 for k in numeros]

    def remelanger(self, graine: int) -> Donne:
        """La donne d'une partie dont les mains sont imposées."""
        hasard, cartes = Hasard(graine, FLUX_DONNE), iter(self.cartes)
        paquets = [list(islice(cartes, taille)) for taille in self.paquets]
        for paquet in paquets:
            hasard.melanger(paquet)
        return self._couper(chain(*paquets))

    def _couper(self, cartes: Iterator[Carte]) -> Donne:
        mains = tuple(tuple(islice(cartes, len(main))) for main in self.modele.mains)
        return replace(self.modele, mains=mains)

    def suite_de_rang(self, rang: int) -> list[Carte]:
        """Les mains d'une donne, mises à la suite : l'énumération suit l'ordre lexicographique."""
        reste, suites, suite = Counter(sorted(self.cartes)), self.parties, []
        for places in range(len(self.cartes), 0, -1):
            for carte in reste:
                commencent_ainsi = suites * reste[carte] // places
                if rang < commencent_ainsi:
                    break
                rang -= commencent_ainsi
            suite.append(carte)
            reste[carte] -= 1
            suites = commencent_ainsi
        return suite


def simulation(
    parties: int, regles: Regles, graine: int, donne: Donne | None, main_seule: bool = False
) -> Experience:
    parties = verifier_entier("le nombre de parties", parties, 1, PARTIES_MAX)
    temoin = Partie(donne, regles, graine)  # vérifie le tout, et compte les joueurs de la donne
    imposee = None if donne is None else temoin.donne
    return Experience(temoin.regles, parties, temoin.graine, imposee, main_seule)


def enumeration(regles: Regles) -> Experience:
    if regles.ramassage == "hasard":
        raise ErreurBataille(
            "le ramassage hasard ne s'énumère pas, car une même donne a plusieurs suites : "
            "employez simuler"
        )
    cartes = [carte for main in Partie(None, regles, 0).donne.mains for carte in main]
    donnes = factorial(len(cartes))
    for exemplaires in Counter(valeur for valeur, _couleur in cartes).values():
        donnes //= factorial(exemplaires)
    if donnes > PARTIES_MAX:
        raise ErreurBataille(
            f"le jeu {regles.jeu} a {_grand_nombre(donnes)} donnes : c'est hors de portée "
            "(limite : 10^14). Prenez un petit jeu, comme --jeu 3x4, ou employez simuler"
        )
    return Experience(regles, donnes, None)


def _grand_nombre(n: int) -> str:
    return nombre(n) if n < 10**60 else f"plus de 10^{int(log10(n))}"


def variantes(regles: Regles, critere: str) -> list[Regles]:
    return [Regles(**{**vars(regles), critere: valeur}) for valeur in VARIANTES[critere]]
