"""Les façons dont un objet se vide peut-être, d'après l'effet de chacune de ses fonctions."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, islice, product
from typing import Any, NamedTuple

from ..cartes import Acces, traits
from ..comportement import Comportement, Compteur, Operation

_CASES_D_EN_TETE = 4  # des manuels rangent la tête, la queue et la taille au début du tableau


class Effet(NamedTuple):
    """Ce que fait une fonction qui ne reçoit que la structure, quand celle-ci a des cartes."""

    operation: Operation
    rendu: object
    la_change: bool


def entiers_de(objet: Any) -> dict[Acces, int]:
    """Ceux de ses attributs, de ses clés ou de ses premières cases."""
    champs = [((True, nom), valeur) for nom, valeur in getattr(objet, "__dict__", {}).items()]
    if isinstance(objet, dict):
        champs += [((False, cle), valeur) for cle, valeur in objet.items() if isinstance(cle, str)]
    elif isinstance(objet, list):
        cases = islice(enumerate(objet), _CASES_D_EN_TETE)
        champs += [((False, rang), valeur) for rang, valeur in cases]
    return {acces: valeur for acces, valeur in champs if type(valeur) is int}


def comportements_possibles(
    ebauche: Comportement, effets: Sequence[Effet], entiers: Mapping[Acces, int]
) -> Iterator[Comportement]:
    """Les plus ordinaires d'abord. `entiers` sont ceux de l'objet avant son premier ajout."""
    mesures: list[tuple[Operation | Compteur | None, bool]] = [*_mesures(effets)]
    mesures += [(compteur, False) for compteur in _compteurs(entiers)]
    mesures.append((None, False))
    for (tete, retirer), (mesure, vraie_a_vide), est_une_pile in product(
        _sorties(effets), mesures, (False, True)
    ):
        yield ebauche._replace(
            retirer=retirer,
            tete=tete,
            mesure=mesure,
            vraie_a_vide=vraie_a_vide,
            est_une_pile=est_une_pile,
        )


def _sorties(effets: Sequence[Effet]) -> Iterator[tuple[Operation | None, Operation]]:
    """Chaque façon de prendre une carte : ce qui la montre, au besoin, et ce qui la retire."""
    rendent = [effet for effet in effets if traits(effet.rendu)]
    yield from ((None, effet.operation) for effet in rendent if effet.la_change)
    for effet in effets:
        if effet.la_change and not traits(effet.rendu):
            yield from ((tete.operation, effet.operation) for tete in rendent)


def _mesures(effets: Sequence[Effet]) -> Iterator[tuple[Operation, bool]]:
    """Chacune, et si elle est vraie à vide. Une longueur, parfois lente, vient en dernier."""
    for effet in effets:
        if isinstance(effet.rendu, bool) or (effet.rendu is None and not effet.la_change):
            yield effet.operation, not effet.rendu
    yield from ((effet.operation, False) for effet in effets if type(effet.rendu) is int)


def _compteurs(entiers: Mapping[Acces, int]) -> Iterator[Compteur]:
    """Deux indices viennent en dernier : ils se rejoignent aussi quand un tableau est plein."""
    for acces, au_debut in entiers.items():
        yield from (Compteur(acces, a_vide) for a_vide in dict.fromkeys([0, au_debut]))
    yield from (Compteur(*indices) for indices in combinations(entiers, 2))
