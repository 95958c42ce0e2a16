"""Les recherches qui ne font que poser une condition : sur la ligne de l'erreur, ou sur Python."""

from __future__ import annotations

import re
import sys

from .contexte import Contexte, Details, Recherche


def toujours(_contexte: Contexte) -> Details:
    return Details()


def si_la_ligne_contient(motif: str) -> Recherche:
    def chercher(contexte: Contexte) -> Details | None:
        return Details() if re.search(motif, _ligne_de_l_erreur(contexte)) else None

    return chercher


def avant_python(version: tuple[int, int], recherche: Recherche = toujours) -> Recherche:
    """Cette recherche, mais qui ne trouve plus rien à partir de cette version."""

    def chercher(contexte: Contexte) -> Details | None:
        return recherche(contexte) if sys.version_info < version else None

    return chercher


def _ligne_de_l_erreur(contexte: Contexte) -> str:
    if not contexte.lieu:
        return ""
    lignes = contexte.programme.sources[contexte.lieu.fichier].split("\n")
    # Python peut placer une erreur de syntaxe après la dernière ligne.
    return lignes[contexte.lieu.ligne - 1] if contexte.lieu.ligne <= len(lignes) else ""
