"""Ce qui reste d'un programme quand on en change les noms, les textes et la présentation.

Le code est lu par suites de quelques mots. Dans chacune, un nom devient son rang d'apparition :
`a = a + b` et `n = n + pas` donnent la même suite, mais pas `a = b + c`.
"""

from __future__ import annotations

import io
import keyword
import tokenize
import zlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from ..coeur.erreurs import ErreurBataille
from ..outils.cellules import cellules_de_code
from ..outils.lecteur import MEGAOCTET, decoder

LONGUEUR = 12  # d'une suite, en mots
_CODE_MAX = MEGAOCTET // 2  # lus par rendu : cinquante fois un programme ordinaire
_CLASSES_DU_COURS = ("Card", "Pile", "File")
_SANS_INTERET = ("import", "from", "print", "pass", "raise", "assert")
_TEXTE = '""'


def empreinte_du_dossier(dossier: Path) -> frozenset[int]:
    codes: list[str] = []
    reste = _CODE_MAX
    for chemin in sorted(dossier.rglob("*")):
        for code in codes_de(chemin):
            if len(code) <= reste:
                codes.append(code)
                reste -= len(code)
    return empreinte(codes)


def empreinte(codes: Iterable[str]) -> frozenset[int]:
    return frozenset(
        _resumer(mots[debut : debut + LONGUEUR])
        for code in codes
        for mots in _passages(code)
        for debut in range(len(mots) - LONGUEUR + 1)
    )


def codes_de(chemin: Path) -> list[str]:
    extension = chemin.suffix.lower()
    if chemin.is_file() and extension in (".py", ".ipynb"):
        texte = decoder(chemin.read_bytes())
        with suppress(ErreurBataille):  # un carnet abîmé : `verifier` le dira
            return [texte] if extension == ".py" else cellules_de_code(texte, chemin.name)
    return []


def _resumer(suite: list[str]) -> int:
    rangs: dict[str, str] = {}
    for mot in suite:
        if mot.isidentifier() and not keyword.iskeyword(mot):
            rangs.setdefault(mot, f"${len(rangs)}")
    return zlib.crc32(" ".join(rangs.get(mot, mot) for mot in suite).encode(errors="replace"))


def _passages(code: str) -> list[list[str]]:
    """Un passage par fonction, pour que leur ordre ne compte pas."""
    passages: list[list[str]] = [[]]
    retrait_du_cours = None
    retrait_de_la_fonction = -1
    for retrait, mots in _instructions(code):
        if retrait_du_cours is not None and retrait > retrait_du_cours:
            continue
        du_cours = mots[0] == "class" and any(nom in _CLASSES_DU_COURS for nom in mots[1:2])
        retrait_du_cours = retrait if du_cours else None
        if mots[0] in ("def", "class"):
            passages.append([])  # l'en-tête est omis : annotations et valeurs par défaut varient
            retrait_de_la_fonction = retrait
        elif mots[0] not in _SANS_INTERET and set(mots) != {_TEXTE}:
            if retrait <= retrait_de_la_fonction:
                passages.append([])
                retrait_de_la_fonction = -1
            passages[-1] += mots
    return passages


def _instructions(code: str) -> Iterator[tuple[int, list[str]]]:
    """Le retrait et les mots de chacune, jusqu'à la première que Python ne sait pas découper."""
    mots: list[str] = []
    retrait = dans_un_texte = 0
    with suppress(tokenize.TokenError, SyntaxError, ValueError):
        for jeton in tokenize.generate_tokens(io.StringIO(code, None).readline):
            genre = tokenize.tok_name[jeton.type]
            # Depuis Python 3.12, une f-chaîne arrive en plusieurs morceaux.
            dans_un_texte += genre.endswith("STRING_START") - genre.endswith("STRING_END")
            retrait += (genre == "INDENT") - (genre == "DEDENT")
            if dans_un_texte:
                continue
            if genre in ("NAME", "OP", "NUMBER"):
                mots.append(jeton.string)
            elif "STRING" in genre:
                mots.append(_TEXTE)
            elif genre == "NEWLINE" and mots:
                yield retrait, mots
                mots = []
