"""Indenter le code du partenaire comme le mien."""

from __future__ import annotations

import ast
import re
from collections import Counter
from collections.abc import Iterable

from ..verification.source.blocs import derniere
from .morceaux import Morceau, est_un_texte, retrait

_HABITUEL = " " * 4


def retrait_de(morceau: Morceau) -> str:
    """Celui de son premier bloc ; rien s'il n'en a pas."""
    corps = getattr(morceau.noeuds[0], "body", None) if morceau.noeuds else None
    return retrait(morceau.lignes[corps[0].lineno - morceau.debut]) if corps else ""


def retrait_habituel(morceaux: Iterable[Morceau]) -> str:
    comptes = Counter(filter(None, map(retrait_de, morceaux)))
    return comptes.most_common(1)[0][0] if comptes else _HABITUEL


def indenter(morceau: Morceau, nouveau: str) -> Morceau:
    """Le même avec ce retrait ; tel quel, si son sens devait en changer."""
    ancien = retrait_de(morceau)
    if not ancien or not nouveau or ancien == nouveau:
        return morceau
    intactes = _lignes_dans_un_texte(morceau)
    lignes = [
        ligne if numero in intactes else _indenter_la_ligne(ligne, ancien, nouveau)
        for numero, ligne in enumerate(morceau.lignes, morceau.debut)
    ]
    indente = morceau.recrit(lignes)
    return indente if indente and indente.code == morceau.code else morceau


def _indenter_la_ligne(ligne: str, ancien: str, nouveau: str) -> str:
    suite = re.sub(f"^(?:{ancien})+", "", ligne)
    return nouveau * ((len(ligne) - len(suite)) // len(ancien)) + suite


def _lignes_dans_un_texte(morceau: Morceau) -> set[int]:
    """Les numéros de celles qui continuent une chaîne dont le programme se sert."""
    numeros: set[int] = set()
    for parent in morceau.tous_les_noeuds():
        for noeud in ast.iter_child_nodes(parent):
            if isinstance(noeud, (ast.Constant, ast.JoinedStr)) and not est_un_texte(parent):
                numeros.update(range(noeud.lineno + 1, derniere(noeud) + 1))
    return numeros
