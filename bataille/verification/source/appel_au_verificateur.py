"""Ôter d'un carnet son appel à `verifier_le_carnet`, qui ne fait pas partie du programme."""

from __future__ import annotations

import ast
from collections.abc import Iterable

from .blocs import derniere
from .syntaxe import noeuds_d_instruction, noeuds_de, nom_de

_FONCTION, _PAQUET = "verifier_le_carnet", "bataille"


def sans_l_appel(texte: str) -> str:
    """Ce texte, où chaque ligne garde sa place."""
    return _effacer(filter(_est_l_appel, noeuds_d_instruction(texte)), texte)


def sans_l_appel_ni_son_importation(carnet: str) -> str:
    """Notre « import bataille » cacherait une fonction bataille de l'élève."""
    if _FONCTION not in carnet:
        return carnet
    carnet = sans_l_appel(carnet)
    attributs = (noeud for noeud in noeuds_de(carnet) if isinstance(noeud, ast.Attribute))
    sert_encore = any(nom_de(attribut.value) == _PAQUET for attribut in attributs)
    inutiles = [_FONCTION] if sert_encore else [_FONCTION, _PAQUET]
    return _effacer((un for un in noeuds_d_instruction(carnet) if _importe(un) in inutiles), carnet)


def _est_l_appel(instruction: ast.stmt) -> bool:
    est_simple = isinstance(instruction, (ast.Expr, ast.Assign, ast.Assert))
    return est_simple and _FONCTION in map(nom_de, ast.walk(instruction))


def _importe(instruction: ast.stmt) -> str:
    """Le seul nom qu'elle tire de notre paquet ; sinon, rien."""
    du_paquet = isinstance(instruction, ast.Import) or getattr(instruction, "module", "") == _PAQUET
    noms = getattr(instruction, "names", []) if du_paquet else []
    return noms[0].name if len(noms) == 1 and not noms[0].asname else ""


def _effacer(instructions: Iterable[ast.stmt], texte: str) -> str:
    lignes = texte.split("\n")
    for instruction in instructions:
        debut, *suivantes = range(instruction.lineno - 1, derniere(instruction))
        # Ce qui précède sur la ligne reste. `col_offset` compte des octets.
        avant = lignes[debut].encode()[: instruction.col_offset].decode(errors="ignore")
        lignes[debut] = f"{avant}pass"
        for suivante in suivantes:
            lignes[suivante] = ""
    return "\n".join(lignes)
