"""Le module du professeur, lu sans l'exécuter : a-t-il ce dont le squelette se sert ?"""

from __future__ import annotations

import ast
import keyword
from collections.abc import Mapping, Sequence

from ..coeur.erreurs import ErreurBataille, citer
from ..outils.francais import lister
from .devoir import METHODES, SYNONYMES, Module, Noms

MODULES_MAX = 5
# Ceux du sujet, et ceux de Python qu'il importe.
_NOMS_PRIS = ("jeu", "main", "verifier", "bataille", "card", "random", "os", "sys")


def lire_le_module(fichier: str, code: str) -> Module:
    nom = fichier[: -len(".py")]
    if not nom.isidentifier() or keyword.iskeyword(nom):
        raise ErreurBataille(
            f"Python ne peut pas importer {citer(fichier)} : renommez-le, sans espace ni tiret"
        )
    if nom.lower() in _NOMS_PRIS:
        raise ErreurBataille(f"le sujet se sert déjà du nom {citer(nom)} : renommez ce fichier")
    try:
        definitions = _classes(code)
    except (SyntaxError, ValueError, RecursionError) as erreur:
        ligne = getattr(erreur, "lineno", None) or 1
        raise ErreurBataille(f"{citer(fichier)} a une erreur de syntaxe, ligne {ligne}") from None
    return Module(fichier, code, tuple(classe for classe in METHODES if classe in definitions))


def accorder_les_noms(modules: Sequence[Module], noms: Noms) -> Noms:
    """Ces noms, où « taille » remplace « longueur » si le professeur l'a écrite ainsi."""
    classes = [classe for module in modules for classe in module.classes]
    if not classes:
        fichiers = lister([citer(module.fichier) for module in modules])
        raise ErreurBataille(f"il n'y a ni « class Pile » ni « class File » dans {fichiers}")
    if len(set(classes)) < len(classes):
        raise ErreurBataille("deux de ces fichiers définissent la même classe : gardez-en un")
    definitions = {nom: noeud for un in modules for nom, noeud in _classes(un.code).items()}
    for classe in classes:
        methodes = _methodes(definitions[classe], definitions)
        if methodes is not None:
            _exiger_un_constructeur_simple(classe, methodes)
            noms = _accorder(classe, methodes, noms)
    return noms


def _accorder(classe: str, methodes: Mapping[str, ast.stmt], noms: Noms) -> Noms:
    for role in METHODES[classe]:
        nom = getattr(noms, role)
        if nom in methodes:
            continue
        if SYNONYMES.get(nom) not in methodes:
            siennes = [une for une in methodes if une == "__len__" or not une.startswith("_")]
            raise ErreurBataille(
                f"la classe {classe} n'a pas de méthode « {nom} ». Donnez à « {role} », dans les "
                f"noms, celui de l'une des siennes : {', '.join(siennes) or 'elle n’en a aucune'}"
            )
        noms = noms._replace(**{role: SYNONYMES[nom]})
    return noms


def _exiger_un_constructeur_simple(classe: str, methodes: Mapping[str, ast.stmt]) -> None:
    init = methodes.get("__init__")
    if isinstance(init, ast.FunctionDef) and len(init.args.args) - len(init.args.defaults) > 1:
        raise ErreurBataille(
            f"le sujet écrit {classe}() : donnez une valeur par défaut aux paramètres de son "
            "__init__"
        )


def _classes(code: str) -> dict[str, ast.ClassDef]:
    return {un.name: un for un in ast.parse(code).body if isinstance(un, ast.ClassDef)}


def _methodes(
    classe: ast.ClassDef, definitions: Mapping[str, ast.ClassDef]
) -> dict[str, ast.stmt] | None:
    """Par nom, avec celles dont elle hérite ; None si elle hérite d'une classe inconnue."""
    methodes: dict[str, ast.stmt] = {}
    autres = {nom: autre for nom, autre in definitions.items() if autre is not classe}
    for parente in (getattr(base, "id", "") for base in classe.bases):
        heritees = _methodes(autres[parente], autres) if parente in autres else None
        if heritees is None and parente != "object":
            return None
        methodes.update(heritees or {})
    for noeud in classe.body:
        if isinstance(noeud, ast.FunctionDef):
            methodes[noeud.name] = noeud
        elif isinstance(noeud, ast.Assign):  # « taille = longueur »
            methodes[getattr(noeud.targets[0], "id", "")] = noeud
    return methodes
