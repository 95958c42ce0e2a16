"""Le rapport une fois lu, sous la forme qu'attendent mise_en_page.typ et vue_html.py.

Un nœud est une chaîne, imprimée telle quelle, un dictionnaire qui a un « genre », ou une liste.
"""

from __future__ import annotations

from typing import Any, Dict, NamedTuple

Noeud = Dict[str, Any]
SAUT: Noeud = {"genre": "saut"}


class Document(NamedTuple):
    titre: list[Any]
    champs: list[Noeud]
    corps: list[Noeud]

    @property
    def auteur(self) -> str:
        return ", ".join(texte_de(champ) for champ in self.champs if champ["role"] == "auteur")


def texte_de(noeud: Any) -> str:
    """Le texte d'un nœud ou d'une liste de nœuds, sans ses styles."""
    if isinstance(noeud, dict):
        if noeud == SAUT:
            return " "
        return texte_de(noeud.get("texte") or noeud.get("contenu", []))
    return noeud if isinstance(noeud, str) else "".join(map(texte_de, noeud))
