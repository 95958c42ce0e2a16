"""Choisir les deux tas : les deux suites qui se partagent un jeu, puis qui changent le plus."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations, takewhile
from typing import NamedTuple

from ..cartes import Traits
from ..conteneurs import Chemin
from ..inventaire import Histoires
from ..mouvements import DeuxTas, Tas
from ..observateur import Suite
from .donne import exemplaires_permis, fins_de_donne
from .valeurs_des_cartes import lectures

_JEU_MIN = 8
_CHANGEMENTS_UTILES = 8  # au-delà, les premières servies sont les tas, et les autres leurs copies
_NUMEROS = {"1 2", "0 1", "a b", "un deux", "one two"}
_IMMOBILE_MIN = 24  # deux petites suites qui ne changent jamais sont des tables de noms


class Paire(NamedTuple):
    chemins: tuple[Chemin, Chemin]
    moment: int  # celui de la donne
    donne: DeuxTas


def jeu_en_vue(histoires: Histoires, traits: Sequence[Traits]) -> Tas:
    """Le plus grand jeu de cartes que le programme a formé, s'il en a formé un."""
    pleines = (max((tas for _m, tas in histoire), key=len) for histoire in histoires.values())
    jeux = (tas for tas in pleines if len(tas) >= 2 * _JEU_MIN and lectures(traits, tas))
    return max(jeux, key=lambda tas: len(set(tas)), default=())


def reperer(
    histoires: Histoires, traits: Sequence[Traits], nommes: Sequence[str], a_compare: bool
) -> list[list[list[Suite]]]:
    """Les deux tas possibles, les plus vraisemblables d'abord ; `nommes` impose leurs variables."""
    paires = list(_paires(histoires, traits, nommes))
    # Pendant la donne, le jeu et une main n'ont jamais que les deux tiers des cartes.
    jeu = max(map(_taille, paires), default=0)
    paires = [paire for paire in paires if _taille(paire) >= 0.8 * jeu]
    transvasees = {p: sum(_est_transvasee(p, k, histoires) for k in (0, 1)) for p in paires}
    # Si rien n'est comparé, deux suites ne sont les tas que si leurs noms le disent, et si
    # elles gardent leurs cartes.
    if not (a_compare or nommes):
        paires = [p for p in paires if sont_numerotes(*p.chemins) and not transvasees[p]]
    defausses = {paire: _defausses(paire, histoires) for paire in paires}

    def vraisemblance(paire: Paire) -> tuple[object, ...]:
        changements = [len(_apres(histoires, chemin, paire.moment)) for chemin in paire.chemins]
        return (
            not any(set(paire.chemins) & set(autres) for autres in defausses.values()),
            -transvasees[paire],
            min(*changements, _CHANGEMENTS_UTILES),
            min(sum(changements), 2 * _CHANGEMENTS_UTILES),
            -paire.moment,
        )

    return [
        [
            [Suite(main, _sens(paire, histoires, k))]
            + [Suite(d, _sens_des_ajouts(histoires[d])) for d in defausses[paire][k : k + 1]]
            for k, main in enumerate(paire.chemins)
        ]
        for paire in sorted(paires, key=vraisemblance, reverse=True)
    ]


def _taille(paire: Paire) -> int:
    """Le nombre de ses cartes, sans celles qui sont en double."""
    cartes = Counter(sum(paire.donne, ()))
    return sum(min(fois, exemplaires_permis(cartes)) for fois in cartes.values())


def sont_numerotes(un: Chemin, autre: Chemin) -> bool:
    """Vrai si leurs noms disent lequel est au joueur 1 : « tas1 » et « tas2 », par exemple."""
    uns, autres = (re.findall(r"\d|[A-Z]?[a-z]+|[A-Z]", str(chemin)) for chemin in (un, autre))
    differences = {f"{a} {b}".lower() for a, b in zip(uns, autres) if a != b}
    return len(uns) == len(autres) and bool(differences) and differences <= _NUMEROS


def _paires(
    histoires: Histoires, traits: Sequence[Traits], nommes: Sequence[str]
) -> Iterator[Paire]:
    grandes = [c for c, histoire in histoires.items() if any(len(t) > 3 for _m, t in histoire)]
    for un, autre in combinations(grandes, 2):
        if un.fonction != autre.fonction:
            continue
        if un.variable == nommes[1] if nommes else sont_numerotes(autre, un):
            un, autre = autre, un
        moments, positions = _ensemble(histoires, (un, autre))
        for rang in fins_de_donne(positions)[:1]:
            paire = Paire((un, autre), moments[rang], positions[rang])
            voulue = [un.variable, autre.variable] == list(nommes)
            possible = voulue if nommes else _partage_un_jeu(paire, positions[rang + 1 :], traits)
            if possible and lectures(traits, sum(paire.donne, ())):
                yield paire


def _partage_un_jeu(paire: Paire, suite: Sequence[DeuxTas], traits: Sequence[Traits]) -> bool:
    """Vrai pour deux mains de tailles voisines ; faux pour un jeu et la main que l'on en tire."""
    petite, grande = sorted(paire.donne, key=len)
    if len(petite + grande) < (_JEU_MIN if suite else _IMMOBILE_MIN):
        return False
    if len(traits[petite[0]]) != len(traits[grande[0]]) or 2 * len(petite) <= len(grande):
        return False
    if sont_numerotes(*paire.chemins):
        return True
    un, autre = paire.chemins
    jumelles = un.variable == autre.variable or un.acces == autre.acces != ()
    if not jumelles and len(grande) > len(petite) + 2:
        return False
    tailles = [len(tas[0]) for tas in suite]
    verse = len(suite) > 8 and tailles in (sorted(tailles), sorted(tailles, reverse=True))
    verse = verse and len(sum(suite[-1], ())) == len(petite + grande) and not all(suite[-1])
    return not verse and bool(Counter(petite) - Counter(grande))


def _ensemble(histoires: Histoires, chemins: Sequence[Chemin]) -> tuple[list[int], list[DeuxTas]]:
    """Les moments où l'une de ces deux suites change, et ce qu'elles contiennent alors."""
    unes, autres = (dict(histoires[chemin]) for chemin in chemins)
    moments, positions = sorted({*unes, *autres}), [((), ())]  # type: list[int], list[DeuxTas]
    for moment in moments:
        gauche, droite = positions[-1]
        positions.append((unes.get(moment, gauche), autres.get(moment, droite)))
    return moments, positions[1:]


def _apres(histoires: Histoires, chemin: Chemin, moment: int) -> list[Tas]:
    return [tas for quand, tas in histoires[chemin] if quand > moment]


def _est_transvasee(paire: Paire, k: int, histoires: Histoires) -> bool:
    """Vrai si cette main passe tout entière dans une autre suite, sans plus rien recevoir."""
    main, suite = sorted(paire.donne[k]), _apres(histoires, paire.chemins[k], paire.moment)
    suite = list(takewhile(bool, suite))  # une fois vide, elle peut servir à une autre donne
    if any(len(b) > len(a) for a, b in zip([paire.donne[k], *suite], suite)):
        return False
    autres = (_apres(histoires, c, paire.moment) for c in histoires if c != paire.chemins[k])
    return any(len(tas) == len(main) and sorted(tas) == main for une in autres for tas in une)


def _defausses(paire: Paire, histoires: Histoires) -> list[Chemin]:
    """Les deux suites où s'entassent les cartes gagnées, si les mains ne font que se vider."""
    moments, positions = _ensemble(histoires, paire.chemins)
    fin, mains = paire.moment, paire.donne
    for moment, tas in zip(moments, positions):
        if moment > paire.moment:
            if any(len(b) > len(a) for a, b in zip(mains, tas)) or not all(tas):
                break
            fin, mains = moment, tas
    jeu, gains = Counter(sum(paire.donne, ())), {}
    for chemin, histoire in histoires.items():
        contenus = [tas for quand, tas in histoire if quand <= fin]
        melangee = contenus and all(set(contenus[-1]) & set(main) for main in paire.donne)
        grandit = all(len(a) <= len(b) for a, b in zip(contenus, contenus[1:]))
        if melangee and grandit and histoire[0][0] > paire.moment:
            gains[chemin] = contenus[-1]
    for un, autre in combinations(gains, 2):
        cartes = Counter(gains[un] + gains[autre] + mains[0] + mains[1])
        if not cartes - jeu and 2 * len(gains[un] + gains[autre]) > len(sum(paire.donne, ())):
            return sorted((un, autre), key=lambda c: _ressemblance(c, paire), reverse=True)
    return []


def _ressemblance(chemin: Chemin, paire: Paire) -> int:
    """Positive si ce chemin ressemble plus à celui de la première main qu'à l'autre."""
    sien, *mains = (set(re.findall(r"\d|[^\W\d_]+", str(c))) for c in (chemin, *paire.chemins))
    return len(sien & mains[0]) - len(sien & mains[1])


def _sens(paire: Paire, histoires: Histoires, k: int) -> int:
    """1 si les cartes de cette main sortent par son début, -1 si c'est par sa fin."""
    votes = 0.0
    for place, chemin in enumerate(paire.chemins):
        suite = [paire.donne[place], *_apres(histoires, chemin, paire.moment)]
        for avant, apres in zip(suite, suite[1:]):
            for sens in (1, -1):
                reste = avant[::sens][1:]
                if len(reste) > 2 and apres[::sens][: len(reste)] == reste:
                    votes += sens * (1 if place == k else 0.001)
    return -1 if votes < 0 else 1


def _sens_des_ajouts(histoire: Sequence[tuple[int, Tas]]) -> int:
    suite = [tas for _moment, tas in histoire]
    a_la_fin = sum(b[: len(a)] == a for a, b in zip(suite, suite[1:]) if len(b) > len(a) > 1)
    return 1 if a_la_fin or len(suite) < 3 else -1


def a_une_autre_suite(tas: Sequence[Sequence[Suite]], histoires: Histoires) -> bool:
    """Vrai si l'objet qui tient un tas a une autre suite active : ce n'en est qu'une partie."""
    suivis = [suite.chemin for suites in tas for suite in suites]
    un, autre = (suites[0].chemin for suites in tas)
    communs = next((k for k, (a, b) in enumerate(zip(un.acces, autre.acces)) if a != b), 0)
    porteur = un.acces[: communs + (un.variable == autre.variable)]
    return any(
        chemin[:2] == un[:2] and chemin.acces[: len(porteur)] == porteur and chemin not in suivis
        for chemin, histoire in histoires.items()
        if len(histoire) > 10 and any(len(cartes) > 7 for _moment, cartes in histoire)
    )
