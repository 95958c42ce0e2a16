"""Ranger un flux de nœuds : le texte qui se suit devient un paragraphe, composé à la française."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby
from typing import Any

from .arbre import SAUT, Noeud, texte_de
from .typographie import composer

_PARAGRAPHES = ("paragraphe", "consigne", "titre")
_BLOCS = (*_PARAGRAPHES, "liste", "tableau", "citation", "filet", "code", "image")
_PLACE_PRISE = {"saut": "\n", "case": ""}  # pour la typographie, tout le reste est un mot


def en_blocs(flux: list[Any], cote: str = "left") -> list[Noeud]:
    blocs: list[Noeud] = []
    for est_un_bloc, suite in groupby(flux, _est_un_bloc):
        if est_un_bloc:
            blocs += suite
        elif contenu := _composer(_rogner(list(suite))):
            que_des_images = _a_une_image(contenu) and not texte_de(contenu).strip()
            place = "center" if que_des_images else cote
            blocs.append({"genre": "paragraphe", "cote": place, "contenu": contenu})
    return blocs


def en_ligne(flux: list[Any]) -> list[Any]:
    """Le contenu d'un titre ou d'une légende, où il n'y a pas de paragraphes."""
    contenu: list[Any] = []
    for bloc in en_blocs(flux):
        contenu += [SAUT] if contenu else []
        contenu += bloc["contenu"] if bloc["genre"] in _PARAGRAPHES else [bloc]
    return contenu


def envelopper(flux: list[Any], style: Noeud) -> list[Any]:
    """Un style entre dans les blocs qu'il entoure : un titre en gras reste un titre."""
    enveloppe = []
    for est_un_bloc, groupe in groupby(flux, lambda n: _est_un_bloc(n) and n["genre"] != "image"):
        suite = list(groupe)
        if est_un_bloc:
            enveloppe += [
                {**bloc, "contenu": [{**style, "contenu": bloc["contenu"]}]}
                if bloc["genre"] in _PARAGRAPHES
                else {**style, "contenu": [bloc]}
                for bloc in suite
            ]
        elif _rogner(suite) or (len(suite) == len(flux) and style.get("note")):
            enveloppe.append({**style, "contenu": suite})
        else:
            enveloppe += suite
    return enveloppe


def _est_un_bloc(noeud: Any) -> bool:
    return isinstance(noeud, dict) and noeud["genre"] in _BLOCS


def _a_une_image(contenu: list[Any]) -> bool:
    noeuds = [noeud for noeud in contenu if isinstance(noeud, dict)]
    return any(n["genre"] == "vignette" or _a_une_image(n.get("contenu", [])) for n in noeuds)


def _rogner(suite: list[Any]) -> list[Any]:
    """Sans sauts aux deux bouts, ni espaces au bord des lignes."""
    noeuds: list[Any] = [SAUT]
    for est_du_texte, groupe in groupby(suite, lambda noeud: isinstance(noeud, str)):
        voisins = list(groupe)
        noeuds += ["".join(voisins)] if est_du_texte else voisins
    noeuds.append(SAUT)
    for rang, noeud in enumerate(noeuds):
        if isinstance(noeud, str):
            noeud = noeud.lstrip(" \t") if noeuds[rang - 1] == SAUT else noeud
            noeuds[rang] = noeud.rstrip(" \t") if noeuds[rang + 1] == SAUT else noeud
    pleins = [rang for rang, noeud in enumerate(noeuds) if noeud and noeud != SAUT]
    return list(filter(None, noeuds[pleins[0] : pleins[-1] + 1])) if pleins else []


def _composer(contenu: list[Any]) -> list[Any]:
    return _replacer(contenu, iter(composer(list(_morceaux(contenu)))))


def _est_un_style(noeud: Any) -> bool:
    return isinstance(noeud, dict) and "contenu" in noeud and not _est_un_bloc(noeud)


def _morceaux(contenu: list[Any]) -> Iterator[str]:
    for noeud in contenu:
        if _est_un_style(noeud):
            yield from _morceaux(noeud["contenu"])
        else:
            yield noeud if isinstance(noeud, str) else _PLACE_PRISE.get(noeud["genre"], "mot")


def _replacer(contenu: list[Any], morceaux: Iterator[str]) -> list[Any]:
    noeuds: list[Any] = []
    for noeud in contenu:
        if _est_un_style(noeud):
            noeuds.append({**noeud, "contenu": _replacer(noeud["contenu"], morceaux)})
        else:
            morceau = next(morceaux)
            noeuds.append(morceau if isinstance(noeud, str) else noeud)
    return noeuds
