"""Lire une ligne affichée par le programme : le gagnant, les cartes et les nombres qu'elle dit."""

from __future__ import annotations

import re
from functools import lru_cache

from ...arbitre.transcription.phrases import Phrase, Usages, comprendre
from ..execution.environnement_simule import sans_couleurs

# Une ligne qui annonce une partie nulle ; une ligne qui parle d'un gagnant ou d'un perdant.
NULLE = re.compile(
    r"(?i)\b(?:(?:partie|match) nul|pas de gagnant|ex.?(?:ae|æ)quo|(?:a|is) (?:draw|tie))"
)
RESULTAT = re.compile(r"(?i)gagn|mport|vict|vainq|perd|bravo|f.licit|\bw[io]n|\blos[et]|plus de")

_LIGNES_RETENUES = 4096  # une borne sur la mémoire : les mêmes lignes reviennent à chaque partie
# Nord et Sud sont les noms que `reponses.py` donne aux joueurs quand le programme en demande.
_NUMEROS = {"Nord": "1", "Sud": "2", "one": "1", "two": "2"}
_JOUEUR_NOMME = re.compile(r"(?:(?i:joueur|player) )?\b(Nord|Sud)\b|(?i:player (one|two))\b")
_JOUEUR_ZERO = re.compile(r"(?i)(?:joueur|player) ?0")
_VICTOIRE_EN_ANGLAIS = re.compile(r"(?i)\b(?:has won|wins)\b(?: round \d+)?")
_POLITESSE = re.compile(r"(?i)^\W*(?:bravo|f.licitations?)\W*|\b(?:tu as|vous avez) (?=gagn)")
_FIN_DE_PHRASE = re.compile(r"[.!] +(?=\w)")


@lru_cache(maxsize=_LIGNES_RETENUES)
def lire_la_ligne(octets: bytes) -> tuple[str, Phrase] | None:
    """Le texte de cette ligne, et ce qu'elle dit ; None si elle n'apprend rien.

    Un gagnant nommé « joueur 0 » y reste 0.
    """
    texte = sans_couleurs(octets.decode(errors="replace")).strip()
    usuel = _en_termes_usuels(texte)
    phrase = comprendre(usuel, Usages())
    if phrase is None:
        return None
    if phrase.gagnant is not None and not phrase.nette:
        phrase = _annonce_en_fin_de_ligne(usuel) or phrase
    return texte, phrase


def _en_termes_usuels(texte: str) -> str:
    """Ce texte, dans les tournures que connaît `comprendre`."""
    texte = _JOUEUR_NOMME.sub(_numeroter, texte)
    texte = _VICTOIRE_EN_ANGLAIS.sub("wins", texte)
    return _POLITESSE.sub("", texte)


def _numeroter(joueur: re.Match[str]) -> str:
    nom = joueur[1] or joueur[2].lower()
    return f"joueur {_NUMEROS[nom]}"


def _annonce_en_fin_de_ligne(texte: str) -> Phrase | None:
    """La dernière phrase de ce texte, si elle ne fait qu'annoncer un gagnant."""
    derniere = _FIN_DE_PHRASE.split(texte)[-1]
    nomme_zero = bool(_JOUEUR_ZERO.search(derniere))
    annonce = comprendre(derniere, Usages(premier_joueur=0 if nomme_zero else 1))
    if annonce is None or not annonce.nette:
        return None
    return annonce._replace(gagnant=0) if nomme_zero else annonce
