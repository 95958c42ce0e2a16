"""Distinguer le HTML d'un README du texte qui lui ressemble, comme « List<int> » ou « a<b et c>d ».

Une balise est du HTML si son nom est connu et si elle est refermée, ou n'a pas à l'être.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from html import escape
from xml.etree.ElementTree import Element

import html5lib
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from ..coeur.erreurs import citer
from .remarques import Remarques

_SEULES = {"br", "wbr", "hr", "img", "input", "source", "col"}
# Restées ouvertes, les premières finissent avec leur paragraphe, les autres avec le rapport.
_PARAGRAPHES = {"p", "li", "dt", "dd", "summary", "h1", "h2", "h3", "h4", "h5", "h6"}
_CADRES = {
    *("div", "center", "section", "header", "footer", "details", "figure", "figcaption"),
    *("blockquote", "ul", "ol", "dl"),
    *("table", "caption", "colgroup", "thead", "tbody", "tfoot", "tr", "th", "td"),
}
_STYLES = {
    *("b", "strong", "i", "em", "cite", "var", "u", "ins", "s", "del", "strike", "mark"),
    *("sub", "sup", "code", "kbd", "samp", "tt"),
    *("a", "span", "font", "small", "big", "abbr", "picture"),
}
BLOCS = _PARAGRAPHES | _CADRES
CONNUES = _SEULES | BLOCS | _STYLES
BALISE = re.compile(
    r"""<(?P<fin>/?) (?P<nom>[a-z][\w-]*)
        (?P<attributs> (?:\s+[\w-]+){1,3} \s*= (?:"[^"<]*" | [^<>"])* | \s+open | \s*/? )>""",
    re.IGNORECASE | re.VERBOSE,
)
_IMAGE_MAL_ECRITE = re.compile(r"(?i)<(?P<fin>)(?P<nom>img)(?P<attributs>)(?=\s)")
_CODE_OU_COMMENTAIRE = re.compile(r"(?<!`)(`+)(?!`).*?(?<!`)\1(?!`)|\\<|<!--")


def analyser_le_html(html: str) -> Element:
    """Un élément qui contient ce HTML, réparé comme le ferait un navigateur."""
    racine: Element = html5lib.parseFragment(html, namespaceHTMLElements=False)
    return racine


def oter_les_commentaires(texte: str, code: set[int]) -> str:
    """Chaque ligne garde son numéro ; celles de `code` gardent leurs commentaires."""
    morceaux = []
    copie = lu = ligne = 0
    for trouve in _CODE_OU_COMMENTAIRE.finditer(texte, 0, texte.rfind("-->") + 3):
        debut = trouve.start()
        ligne, lu = ligne + texte.count("\n", lu, debut), debut
        if trouve[0] != "<!--" or debut < copie or ligne in code:
            continue
        fin = texte.index("-->", debut) + 3
        commentaire = texte[debut:fin]
        # Ouvert en pleine phrase, il finit dans son paragraphe : sinon « --> » est une flèche.
        if re.search(r"\n\s*\n", commentaire) and texte[:debut].rpartition("\n")[2].strip():
            continue
        morceaux += [texte[copie:debut], "\n" * commentaire.count("\n")]
        copie = fin
    return "".join(morceaux) + texte[copie:]


def balise(etat: StateInline, essai: bool) -> bool:
    """Celle de markdown-it ne dit pas sa ligne, et veut des attributs sans faute."""
    zone = (etat.src, etat.pos, etat.posMax)
    trouve = BALISE.match(*zone) or _IMAGE_MAL_ECRITE.match(*zone)
    if not trouve:
        return False
    if not essai:
        precedent = etat.src[etat.src.rfind("\n", 0, etat.pos) + 1 : etat.pos].strip()
        jeton = etat.push("balise", trouve["nom"].lower(), 0)
        jeton.content = trouve[0]
        jeton.meta = {
            **trouve.groupdict(),
            "decalage": etat.src.count("\n", 0, etat.pos),
            "en_tete": not precedent or precedent[0] == "<" or precedent[-1] == ">",
            "collee": etat.src[etat.pos - 1 : etat.pos].isalnum(),
        }
    etat.pos = trouve.end()
    return True


def trier_les_balises(paragraphes: list[Token], remarques: Remarques) -> None:
    """Chacune devient du HTML, réécrit sans faute, ou du texte."""
    appariees = set(_appariees(paragraphes))
    for paragraphe in paragraphes:
        assert paragraphe.map and paragraphe.children is not None
        fermetures = ""
        for jeton in paragraphe.children:
            if jeton.type != "balise":
                continue
            ligne = paragraphe.map[0] + 1 + jeton.meta["decalage"]
            html = _en_html(jeton, id(jeton) in appariees, ligne)
            if html is None:
                jeton.type = "text"
                if faute := _faute(jeton):
                    cause = f"la balise {citer(jeton.content)} {faute} : elle est imprimée"
                    remarques.avertir(ligne, f"{cause} telle quelle")
                continue
            jeton.type, jeton.content = "html_inline", html
            if html and jeton.tag in _PARAGRAPHES and id(jeton) not in appariees:
                fermetures = f"</{jeton.tag}>{fermetures}"
        paragraphe.children.append(Token("html_inline", "", 0, content=fermetures))


def _appariees(paragraphes: list[Token]) -> Iterator[int]:
    ouvertes: dict[str, list[Token]] = defaultdict(list)
    for jeton in (jeton for paragraphe in paragraphes for jeton in paragraphe.children or []):
        if jeton.type == "balise" and not jeton.meta["fin"]:
            ouvertes[jeton.tag].append(jeton)
        elif jeton.type == "balise" and ouvertes[jeton.tag]:
            yield from (id(ouvertes[jeton.tag].pop()), id(jeton))


def _en_html(jeton: Token, appariee: bool, ligne: int) -> str | None:
    nom, fin = jeton.tag, jeton.meta["fin"]
    if nom not in CONNUES or (nom in _STYLES and not appariee):
        return None
    if fin and nom != "br":  # « </br> » se lit <br>, dans tous les navigateurs
        return f"</{nom}>" if appariee else ""
    if nom in BLOCS and not (appariee or jeton.meta["en_tete"]):
        return None
    attributs = _attributs(jeton.meta["attributs"])
    if (nom == "img" and not attributs.get("src")) or (
        nom == "input" and attributs.get("type") != "checkbox"
    ):
        return None
    utiles = [cle for cle in attributs if cle.isalpha()]
    ecrits = "".join(f' {cle}="{escape(attributs[cle])}"' for cle in utiles)
    return f'<{nom} data-ligne="{ligne}"{ecrits}>'


def _attributs(ecrits: str) -> dict[str, str]:
    elements = list(analyser_le_html(f"<div{ecrits}>")) if "=" in ecrits else []
    return dict(elements[0].attrib) if elements else {}


def _faute(jeton: Token) -> str:
    """Rien à redire à « List<int> », « Pile<B> » ou « <nom> », qui ne visaient pas le HTML."""
    surement_html = jeton.meta["fin"] or re.search("=[\"']", jeton.meta["attributs"])
    if jeton.tag not in CONNUES:
        return "n'est pas prise en charge" if surement_html else ""
    if jeton.tag in _SEULES:
        return "est incomplète ou mal écrite"
    if jeton.meta["fin"]:
        return "ne referme rien"
    return "n'est pas refermée" if surement_html or not jeton.meta["collee"] else ""
