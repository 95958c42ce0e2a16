"""Dessiner des cartes en caractères."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TextIO

from ..coeur.cartes import COULEURS
from ..outils.francais import en_ascii

SIGNE_DU_JOKER = "★"
COULEURS_EN_ASCII = dict(zip(COULEURS, ("pique", "coeur", "carreau", "trefle")))
INTERIEUR = 7  # la largeur d'une carte, bords exclus
ECART = 7  # l'espace entre deux cartes

# Les trois valeurs du paramètre `visible` de l'énoncé.
SEULE, DE_DOS, SUR_LE_PAQUET = -1, 0, 1


def sait_dessiner(flux: TextIO) -> bool:
    """L'encodage de cette sortie contient-il les couleurs et les traits ?"""
    try:
        "┌─♠★".encode(getattr(flux, "encoding", None) or "utf-8")
    except (UnicodeEncodeError, LookupError):
        return False
    return True


def dessiner(valeur: str, couleur: str, visible: int, ascii_seul: bool = False) -> list[str]:
    """Les lignes d'une carte, toutes de la même largeur."""
    if visible == DE_DOS:
        face = ["/" * INTERIEUR] * 5
    else:
        marge = " " if len(valeur) < INTERIEUR else ""
        centre = COULEURS_EN_ASCII.get(couleur, couleur) if ascii_seul else couleur
        face = [
            (marge + valeur).ljust(INTERIEUR),
            " " * INTERIEUR,
            centre.center(INTERIEUR),
            " " * INTERIEUR,
            (valeur + marge).rjust(INTERIEUR),
        ]
    trait = "─" * INTERIEUR
    lignes = [f"┌{trait}┐", *(f"|{ligne}|" for ligne in face), f"└{trait}┘"]
    if visible != SEULE:  # on devine une autre carte dessous, décalée en bas à gauche
        lignes = [bord + ligne for bord, ligne in zip(" ┌|||||", lignes)] + [lignes[-1] + " "]
    return [en_ascii(ligne) for ligne in lignes] if ascii_seul else lignes


def cote_a_cote(dessins: Sequence[Sequence[str]]) -> list[str]:
    return [(" " * ECART).join(morceaux).rstrip() for morceaux in zip(*dessins)]
