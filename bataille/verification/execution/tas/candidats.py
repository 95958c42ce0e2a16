"""Parmi toutes les suites du programme, les paires qui se partagent un jeu de cartes."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations

from ..cartes import Traits
from ..conteneurs import Chemin
from ..inventaire import Histoires
from ..mouvements import DeuxTas
from .donne import fins_de_donne
from .ecarts import ont_gagne, reunir
from .lectures import lectures
from .paires import PaireDeSuites, histoire_commune

_NUMEROS = {"1 2", "0 1", "a b", "un deux", "one two"}
# Des bornes sur le coût : les petites suites sont nombreuses, et on les essaie deux à deux.
_SUITE_MIN, _JEU_MIN = 4, 8
_JEU_IMMOBILE_MIN = 24  # deux petites suites qui ne changent jamais sont des tables de noms
# Deux mains peuvent être vues alors que le premier pli a commencé (partie_recursive.py, dans le
# corpus des tests) ; un écart plus grand est celui de deux suites sans rapport.
_ECART_MAX = 2
_MOUVEMENTS_D_UN_VERSEMENT = 9  # en dessous, un joueur a pu gagner tous les plis


def sont_numerotes(un: Chemin, autre: Chemin) -> bool:
    """Vrai si leurs noms disent lequel est au joueur 1 : « tas1 » et « tas2 », par exemple."""
    uns, autres = (re.findall(r"\d|[A-Z]?[a-z]+|[A-Z]", str(chemin)) for chemin in (un, autre))
    differences = {f"{mot} {sien}".lower() for mot, sien in zip(uns, autres) if mot != sien}
    return len(uns) == len(autres) and bool(differences) and differences <= _NUMEROS


def paires_possibles(
    histoires: Histoires, traits: Sequence[Traits], nommes: Sequence[str]
) -> Iterator[PaireDeSuites]:
    """Celles qui reçoivent une donne ; `nommes` impose leurs variables."""
    for chemins in _suites_deux_a_deux(histoires, nommes):
        histoire = histoire_commune(histoires, chemins)
        moments, positions = list(histoire), list(histoire.values())
        departs = fins_de_donne(positions)
        if not departs:
            continue
        depart = departs[0]
        paire = PaireDeSuites(chemins, moments[depart], positions[depart])
        if nommes:
            convient = [chemin.variable for chemin in chemins] == list(nommes)
        else:
            ensuite = positions[depart + 1 :]
            partage = _partage_un_jeu(paire, ensuite, traits)
            convient = partage and _sont_des_cartes(paire, ensuite, traits)
        if convient:
            yield paire


def _suites_deux_a_deux(
    histoires: Histoires, nommes: Sequence[str]
) -> Iterator[tuple[Chemin, Chemin]]:
    """Celles d'une même fonction ; si on la connaît, celle du joueur 1 vient d'abord."""
    grandes = [
        chemin
        for chemin, histoire in histoires.items()
        if any(len(tas) >= _SUITE_MIN for _moment, tas in histoire)
    ]
    for un, autre in combinations(grandes, 2):
        if un.fonction == autre.fonction:
            a_l_envers = un.variable == nommes[1] if nommes else sont_numerotes(autre, un)
            yield (autre, un) if a_l_envers else (un, autre)


def _partage_un_jeu(
    paire: PaireDeSuites, ensuite: Sequence[DeuxTas], traits: Sequence[Traits]
) -> bool:
    """Vrai pour deux mains de tailles voisines ; faux pour un jeu et la main que l'on en tire."""
    petite, grande = sorted(paire.donne, key=len)
    if len(petite + grande) < (_JEU_MIN if ensuite else _JEU_IMMOBILE_MIN):
        return False
    if len(traits[petite[0]]) != len(traits[grande[0]]):  # ce ne sont pas les mêmes objets
        return False
    if len(grande) >= 2 * len(petite):  # un jeu entier a le double d'une main
        return False
    if sont_numerotes(*paire.chemins):
        return True
    if len(grande) - len(petite) > _ECART_MAX and not _sont_rangees_pareil(*paire.chemins):
        return False
    a_ses_propres_cartes = bool(Counter(petite) - Counter(grande))
    return a_ses_propres_cartes and not _l_une_se_verse_dans_l_autre(paire, ensuite)


def _sont_des_cartes(
    paire: PaireDeSuites, ensuite: Sequence[DeuxTas], traits: Sequence[Traits]
) -> bool:
    """Vrai si leurs valeurs se lisent ou, à défaut, si un joueur en prend à l'autre."""
    if lectures(traits, reunir(paire.donne)):
        return True
    return any(any(ont_gagne(paire.donne, tas)) for tas in ensuite)


def _sont_rangees_pareil(un: Chemin, autre: Chemin) -> bool:
    """Vrai pour « mains[0] » et « mains[1] », ou pour « moi.cartes » et « lui.cartes »."""
    return un.variable == autre.variable or (bool(un.acces) and un.acces == autre.acces)


def _l_une_se_verse_dans_l_autre(paire: PaireDeSuites, ensuite: Sequence[DeuxTas]) -> bool:
    """Vrai si les cartes vont toujours dans le même sens, jusqu'à la dernière."""
    if len(ensuite) < _MOUVEMENTS_D_UN_VERSEMENT:
        return False
    tailles = [len(gauche) for gauche, _droite in ensuite]
    if tailles not in (sorted(tailles), sorted(tailles, reverse=True)):
        return False
    return not all(ensuite[-1]) and len(reunir(ensuite[-1])) == len(reunir(paire.donne))
