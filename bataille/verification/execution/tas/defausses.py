"""Trouver les défausses : les suites où certains programmes entassent les cartes gagnées."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from itertools import combinations

from ..conteneurs import Chemin
from ..inventaire import Histoires
from ..mouvements import DeuxTas, Tas
from ..observateur import Suite
from .ecarts import gestes, reunir
from .paires import PaireDeSuites, histoire_commune


def trouver_les_defausses(paire: PaireDeSuites, histoires: Histoires) -> list[Chemin]:
    """Celle de chaque main, si les mains ne font que se vider ; sinon, une liste vide."""
    fin, mains = _fin_de_la_descente(paire, histoires)
    gains = {}
    for chemin, histoire in histoires.items():
        naissance, _contenu = histoire[0]
        contenus = [tas for moment, tas in histoire if moment <= fin]
        if naissance > paire.moment and _recoit_les_plis(contenus, paire.donne):
            gains[chemin] = contenus[-1]
    jeu = reunir(paire.donne)
    for un, autre in combinations(gains, 2):
        gagnees = gains[un] + gains[autre]
        en_trop = Counter(gagnees + reunir(mains)) - Counter(jeu)
        if not en_trop and len(gagnees) > len(jeu) / 2:
            if _ressemblance(autre, paire.chemins) > _ressemblance(un, paire.chemins):
                return [autre, un]
            return [un, autre]
    return []


def avec_les_defausses_echangees(tas: Sequence[Sequence[Suite]]) -> list[list[list[Suite]]]:
    """Ces tas où chacun a la défausse de l'autre, si leurs noms ne disent pas à qui elles sont."""
    if len(tas[0]) == 1:
        return []
    (main1, defausse1), (main2, defausse2) = tas
    mains = main1.chemin, main2.chemin
    if _ressemblance(defausse1.chemin, mains) != _ressemblance(defausse2.chemin, mains):
        return []
    return [[[main1, defausse2], [main2, defausse1]]]


def _fin_de_la_descente(paire: PaireDeSuites, histoires: Histoires) -> tuple[int, DeuxTas]:
    """Le dernier moment avant qu'une main soit vide ou reçoive une carte, et les mains alors."""
    fin, mains = paire.moment, paire.donne
    for moment, tas in histoire_commune(histoires, paire.chemins).items():
        if moment <= paire.moment:
            continue
        if not all(tas) or any(geste.gain > 0 for geste in gestes(mains, tas)):
            break
        fin, mains = moment, tas
    return fin, mains


def _recoit_les_plis(contenus: Sequence[Tas], donne: DeuxTas) -> bool:
    """Vrai si cette suite ne fait que grandir, et finit avec des cartes des deux mains."""
    if not contenus or any(set(main).isdisjoint(contenus[-1]) for main in donne):
        return False
    tailles = [len(tas) for tas in contenus]
    return tailles == sorted(tailles)


def _ressemblance(chemin: Chemin, mains: Sequence[Chemin]) -> int:
    """Positive si ce chemin ressemble plus à celui de la première main qu'à l'autre."""
    premiere, seconde = map(_mots, mains)
    return len(_mots(chemin) & premiere) - len(_mots(chemin) & seconde)


def _mots(chemin: Chemin) -> set[str]:
    return set(re.findall(r"\d|[^\W\d_][^\W\d_A-Z]*", str(chemin)))
