"""Une ligne du programme, et la façon de la citer."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import NamedTuple

from ...outils.cellules import CELLULE

_DEBUT_DE_CELLULE = re.compile(re.escape(CELLULE) + r"(\d+)\]")
_CITATION_MAX = 160  # en caractères : deux lignes d'un terminal


class Lieu(NamedTuple):
    """Une ligne du programme, numérotée comme dans `Verification.sources`."""

    fichier: str
    ligne: int
    fonction: str | None = None


def situer(sources: Mapping[str, str], fichier: str | None, ligne: int | None) -> str:
    """« jeu.py, ligne 12 », ou « j.ipynb, cellule 3, ligne 2 » ; ce qui manque est omis."""
    if not (fichier and ligne):
        return fichier or ""
    for recul, texte in enumerate(reversed(sources.get(fichier, "").split("\n")[:ligne])):
        if cellule := _DEBUT_DE_CELLULE.fullmatch(texte):
            return f"{fichier}, cellule {cellule[1]}, ligne {recul}"
    return f"{fichier}, ligne {ligne}"


def citer(sources: Mapping[str, str], lieu: Lieu, debut: str = "") -> str:
    """L'adresse de cette ligne, puis son texte en retrait."""
    fonction = f", dans {lieu.fonction}" if lieu.fonction not in (None, "<module>") else ""
    texte = "".join(sources[lieu.fichier].split("\n")[lieu.ligne - 1 : lieu.ligne]).strip()
    adresse = situer(sources, lieu.fichier, lieu.ligne)
    return f"{debut}{adresse}{fonction} :\n    {texte[:_CITATION_MAX].expandtabs(1)}"
