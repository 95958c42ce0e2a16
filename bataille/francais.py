"""Écrire en français : nombres, accords, et texte sûr pour un terminal."""

from __future__ import annotations

import unicodedata
from collections.abc import Sequence

_EN_ASCII = str.maketrans(
    {
        **dict.fromkeys("┌┐└┘", "+"),
        **dict.fromkeys("─–—·", "-"),
        **dict(zip("♠♥♦♣★«»’×", 'SHDC*""\'x')),
        **{"œ": "oe", "Œ": "OE", "æ": "ae", "→": "->", "≈": "~", "±": "+/-", "≤": "<="},
    }
)


def nombre(valeur: float, decimales: int = 0) -> str:
    """1234.5 s'écrit « 1 234,5 »."""
    texte = f"{valeur:,}" if isinstance(valeur, int) else f"{valeur:,.{decimales}f}"
    return texte.replace(",", " ").replace(".", ",")


def accorder(n: int, nom: str, pluriel: str = "") -> str:
    """« 1 pli », « 2 plis »."""
    return f"{nombre(n)} {nom if n < 2 else pluriel or nom + 's'}"


def enumerer(mots: Sequence[str]) -> str:
    """« a, b et c »."""
    return " et ".join(filter(None, [", ".join(mots[:-1]), *mots[-1:]]))


def sans_accents(texte: str) -> str:
    lettres = unicodedata.normalize("NFKD", texte)
    return "".join(c for c in lettres if unicodedata.category(c) != "Mn")


def en_ascii(texte: str) -> str:
    texte = texte.replace("« ", "«").replace(" »", "»").translate(_EN_ASCII)
    return sans_accents(texte).encode("ascii", "replace").decode()


def inoffensif(texte: str) -> str:
    """Rend visibles les caractères de contrôle, qu'un terminal exécuterait."""
    return "".join(
        c if c.isprintable() or unicodedata.category(c) == "Zs" else ascii(c)[1:-1] for c in texte
    )
