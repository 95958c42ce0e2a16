"""Lire une valeur telle qu'un professeur la tape, et dire laquelle il voulait sans doute."""

from __future__ import annotations

import re
from collections.abc import Sequence
from difflib import get_close_matches

from ..coeur.erreurs import ErreurBataille, citer
from ..outils.francais import lire_entier, sans_accents


def simplifier(mot: str) -> str:
    """« À écrire » devient « a_ecrire »."""
    return re.sub(r"[\s-]+", "_", sans_accents(mot).strip().lower())


def suggerer(mot: str, possibles: Sequence[str]) -> str:
    """La fin d'un message : le plus proche des `possibles` ou, s'il n'y en a pas, leur liste."""
    simples = {simplifier(possible): possible for possible in possibles}
    proches = get_close_matches(simplifier(mot), simples, n=1)
    if proches:
        return f"vouliez-vous écrire « {simples[proches[0]]} » ?"
    return f"au choix : {', '.join(possibles)}"


def lire_un_choix(mot: str, possibles: Sequence[str]) -> str:
    """Celui des `possibles` qui s'écrit ainsi, aux accents et aux majuscules près."""
    for possible in possibles:
        if simplifier(possible) == simplifier(mot):
            return possible
    raise ErreurBataille(f"{citer(mot)} n'est pas possible ; {suggerer(mot, possibles)}")


def lire_un_entier(texte: str, mini: int, maxi: int) -> int:
    entier = lire_entier(texte)
    attendu = f"il faut un entier de {mini} à {maxi}, et non {citer(texte)}"
    if entier is None:
        raise ErreurBataille(attendu)
    if not mini <= entier <= maxi:
        raise ErreurBataille(f"{attendu} ; le plus proche est {max(mini, min(entier, maxi))}")
    return entier
