"""Les programmes qui se ressemblent plus que ne le veut un même sujet."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from .empreintes import empreinte
from .gabarit import modele

CORRIGE = "le corrigé (exemples/corrige)"
PART_MIN = 2 / 3  # des suites de mots du plus court des deux programmes
# Les premières étapes du sujet ne s'écrivent que d'une façon : les avoir en commun ne dit rien,
# sauf si elles font presque tout des deux programmes. Et la seule distribution ne dit jamais rien.
SUITES_BANALES = 150
PRESQUE_TOUT = 0.7
SUITES_MIN = 70


class Proche(NamedTuple):
    nom: str
    part: float


def rapprocher(empreintes: Mapping[str, frozenset[int]]) -> dict[str, list[Proche]]:
    """Pour chaque groupe, ceux dont il est proche, corrigé compris, du plus proche au moins."""
    # Le corrigé n'est pas dans l'archive des élèves : seule son empreinte voyage.
    corrige = frozenset(int(mot, 16) for mot in modele("reponse.txt").split())
    # Card est aussi lue sous un autre nom, qu'un élève a pu lui donner.
    fourni = empreinte(
        [modele("main.py.txt"), modele("jeu.py.txt").replace("class Card", "class _")]
    )
    propres = {nom: e - fourni for nom, e in {**empreintes, CORRIGE: corrige}.items()}
    proches = {}
    for nom in empreintes:
        tous = [Proche(autre, part_commune(propres[nom], e)) for autre, e in propres.items()]
        retenus = [proche for proche in tous if proche.nom != nom and proche.part >= PART_MIN]
        proches[nom] = sorted(retenus, key=lambda proche: -proche.part)
    return proches


def part_commune(une: frozenset[int], autre: frozenset[int]) -> float:
    communes = len(une & autre)
    court, long = sorted([len(une), len(autre)])
    assez = max(SUITES_MIN, min(SUITES_BANALES, PRESQUE_TOUT * long))
    return communes / court if communes >= assez else 0
