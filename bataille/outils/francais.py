"""Lire et écrire en français : nombres, accords, et texte sûr pour un terminal."""

from __future__ import annotations

import re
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


def en_francais(valeur: float) -> str:
    """« 12,5 », « 14 » : deux décimales au plus."""
    return f"{valeur:.2f}".rstrip("0").rstrip(".").replace(".", ",")


def lire_entier(texte: str) -> int | None:
    """Lit 1000000, 1_000_000, « 1 000 000 » ou 1e6 ; None si ce n'est pas un entier."""
    forme = re.fullmatch(
        r"(-?[0-9]{1,30})(?:(?:[.,]([0-9]{1,9}))?e\+?([0-9]{1,2}))?",
        re.sub(r"[\s_]", "", texte.lower()),
    )
    if not forme:
        return None
    decimales = forme[2] or ""
    valeur, reste = divmod(
        int(forme[1] + decimales) * 10 ** int(forme[3] or 0), 10 ** len(decimales)
    )
    return None if reste else int(valeur)


def accorder(n: int, nom: str, pluriel: str = "") -> str:
    """« 1 pli », « 2 plis »."""
    return f"{nombre(n)} {nom if n < 2 else pluriel or nom + 's'}"


def lister(mots: Sequence[str]) -> str:
    """« a, b et c »."""
    return " et ".join(filter(None, [", ".join(mots[:-1]), *mots[-1:]]))


def de_qui(nom: str) -> str:
    """« de Léa », mais « d'Émile »."""
    return f"d'{nom}" if sans_accents(nom).lower().startswith(tuple("aeiou")) else f"de {nom}"


def lier_la_ponctuation(texte: str, espace: str) -> str:
    """Le texte, avec cette `espace` devant une ponctuation double et dans les guillemets."""
    return re.sub(r" (?=[:;!?»])|(?<=«) ", espace, texte)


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


def lignes_inoffensives(texte: str) -> str:
    """Comme `inoffensif`, mais les retours à la ligne restent."""
    return "\n".join(map(inoffensif, texte.split("\n")))
