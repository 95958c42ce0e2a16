"""Deux versions côte à côte, en texte."""

from __future__ import annotations

import textwrap
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import zip_longest

from ..outils.francais import inoffensif

_CONTEXTE = 3  # les lignes communes montrées autour d'une différence
_SUITE = "    "  # ce qui décale la suite d'une ligne trop longue


def cote_a_cote(titres: tuple[str, str], mien: str, sien: str, largeur: int) -> str:
    """« * » sépare deux lignes différentes, et « | » deux lignes pareilles."""
    colonne = (largeur - len(" | ")) // 2
    lignes = []
    for gauche, signe, droite in [
        (titres[0], "|", titres[1]),
        ("-" * colonne, "|", "-" * colonne),
        *_aligner(_lignes(mien), _lignes(sien)),
    ]:
        for une, autre in zip_longest(_plier(gauche, colonne), _plier(droite, colonne)):
            lignes.append(f"{une or '':<{colonne}} {signe} {autre or ''}".rstrip())
    return "\n".join(lignes)


def _lignes(texte: str) -> list[str]:
    return [inoffensif(ligne.expandtabs(4).rstrip()) for ligne in texte.split("\n")]


def _aligner(miennes: list[str], siennes: list[str]) -> Iterator[tuple[str, str, str]]:
    comparaison = SequenceMatcher(None, miennes, siennes, autojunk=False)
    for sorte, debut, fin, son_debut, sa_fin in comparaison.get_opcodes():
        gauche, droite = miennes[debut:fin], siennes[son_debut:sa_fin]
        if sorte == "equal" and len(gauche) > 2 * _CONTEXTE + 1:
            gauche = droite = [*gauche[:_CONTEXTE], "[...]", *gauche[-_CONTEXTE:]]
        for une, autre in zip_longest(gauche, droite, fillvalue=""):
            yield une, "|" if une == autre else "*", autre


def _plier(ligne: str, colonne: int) -> list[str]:
    retrait = " " * min(len(ligne) - len(ligne.lstrip()), colonne // 2)
    pliee = textwrap.wrap(
        ligne.lstrip(), colonne, initial_indent=retrait, subsequent_indent=retrait + _SUITE
    )
    return pliee or [""]
