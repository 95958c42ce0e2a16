"""Une formule, de LaTeX aux nœuds de formule.typ, en passant par le MathML de latex2mathml.

Les convertisseurs directs rendent du code Typst, où \\text{…} laisse passer n'importe quoi.
"""

from __future__ import annotations

import html
import re
from typing import Any
from xml.etree.ElementTree import Element

from latex2mathml.converter import convert_to_element

from ..coeur.erreurs import ErreurBataille, citer
from .arbre import Noeud

LONGUEUR_MAX = 1_000
PROFONDEUR_MAX = 16
_MACRO = re.compile(r"\\(?:(?:re)?new[a-z]+|def|DeclareMathOperator)(?<!newline)\b")
# Pour chaque élément de MathML, le genre du nœud et le rôle de ses enfants.
_ASSEMBLAGES = {
    "mfrac": ("fraction", "haut", "bas"),
    "mroot": ("racine", "base", "indice"),
    "msub": ("indices", "base", "bas"),
    "msup": ("indices", "base", "haut"),
    "msubsup": ("indices", "base", "bas", "haut"),
    "munder": ("bornes", "base", "bas"),
    "mover": ("bornes", "base", "haut"),
    "munderover": ("bornes", "base", "bas", "haut"),
}
_SUITES = ("math", "mrow", "mstyle", "mpadded", "mtr", "mtd")
_ATTRIBUTS = ("mathvariant", "stretchy", "fence", "form", "accent", "linethickness", "width")
_SAUT = "</mtd></mtr><mtr><mtd>"
_ILLISIBLE = "elle est incomplète ou mal écrite"


def lire_formule(latex: str) -> tuple[Any, str]:
    """Ses nœuds, pour Typst, et son MathML, pour un navigateur."""
    if len(latex) > LONGUEUR_MAX or _MACRO.search(latex):
        raise ErreurBataille("elle est trop longue, ou définit une commande")
    # « 50% » n'ouvre pas un commentaire, qui effacerait la suite.
    latex = re.sub(r"(?<!\\)%", r"\\%", latex).replace(r"\not=", "≠").replace(r"\not\in", "∉")
    accolades = re.sub(r"\\.", "", latex)
    if accolades.count("{") != accolades.count("}"):
        raise ErreurBataille(_ILLISIBLE)
    try:
        mathml = convert_to_element(latex)
    except Exception:  # latex2mathml n'a pas de classe commune à ses erreurs
        raise ErreurBataille(_ILLISIBLE) from None
    return _noeud(mathml, 0), "".join(map(_ecrire, mathml))


def _ecrire(element: Element) -> str:
    """Après `_noeud`, qui a refusé les éléments inconnus. Ni lien ni style ne passe."""
    gardes = [(cle, html.escape(valeur)) for cle, valeur in element.items() if cle in _ATTRIBUTS]
    attributs = "".join(f' {cle}="{valeur}"' for cle, valeur in gardes)
    if any(enfant.get("linebreak") for enfant in element) and element.tag == "mrow":
        # Les navigateurs ne vont pas à la ligne dans une formule : il leur faut un tableau.
        lignes = (_SAUT if enfant.get("linebreak") else _ecrire(enfant) for enfant in element)
        contenu = f"<mtable><mtr><mtd>{''.join(lignes)}</mtd></mtr></mtable>"
    else:
        contenu = "".join(map(_ecrire, element)) or html.escape(_signe(element)["texte"])
    return f"<{element.tag}{attributs}>{contenu}</{element.tag}>"


def _noeud(element: Element, profondeur: int) -> Any:
    if profondeur > PROFONDEUR_MAX:
        raise ErreurBataille("elle est trop imbriquée")
    nom, enfants = element.tag, [_noeud(enfant, profondeur + 1) for enfant in element]
    if nom in ("mi", "mo", "mn", "mtext"):
        return _signe(element)
    if nom == "mspace":
        largeur = re.fullmatch(r"(\d(?:\.\d+)?)em", element.get("width", ""))
        if element.get("linebreak"):
            return {"genre": "saut"}
        return {"genre": "espace", "largeur": float(largeur[1]) if largeur else 0}
    if nom in _SUITES:
        return _delimiter(list(element), enfants) if nom != "mtr" else enfants
    if nom == "mtable":
        return {"genre": "matrice", "contenu": enfants}
    if nom == "msqrt":
        return {"genre": "racine", "base": enfants}
    if nom == "menclose" and element.get("notation") == "box":
        return {"genre": "cadre", "base": enfants}
    if nom not in _ASSEMBLAGES:
        raise ErreurBataille("une de ses commandes n'est pas prise en charge")
    genre, *roles = _ASSEMBLAGES[nom]
    if len(roles) != len(enfants):
        raise ErreurBataille(_ILLISIBLE)
    genre = "binome" if element.get("linethickness") == "0" else genre
    return {"genre": genre, **dict(zip(roles, enfants))}


def _signe(element: Element) -> Noeud:
    texte = html.unescape(element.text or "")
    if commande := re.match(r"\\[A-Za-z]+", texte):
        raise ErreurBataille(f"la commande {citer(commande[0])} est inconnue")
    genre = {"mn": "nombre", "mtext": "texte"}.get(element.tag, "signe")
    if genre == "texte":
        texte = re.sub(r"\\([%_&#$])", r"\1", texte)
    return {"genre": genre, "texte": texte, "style": element.get("mathvariant", "")}


def _delimiter(elements: list[Element], noeuds: list[Any]) -> Any:
    """Les délimiteurs de \\left, d'une matrice ou d'un binôme grandissent avec leur contenu."""
    if elements and elements[0].get("fence") == "true":
        return {"genre": "delimite", "contenu": noeuds}
    for rang, (avant, milieu, apres) in enumerate(zip(elements, elements[1:], elements[2:])):
        empile = milieu.tag == "mtable" or milieu.get("linethickness") == "0"
        if empile and avant.tag == apres.tag == "mo":
            trio = slice(rang, rang + 3)
            noeuds[trio] = [[], {"genre": "delimite", "contenu": noeuds[trio]}, []]
    return noeuds
