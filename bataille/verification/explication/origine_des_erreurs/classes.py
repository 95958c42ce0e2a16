"""Les erreurs d'une classe mal écrite, ou mal employée."""

from __future__ import annotations

import ast
import re

from ...source.lieux import Lieu
from .contexte import Contexte, Details
from .definitions import affectation, attributs, methodes, methodes_par_nom

_PRESQUE_INIT = re.compile(r"(?!__init__)_*(?i:inn?it?|int)_*")


def sans_self(contexte: Contexte) -> Details | None:
    """Le def de la méthode en cause, si self n'est pas son premier paramètre."""
    nom = contexte.lieu.fonction if contexte.nom == "self" and contexte.lieu else contexte.nom
    for methode in methodes(contexte.programme):
        a_self = methode.parametres[:1] == ["self"]
        if methode.nom == nom and not a_self and not methode.noeud.decorator_list:
            return Details(methode.lieu, methode.nom)
    return None


def init_mal_ecrit(contexte: Contexte) -> Details | None:
    """Le def qui devait être celui de __init__, dans la classe en cause."""
    for methode in methodes(contexte.programme):
        if methode.classe.name == contexte.nom and _PRESQUE_INIT.fullmatch(methode.nom):
            return Details(methode.lieu, methode.nom)
    return None


def classe_sans_objet(contexte: Contexte) -> Details | None:
    """L'affectation d'une classe à une variable, ou l'appel d'une méthode sur la classe."""
    classes = {methode.classe.name for methode in methodes(contexte.programme)}
    for fichier, noeud in contexte.programme.noeuds():
        for valeur in _valeurs_affectees(noeud):
            if isinstance(valeur, ast.Name) and valeur.id in classes:
                return Details(Lieu(fichier, valeur.lineno), valeur.id)
    if re.search("'self'|type object", contexte.erreur.message):
        return Details(mot="File")  # pour l'exemple
    return None


def _valeurs_affectees(noeud: ast.AST) -> list[ast.expr]:
    """Pour `a, b = x, y` : x et y."""
    if not isinstance(noeud, ast.Assign):
        return []
    if isinstance(noeud.value, (ast.Tuple, ast.List, ast.Set)):
        return noeud.value.elts
    return [noeud.value]


def methode_masquee(contexte: Contexte) -> Details | None:
    """La ligne qui donne à un attribut le nom d'une méthode de sa classe."""
    for methode in methodes(contexte.programme):
        voisines = methodes_par_nom(methode.classe.name, contexte.programme)
        for noeud in ast.walk(methode.noeud):
            if (
                isinstance(noeud, ast.Attribute)
                and isinstance(noeud.ctx, ast.Store)
                and noeud.attr in voisines
            ):
                return Details(methode.a_la_ligne(noeud.lineno), noeud.attr)
    return None


def attribut_sans_self(contexte: Contexte) -> Details | None:
    """S'applique si le nom inconnu est celui d'un attribut ou d'une méthode."""
    noms = attributs(contexte.programme) | {methode.nom for methode in methodes(contexte.programme)}
    return Details() if contexte.nom in noms else None


def variable_locale(contexte: Contexte) -> Details | None:
    """La ligne d'un __init__ qui affecte, sans self, l'attribut qui manque."""
    for methode in methodes(contexte.programme):
        if methode.nom == "__init__":
            lieu = affectation(contexte.nom, methode)
            if lieu:
                return Details(lieu)
    return None
