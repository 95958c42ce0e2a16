"""Reconnaître un rendu d'une fois sur l'autre : ce que le professeur a tapé suit sa clé."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from .archives import distinguer
from .attribution import Rendu
from .noms import auteur, se_ressemblent


class Identite(NamedTuple):
    origine: str
    source: str
    nom: str
    identifiant: str | None


def reconnaitre(
    rendus: Sequence[Rendu], vus: Mapping[str, Any]
) -> tuple[dict[str, Identite], bool]:
    """Donne à chaque rendu la clé de celui qu'on a vu à sa place, ou qui en a changé.

    Rend toutes les identités, par clé, et vrai si un rendu n'a été reconnu qu'à son nom.
    """
    connus = {cle: Identite(*champs) for cle, champs in vus.items()}
    origines = {connu.origine: cle for cle, connu in connus.items()}
    for rendu in rendus:
        rendu.cle = origines.pop(rendu.origine, "")
    partis = {cle: connus[cle] for cle in origines.values()}
    deplaces = _deplaces(partis, [rendu for rendu in rendus if not rendu.cle])
    for cle, rendu in deplaces.items():
        rendu.cle = cle
    prises = set(map(str.lower, connus))
    for rendu in rendus:
        rendu.cle = rendu.cle or distinguer(rendu.origine, prises)
        connus[rendu.cle] = Identite(rendu.origine, rendu.source, rendu.nom, rendu.identifiant)
    return connus, any(not rendu.identifiant for rendu in deplaces.values())


def _deplaces(partis: Mapping[str, Identite], arrives: Sequence[Rendu]) -> dict[str, Rendu]:
    """Les arrivés qui ne peuvent être qu'un des partis, sous la clé de celui-ci."""
    paires = [(cle, r) for cle, parti in partis.items() for r in arrives if _est_lui(parti, r)]
    departs, arrivees = Counter(c for c, _r in paires), Counter(r.origine for _c, r in paires)
    uniques = {cle: r for cle, r in paires if departs[cle] == arrivees[r.origine] == 1}
    # Deux classes ont souvent un nom en commun, mais pas la plupart.
    effectifs = Counter(parti.source for parti in partis.values())
    revenus = Counter(partis[cle].source for cle in uniques)
    return {
        cle: rendu
        for cle, rendu in uniques.items()
        if rendu.identifiant or 2 * revenus[partis[cle].source] > effectifs[partis[cle].source]
    }


def _est_lui(parti: Identite, rendu: Rendu) -> bool:
    if parti.identifiant or rendu.identifiant:
        return parti.identifiant == rendu.identifiant and se_ressemblent(parti.nom, rendu.nom)
    return parti.nom == rendu.nom and bool(auteur(rendu.nom))
