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
    fichiers = programme.ses_fichiers()
    noeuds = (noeud for _fichier, noeud in programme.ses_noeuds())
    appels = {sans_accents(nom_de(un.func)) for un in noeuds if isinstance(un, ast.Call)}
    tenues = {"deux_fichiers": len(fichiers) > 1}
    for nom, motif in _APPELS.items():
        tenues[nom] = any(motif.match(appel) for appel in appels)
    if all(est_lisible(programme.sources[fichier]) for fichier in fichiers):
        return dict(tenues)
    return {nom: tenue or None for nom, tenue in tenues.items()}
