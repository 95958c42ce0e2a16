"""Ce que l'énoncé demande au code : deux fichiers, une pile, des files, et la classe Card."""

from __future__ import annotations

import ast
import re

from ...outils.francais import sans_accents
from .programme import Programme
from .syntaxe import est_lisible, nom_de

# Définir ne suffit pas : il faut s'en servir.
_APPELS = {
    "pile": re.compile(r"^(?:Pile|Stack|LifoQueue)|^depil"),
    "file": re.compile(r"^(?:File(?!Not|Ex)|Queue$)|^(?:defil|dequeue|popleft)"),
    "card": re.compile(r"affiche_bataille$"),
}


def exigences(programme: Programme) -> dict[str, bool | None]:
    """Pour chacune, si elle est tenue ; None si une erreur de syntaxe peut cacher la réponse."""
    fichiers = programme.employes()
    appels = {
        sans_accents(nom_de(n.func)) for _f, n in programme.noeuds() if isinstance(n, ast.Call)
    }
    tenues = {nom: any(map(motif.match, appels)) for nom, motif in _APPELS.items()}
    sinon = False if all(est_lisible(programme.sources[f]) for f in fichiers) else None
    return {n: t or sinon for n, t in {"deux_fichiers": len(fichiers) > 1, **tenues}.items()}
