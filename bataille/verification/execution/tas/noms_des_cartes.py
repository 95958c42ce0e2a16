"""Reconnaître une valeur ou une couleur dans un texte du programme : « Valet♦ », « 10 de cœur »."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import lru_cache

from ....arbitre.transcription.noms import extraire, simplifier

_TEXTES_RETENUS = 1024  # une borne sur la mémoire


@lru_cache(maxsize=_TEXTES_RETENUS)
def valeur_nommee(texte: str) -> int | None:
    """La première valeur que nomme ce texte, de 0 pour le deux à 12 pour l'as."""
    mots = re.findall(r"\d+", texte) or re.findall(r"[A-Z]?[a-z]+|[A-Z]+", simplifier(texte))
    carte = _premiere_carte(f"{mot} de pique" for mot in mots)
    return None if carte is None else carte // 4


@lru_cache(maxsize=_TEXTES_RETENUS)
def couleur_nommee(texte: str) -> int | None:
    """La première couleur que nomme ce texte, par un mot ou par son signe, de 0 à 3."""
    mots = re.findall(r"[A-Za-z]{3,}|[^\w\s]", simplifier(texte))
    carte = _premiere_carte(f"roi de {mot}" for mot in mots)
    return None if carte is None else carte % 4


def _premiere_carte(noms: Iterable[str]) -> int | None:
    """`extraire` ne lit que des noms entiers, et rend 4 × valeur + couleur."""
    for nom in noms:
        cartes, _reste = extraire(nom, False)
        if cartes and cartes[0] >= 0:
            return cartes[0]
    return None
