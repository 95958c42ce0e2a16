"""Les recherches qui ne font que poser une condition : sur la ligne de l'erreur, ou sur Python."""

from __future__ import annotations

import re
import sys

from .cas import Cas, Details, Recherche


def toujours(_cas: Cas) -> Details:
    return Details()


def si_la_ligne_contient(motif: str) -> Recherche:
    def chercher(cas: Cas) -> Details | None:
        return Details() if re.search(motif, _ligne_de_l_erreur(cas)) else None

    return chercher


def avant_python(version: tuple[int, int], recherche: Recherche = toujours) -> Recherche:
    """Cette recherche, mais qui ne trouve plus rien à partir de cette version."""

    def chercher(cas: Cas) -> Details | None:
        return recherche(cas) if sys.version_info < version else None

    return chercher


def _ligne_de_l_erreur(cas: Cas) -> str:
    if not cas.lieu:
        return ""
    lignes = cas.programme.sources[cas.lieu.fichier].split("\n")
    # Python peut placer une erreur de syntaxe après la dernière ligne.
    return lignes[cas.lieu.ligne - 1] if cas.lieu.ligne <= len(lignes) else ""
