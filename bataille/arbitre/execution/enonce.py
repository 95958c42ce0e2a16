"""Ce que l'énoncé demande au code : deux fichiers, une pile, des files, et la classe Card."""

from __future__ import annotations

import ast
import re

from ...outils.francais import sans_accents
from .programme import Programme, arbre

# Définir ne suffit pas : il faut s'en servir.
_APPELS = {
    "pile": re.compile(r"^(?:Pile|Stack|LifoQueue)|^depil"),
    "file": re.compile(r"^(?:File(?!Not|Ex)|Queue$)|^(?:defil|dequeue|popleft)"),
    "card": re.compile(r"affiche_bataille$"),
}


def exigences(programme: Programme) -> dict[str, bool]:
    fichiers = programme.employes()
    appels = {
        sans_accents(getattr(noeud.func, "id", None) or getattr(noeud.func, "attr", ""))
        for fichier in fichiers
        for noeud in ast.walk(arbre(programme.sources[fichier]))
        if isinstance(noeud, ast.Call)
    }
    trouves = {nom: any(map(motif.match, appels)) for nom, motif in _APPELS.items()}
    return {"deux_fichiers": len(fichiers) > 1, **trouves}
