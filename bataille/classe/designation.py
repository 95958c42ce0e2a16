"""Quels élèves désigne le nom d'un rendu ou d'un rapport."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from .classe import Eleve
from .noms import coller, est_du_devoir, formes, mots_simples


class Designation(NamedTuple):
    eleves: list[Eleve]
    sure: bool = False  # sinon, ces élèves ne sont que des suggestions
    en_entier: bool = False  # ils sont nommés par leur prénom et leur nom
    ambigue: bool = False  # un même nom convient à plusieurs


def designer(texte: str, eleves: Sequence[Eleve]) -> Designation:
    """Sûre pour « roy_ana », « Ana et Tom » ou « rapport de Tom », s'il n'y a qu'un Tom."""
    suite = mots_simples(re.sub(r"[&+]", " et ", texte))
    entiers = _noms_entiers(suite, eleves)
    partiels = [
        [eleve for eleve in eleves if morceau <= set(mots_simples(eleve.nom))]
        for morceau in _morceaux(suite, set().union(*entiers))
    ]
    if entiers:
        return _nommes_en_entier(entiers, partiels)
    if partiels and all(partiels):
        trouves = list(dict.fromkeys(eleve for porteurs in partiels for eleve in porteurs))
        ambigue = any(len(porteurs) > 1 for porteurs in partiels)
        return Designation(trouves, not ambigue, ambigue=ambigue)
    utiles: set[str] = set().union(*_morceaux(suite, set()))
    return Designation([eleve for eleve in eleves if utiles.intersection(mots_simples(eleve.nom))])


def cumuler(designations: Sequence[Designation]) -> Designation:
    """Tous leurs élèves. Elle n'est sûre que si chacune l'est."""
    eleves = list(dict.fromkeys(eleve for une in designations for eleve in une.eleves))
    sure = bool(designations) and all(une.sure for une in designations)
    return Designation(eleves, sure, ambigue=any(une.ambigue for une in designations))


def _nommes_en_entier(
    entiers: dict[range, list[Eleve]], partiels: list[list[Eleve]]
) -> Designation:
    """Le reste du texte est un titre, comme « TP noté », à moins d'être un bout de nom."""
    nommes = [eleve for porteurs in entiers.values() for eleve in porteurs]
    autres = [eleve for porteurs in partiels for eleve in porteurs if eleve not in nommes]
    occupes = [rang for passage in entiers for rang in passage]
    ambigue = len(nommes) > len(entiers) or len(set(occupes)) < len(occupes)
    trouves = list(dict.fromkeys([*nommes, *autres]))
    return Designation(trouves, not (ambigue or autres), en_entier=True, ambigue=ambigue)


def _noms_entiers(suite: tuple[str, ...], eleves: Sequence[Eleve]) -> dict[range, list[Eleve]]:
    """Les passages qui sont un prénom et un nom, sauf ceux que contient un nom plus long."""
    porteurs = defaultdict(list)
    for eleve in eleves:
        if len(mots_simples(eleve.nom)) > 1:
            for forme in formes(eleve.nom):
                porteurs[forme].append(eleve)
    trouves: dict[range, list[Eleve]] = {}
    atteint = 0
    for debut in range(len(suite)):
        for fin in range(len(suite), max(debut, atteint), -1):
            if coller(suite[debut:fin]) in porteurs:
                trouves[range(debut, fin)] = porteurs[coller(suite[debut:fin])]
                atteint = fin
                break
    return trouves


def _morceaux(suite: tuple[str, ...], occupes: set[int]) -> list[set[str]]:
    """Les mots qui se suivent et peuvent être un nom : ni « rapport », ni « et », ni « TG1 »."""

    def est_libre(rang: int) -> bool:
        mot, suivant = suite[rang], "".join(suite[rang + 1 : rang + 2])
        est_une_classe = len(mot) <= 2 and suivant.isdigit()
        return not (rang in occupes or mot.isdigit() or est_une_classe or est_du_devoir(mot))

    passages = groupby(range(len(suite)), est_libre)
    trouves = [{suite[rang] for rang in rangs} for libre, rangs in passages if libre]
    return [morceau for morceau in trouves if morceau not in ({"groupe"}, {"equipe"})]
