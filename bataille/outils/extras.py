"""Les bibliothèques facultatives, et la commande qui installe celles qui manquent."""

from __future__ import annotations

from importlib.util import find_spec

from ..coeur.erreurs import ErreurBataille
from .invocation import python

# classe/chiffrement.py retouche un module privé de pypdf, qui peut changer à chaque version.
PYPDF_DE_LA_PAGE = "7.4.2"
EXTRAS = {
    "labo": "numba numpy matplotlib tqdm",
    "rapport": "typst markdown-it-py mdit-py-plugins html5lib latex2mathml",
    "classe": "pypdf cryptography deno psutil python-calamine",
    "page": f"deno pypdf=={PYPDF_DE_LA_PAGE} pyaes markdown-it-py mdit-py-plugins html5lib"
    " latex2mathml",
    "grappe": "distributed",
}


def est_installe(*modules: str) -> bool:
    try:
        return all(find_spec(module) for module in modules)
    except (ImportError, ValueError):
        return False


def exiger(extra: str, usage: str, *modules: str) -> None:
    """`usage` est le sujet de la phrase : « un graphique », « le rapport »."""
    if not est_installe(*modules):
        raise ErreurBataille(f"{usage} demande l'extra « {extra} » : {installation(extra)}")


def installation(extra: str) -> str:
    """Le projet n'est dans aucun index : on nomme ses bibliothèques."""
    return f"{python()} -m pip install -U {EXTRAS[extra]}"
