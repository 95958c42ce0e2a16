"""Écrire une carte, une main, une donne."""

from __future__ import annotations

from collections.abc import Iterable

from ..coeur.cartes import COULEURS, JOKER, NOMBRES, VALEURS, Carte, Donne
from ..coeur.erreurs import ErreurBataille, citer, usage, verifier_type


def nommer_carte(carte: Carte, jeu: str) -> tuple[str, str]:
    """La valeur et la couleur ; celle-ci est vide pour un joker ou une carte qui n'en a pas."""
    i, j = carte
    if jeu != NOMBRES and not (0 <= i < len(VALEURS[jeu]) and j in (None, 0, 1, 2, 3)):
        raise ErreurBataille(f"{citer(carte)} n'est pas une carte du jeu {jeu} : changez de jeu")
    valeur = str(i) if jeu == NOMBRES else VALEURS[jeu][i]
    return valeur, "" if j is None or valeur == JOKER else COULEURS[j]


def ecrire_carte(carte: Carte, jeu: str) -> str:
    return "".join(nommer_carte(carte, jeu))


def ecrire_main(main: Iterable[Carte], jeu: str) -> str:
    return " ".join(ecrire_carte(carte, jeu) for carte in main)


@usage("ecrire_donne(partie.donne)")
def ecrire_donne(donne: Donne) -> str:
    verifier_type("donne", donne, Donne, "une Donne, comme partie.donne ou Donne([main1, main2])")
    return " / ".join(ecrire_main(main, donne.jeu) for main in donne.mains)
