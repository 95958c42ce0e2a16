"""Ce qui reste d'un programme quand on en change les noms, les textes et la présentation.

Le code est lu par suites de quelques mots. Dans chacune, un nom devient son rang d'apparition :
`a = a + b` et `n = n + pas` donnent la même suite, mais pas `a = b + c`.

`tokenize` ne sert pas ici : il s'arrête à une erreur de syntaxe, qui cacherait donc une copie.
"""

from __future__ import annotations

import keyword
import re
import zlib
from collections.abc import Iterable, Iterator
from typing import NamedTuple

LONGUEUR = 12  # d'une suite, en mots
_CLASSES_DU_COURS = ("Card", "Pile", "File")
_SANS_INTERET = ("import", "from", "print", "pass", "raise", "assert")
_TEXTE = '""'
_ENTRE_GUILLEMETS = r"""'''.*?'''|\"\"\".*?\"\"\"|'(?:\\.|[^'\\\n])*'|"(?:\\.|[^"\\\n])*\""""
_COMMENTAIRE_OU_TEXTE = re.compile(rf"\#[^\n]*|{_ENTRE_GUILLEMETS}", re.S)
_MOT = re.compile(
    rf"(?P<texte>[rbfuRBFU]{{0,2}}(?:{_ENTRE_GUILLEMETS}))"
    r"|(?P<saut>\n)|\#[^\n]*|\\\n"
    r"|(?P<mot>\d+\.\d*|\w+|(?:\*\*|//|<<|>>|[-+*/%&|^<>=!:])=|\*\*|//|<<|>>|->|[^\s'\"])",
    re.S,
)


class Mot(NamedTuple):
    texte: str
    ligne: int


def empreinte(codes: Iterable[str]) -> frozenset[int]:
    return frozenset(s for code in codes for mots in passages(code) for s, _ in suites(mots))


def sans_commentaires(code: str) -> str:
    """Le code, sans ses commentaires ni ses docstrings."""

    def garder(trouve: re.Match[str]) -> str:
        avant = code[code.rfind("\n", 0, trouve.start()) + 1 : trouve.start()]
        docstring = trouve[0].startswith(('"""', "'''")) and not avant.strip()
        return "" if docstring or trouve[0].startswith("#") else trouve[0]

    return _COMMENTAIRE_OU_TEXTE.sub(garder, code)


def suites(mots: list[Mot]) -> Iterator[tuple[int, set[int]]]:
    """Chaque suite de ce passage, résumée en un nombre, avec les lignes qu'elle occupe."""
    for debut in range(len(mots) - LONGUEUR + 1):
        textes, lignes = zip(*mots[debut : debut + LONGUEUR])
        rangs: dict[str, str] = {}
        for texte in textes:
            if texte.isidentifier() and not keyword.iskeyword(texte):
                rangs.setdefault(texte, f"${len(rangs)}")
        suite = " ".join(rangs.get(texte, texte) for texte in textes)
        yield zlib.crc32(suite.encode(errors="replace")), set(lignes)


def passages(code: str) -> list[list[Mot]]:
    """Un passage par fonction, pour que leur ordre ne compte pas."""
    trouves: list[list[Mot]] = [[]]
    retrait_du_cours = None
    retrait_de_la_fonction = -1
    for retrait, mots in _instructions(code):
        if retrait_du_cours is not None and retrait > retrait_du_cours:
            continue
        premier, *suite = (mot.texte for mot in mots)
        du_cours = premier == "class" and any(nom in _CLASSES_DU_COURS for nom in suite[:1])
        retrait_du_cours = retrait if du_cours else None
        if premier in ("def", "class"):
            trouves.append([])  # l'en-tête est omis : annotations et valeurs par défaut varient
            retrait_de_la_fonction = retrait
        elif premier not in _SANS_INTERET and {premier, *suite} != {_TEXTE}:
            if retrait <= retrait_de_la_fonction:
                trouves.append([])
                retrait_de_la_fonction = -1
            trouves[-1] += mots
    return trouves


def _instructions(code: str) -> Iterator[tuple[int, list[Mot]]]:
    """Le retrait et les mots de chacune. Une parenthèse oubliée ne déborde pas de son bloc."""
    mots: list[Mot] = []
    retrait = ouvertes = 0
    for son_retrait, ligne in _lignes(code):
        fermante = ligne[0].texte in (")", "]", "}")
        if mots and not (ouvertes > 0 and (son_retrait > retrait or fermante)):
            yield retrait, mots
            mots = []
        if not mots:
            retrait, ouvertes = son_retrait, 0
        mots += ligne
        ouvertes += sum((m.texte in "([{") - (m.texte in ")]}") for m in ligne)
    if mots:
        yield retrait, mots


def _lignes(code: str) -> Iterator[tuple[int, list[Mot]]]:
    for triple in ('"""', "'''"):
        if code.count(triple) % 2:  # il en manque un : le code passerait pour du texte
            code = code.replace(triple, "'")
    code = code.expandtabs(4)
    mots: list[Mot] = []
    ligne, debut, retrait = 1, 0, 0
    for trouve in _MOT.finditer(f"{code}\n"):
        if trouve["texte"] or trouve["mot"]:
            retrait = retrait if mots else trouve.start() - debut
            mots.append(Mot(trouve["mot"] or _TEXTE, ligne))
        elif trouve["saut"]:
            if mots:
                yield retrait, mots
            mots, debut = [], trouve.end()
        ligne += trouve[0].count("\n")
