"""Écarter les cartes qu'un texte nomme sans qu'elles soient posées."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain, groupby, islice
from typing import Callable, NamedTuple

from .formes import forme_abregee, sans_nombres, sans_numeros
from .noms import extraire, simplifier
from .phrases import Phrase, Usages

_COLONNE_MIN = 7  # une bataille ne fait pas poser tant de cartes d'affilée
_TITRES_MAX = 100
_ACCORD = re.compile(r"\b(?:l[ea] |l'|une? )(?=§)|s\b")


class Filtre(NamedTuple):
    """Les cartes du texte à ignorer. Par défaut, seulement celles écrites en colonne."""

    ignores: frozenset[str] = frozenset()  # familles de phrases et titres de dessins
    colonnes: bool = False  # des cartes écrites l'une sous l'autre sont-elles des poses ?
    sans_la_premiere: bool = False  # le texte peut commencer entre les deux cartes d'une pose


def famille(phrase: Phrase) -> str:
    """Ce qu'ont en commun les phrases d'un même `print`."""
    forme = sans_numeros(_sans_accords(phrase.forme))
    return forme_abregee(forme) if len(phrase.cartes) > 2 else forme


def filtrer(
    lignes: Iterable[str], filtre: Filtre, usages: Usages, lire: Callable[[str], Phrase | None]
) -> Iterator[str]:
    """Les mêmes lignes, où les cartes écartées sont effacées."""

    def forme_a_une_carte(ligne: str) -> str:
        phrase = lire(ligne)
        return _sans_accords(phrase.forme) if phrase and len(phrase.cartes) == 1 else ""

    def effacer(ligne: str) -> str:
        return extraire(simplifier(ligne), usages.c_pour_coeur, usages.couples)[1]

    def est_ecartee(ligne: str) -> bool:
        phrase = lire(ligne)
        return bool(phrase and phrase.cartes and famille(phrase) in filtre.ignores)

    if filtre.ignores:
        lignes = (effacer(ligne) if est_ecartee(ligne) else ligne for ligne in lignes)
    titre, a_sauter = "", filtre.sans_la_premiere
    colonnes: set[tuple[str, str]] = set()
    for forme, serie in groupby(lignes, forme_a_une_carte):
        if not forme:
            for ligne in serie:
                titre = ligne if ligne.strip() else titre
                yield ligne
            continue
        debut = list(islice(serie, _COLONNE_MIN))
        # Un tas affiché à chaque pli maigrit, mais il garde son titre.
        colonne, titre = (sans_nombres(titre), forme), ""
        longue = len(debut) == _COLONNE_MIN
        if longue and colonne[0] and len(colonnes) < _TITRES_MAX:
            colonnes.add(colonne)
        cartes: Iterator[str] = chain(debut, serie)  # noqa: B031 (on en reprend la suite)
        if (longue or colonne in colonnes) and not filtre.colonnes:
            cartes = map(effacer, cartes)
        elif a_sauter:
            debut[0], a_sauter = effacer(debut[0]), False
        yield from cartes


@lru_cache(maxsize=256)
def _sans_accords(forme: str) -> str:
    """La forme sans articles ni pluriels, qui varient avec la carte ou le nombre."""
    return _ACCORD.sub("", forme)
