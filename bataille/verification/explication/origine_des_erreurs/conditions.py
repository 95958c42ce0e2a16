"""Les recherches qui ne font que poser une condition : sur la ligne de l'erreur, ou sur Python."""

from __future__ import annotations

import re
import sys

from .incident import Details, Incident, Recherche


def toujours(_cas: Incident) -> Details:
    return Details()


def si_la_ligne_contient(motif: str) -> Recherche:
    def chercher(incident: Incident) -> Details | None:
        return Details() if re.search(motif, _ligne_de_l_erreur(incident)) else None

    return chercher


def avant_python(version: tuple[int, int], recherche: Recherche = toujours) -> Recherche:
    """Cette recherche, mais qui ne trouve plus rien à partir de cette version."""

    def chercher(incident: Incident) -> Details | None:
        return recherche(incident) if sys.version_info < version else None

    return chercher


def _ligne_de_l_erreur(incident: Incident) -> str:
    if not incident.lieu:
        return ""
    lignes = incident.programme.sources[incident.lieu.fichier].split("\n")
    # Python peut placer une erreur de syntaxe après la dernière ligne.
    return lignes[incident.lieu.ligne - 1] if incident.lieu.ligne <= len(lignes) else ""
