"""Lire les cellules que le noyau a exécutées.

IPython (donc Jupyter et JupyterLite) et Basthon (donc Capytale) tiennent tous deux une liste `In`
dans les variables du carnet. Une cellule y entre avant de s'exécuter, même si elle va échouer.
"""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Any

from ...coeur.erreurs import ErreurBataille

_CELLULE_D_IPYTHON = re.compile(r"_i(\d+)")


def lire_l_historique(variables: Mapping[str, Any]) -> dict[int, str]:
    """Le texte de chaque cellule, par numéro d'exécution croissant."""
    if "_ih" in variables:
        return _historique_d_ipython(variables)
    textes = variables.get("In")
    if not isinstance(textes, list) or not all(isinstance(texte, str) for texte in textes):
        raise ErreurBataille(
            "verifier_le_carnet() s'appelle dans une cellule de Jupyter, de Basthon ou de "
            'Capytale ; ailleurs, écrivez verifier("main.py")'
        )
    return dict(enumerate(textes))


def _historique_d_ipython(variables: Mapping[str, Any]) -> dict[int, str]:
    """Son `In` est réécrit, ce qui décale des lignes ; `_i12` est la cellule 12 telle quelle."""
    textes = {}
    for nom, valeur in variables.items():
        cellule = _CELLULE_D_IPYTHON.fullmatch(nom)
        if cellule and isinstance(valeur, str):
            textes[int(cellule[1])] = valeur
    return dict(sorted(textes.items()))
