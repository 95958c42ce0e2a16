"""Écrire une carte, une main, une donne."""

from __future__ import annotations

from collections.abc import Iterable

from ..coeur.cartes import COULEURS, JOKER, NOMBRES, VALEURS, Carte, Donne


def nommer_carte(carte: Carte, jeu: str) -> tuple[str, str]:
    """La valeur et la couleur ; celle-ci est vide pour un joker ou une carte qui n'en a pas."""
    i, j = carte
    valeur = str(i) if jeu == NOMBRES else VALEURS[jeu][i]
    return valeur, "" if j is None or valeur == JOKER else COULEURS[j]


def ecrire_carte(carte: Carte, jeu: str) -> str:
    return "".join(nommer_carte(carte, jeu))


def ecrire_main(main: Iterable[Carte], jeu: str) -> str:
    return " ".join(ecrire_carte(carte, jeu) for carte in main)


def ecrire_donne(donne: Donne) -> str:
    return " / ".join(ecrire_main(main, donne.jeu) for main in donne.mains)
