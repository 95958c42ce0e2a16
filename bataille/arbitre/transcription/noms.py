"""Reconnaître le nom d'une carte, dans une phrase ou dans un dessin."""

from __future__ import annotations

import re

from ...outils.francais import sans_accents
from ..observations import NUMERO_DU_JOKER

INCONNUE = -1

_VALEURS = {
    nom: valeur
    for valeur, noms in enumerate(
        [
            *("2 deux two", "3 trois three", "4 quatre four", "5 cinq five", "6 six"),
            *("7 sept seven", "8 huit eight", "9 neuf nine", "10 dix ten t"),
            *("j v valet jack 11", "q d dame reine queen 12", "k r roi king 13", "a as ace 1 14"),
        ]
    )
    for nom in noms.split()
}
_COULEURS = {
    nom: couleur
    for couleur, noms in enumerate(
        [
            "♠ ♤ pique piques pic spade spades pi s p",
            "♥ ♡ ❤ coeur coeurs heart hearts co h",
            "♦ ♢ carreau carreaux careau diamond diamonds ca d k",
            "♣ ♧ trefle trefles treffle club clubs tr t",
        ]
    )
    for nom in noms.split()
}

_SIGNE = "[♠♥♦♣♤♡♢♧❤]"
_MOT = "(?:" + "|".join(nom for nom in _COULEURS if len(nom) > 2) + r")\b"
_VALEUR = "|".join(sorted(_VALEURS, key=len, reverse=True))
_CARTE = re.compile(
    # « Dame de Carreau », « Q♦ », « ('Dame', 'Carreau') »
    rf"(?i:(?<![\w@])(?P<valeur>{_VALEUR})(?: *(?:de|of) *|['\"]?[ ,_(-]{{0,3}}['\"]?)"
    rf"(?P<couleur>{_MOT}|{_SIGNE})(?: ?{_SIGNE}(?!\w))?)"
    rf"|(?i:(?<!\w)(?P<signe>{_SIGNE}) ?(?P<apres>{_VALEUR})\b)"
    # En majuscules seulement, sans quoi « as » et « ah » seraient des cartes.
    r"|\b(?P<sigle>(?:10|[2-9TJQKA])[SHDC]|(?:10|[1-9VDRJQKA])(?:C[ao]|[PCKT]))\b"
    r"|(?i:\b(?P<joker>joker)\b|🃏)"
    # Une valeur ou une couleur mal écrite : passer cette carte sous silence fausserait tout.
    rf"|\b(?P<inconnue>(?i:\w+ de (?:{_MOT}|{_SIGNE})|\w{{1,2}}{_SIGNE})"
    r"|(?i:valet|dame|roi|as) de \w+|(?<!@)\d+ de [A-Z]\w+)"
)
_COUPLE = re.compile(r"\( ?(\d\d?) ?, ?(\d\d?) ?\)")
_SIGLE = re.compile(r"(10|.)(.+)")
_JOKER_DESSINE = re.compile(r"jo\w*|jkr?|[★☆*🃏]+")


def simplifier(texte: str) -> str:
    if texte.isascii():
        return texte
    return sans_accents(texte).replace("œ", "oe").replace("Œ", "OE").replace("’", "'")


def valeurs_des_couples(texte: str) -> int:
    """Le nombre de valeurs du jeu si les couples de ce texte sont des cartes, comme le (5, 2) de
    l'énoncé ; 0 s'ils sont autre chose, un score par exemple."""
    couples = [(int(i), int(j)) for i, j in _COUPLE.findall(texte)]
    for valeurs in (8, 13):
        if sum(i < valeurs and j < 4 for i, j in couples) > max(1, 0.95 * len(couples)):
            return valeurs
    return 0


def extraire(texte: str, c_pour_coeur: bool, couples: int = 0) -> tuple[list[int], str]:
    """Les cartes que nomme un texte simplifié, et ce texte où chacune est remplacée par §."""
    cartes = []

    def traduire(couple: re.Match[str]) -> str:
        i, j = int(couple[1]), int(couple[2])
        return f" {i + 15 - couples}{'♠♥♦♣'[j]} " if i < couples and j < 4 else couple[0]

    def noter(nom: re.Match[str]) -> str:
        if nom["sigle"]:
            sigle = _SIGLE.fullmatch(nom["sigle"])
            assert sigle
            cartes.append(_carte(sigle[1], sigle[2], c_pour_coeur))
        elif nom["valeur"] or nom["apres"]:
            valeur, couleur = nom["valeur"] or nom["apres"], nom["couleur"] or nom["signe"]
            cartes.append(_carte(valeur, couleur, c_pour_coeur))
        else:
            cartes.append(INCONNUE if nom["inconnue"] else NUMERO_DU_JOKER)
        return "§"

    if couples:
        texte = " ".join(_COUPLE.sub(traduire, texte).split())
    return cartes, _CARTE.sub(noter, texte.replace("§", " "))


def carte_dessinee(inscriptions: list[str], c_pour_coeur: bool) -> int:
    """La carte qui porte ces inscriptions, lues de haut en bas."""
    mots = simplifier(" ".join(inscriptions)).lower().split()
    if mots and _JOKER_DESSINE.fullmatch(mots[0]):
        return NUMERO_DU_JOKER
    for mot in mots[1:]:
        # La valeur est répétée en bas : « D » puis « D » ne fait pas une dame de carreau.
        if mot != mots[0] or mots.count(mot) > 2:
            carte = _carte(mots[0], mot, c_pour_coeur)
            if carte != INCONNUE:
                return carte
    cartes, _reste = extraire(simplifier(" ".join(inscriptions)), c_pour_coeur)
    return cartes[0] if cartes else INCONNUE


def _carte(valeur: str, couleur: str, c_pour_coeur: bool) -> int:
    valeur, couleur = valeur.lower(), couleur.lower()
    rang = (1 if c_pour_coeur else 3) if couleur == "c" else _COULEURS.get(couleur)
    if valeur not in _VALEURS or rang is None:
        return INCONNUE
    return 4 * _VALEURS[valeur] + rang
