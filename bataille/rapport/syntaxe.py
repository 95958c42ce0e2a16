"""Le Markdown du rapport : celui de GitHub, plus indulgent, et qui n'avale pas de texte."""

from __future__ import annotations

import re
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.tasklists import tasklists_plugin

from . import balises, syntaxe_des_blocs, syntaxe_en_ligne

ADRESSE = re.compile(r"(?i)https?://|mailto:")
_FICHIER_OU_ANCRE = re.compile(r"(?!\w{2,}:)(?:[#.]|.*/|.*\.[A-Za-z]\w*(?:[#?]|$)|[A-Z]{6,}$)")
_ALERTES = {"TIP": "Astuce", "WARNING": "Attention", "CAUTION": "Prudence"}

# « ##Titre » ou « -mot », une espace insécable tapée avec AltGr, la puce d'un traitement de texte.
_RETOUCHES: tuple[tuple[str, Any], ...] = (
    (r"^(#{2,6})(?=\w)", r"\1 "),
    (r"^( *(?:#{1,6}|[-*+]|\d+[.)]))[\u00a0\u202f]", r"\1 "),
    (r"^(\s*)(?:[•–]\s|[•-](?=[^\W\d_]{2}))", r"\1- "),
    (r"^(\s*[-*+] )\[\] ", r"\1[ ] "),
    (r"^> ?\[!([A-Z]+)\]", lambda alerte: f"> **{_ALERTES.get(alerte[1], alerte[1].title())}**"),
)


class _Markdown(MarkdownIt):
    litteral = False

    def validateLink(self, url: str) -> bool:
        """« [1, 2](x) » n'est pas un lien."""
        return bool(ADRESSE.match(url) or (not self.litteral and _FICHIER_OU_ANCRE.match(url)))


def analyseur(litteral: bool) -> MarkdownIt:
    """S'il est `litteral`, ce qui peut allonger un rapport reste du texte : HTML, formules…."""
    markdown = _Markdown("commonmark", {"html": False, "maxNesting": 50})
    markdown.litteral = litteral
    markdown.enable(["table", "strikethrough"])
    en_bloc, en_ligne = markdown.block.ruler, markdown.inline.ruler
    en_ligne.at("image", syntaxe_en_ligne.insertion)
    en_ligne.before("emphasis", "python", syntaxe_en_ligne.signes_de_python)
    en_ligne.before("escape", "windows", syntaxe_en_ligne.chemin_de_windows)
    en_ligne.before("newline", "repli", syntaxe_en_ligne.repli)
    en_bloc.before("table", "ecran", syntaxe_des_blocs.ecran, {"alt": ["paragraph"]})
    if litteral:
        return markdown.disable(["reference", "entity"])
    markdown.use(tasklists_plugin)
    markdown.use(
        dollarmath_plugin,
        allow_labels=False,
        allow_digits=False,
        allow_blank_lines=False,
        double_inline=True,
    )
    en_ligne.before("math_inline", "dollar", syntaxe_en_ligne.dollar)
    en_ligne.before("image", "crochets", syntaxe_en_ligne.insertion_entre_crochets)
    en_ligne.at("html_inline", balises.balise)
    en_bloc.at("code", syntaxe_des_blocs.retrait)
    en_bloc.at("reference", syntaxe_des_blocs.adresse_nommee)
    en_bloc.before("code", "pre", syntaxe_des_blocs.pre, {"alt": ["paragraph"]})
    en_bloc.before(
        "heading", "arborescence", syntaxe_des_blocs.arborescence, {"alt": ["paragraph"]}
    )
    en_bloc.before("heading", "python", syntaxe_des_blocs.python_colle, {"alt": ["paragraph"]})
    en_bloc.before(
        "lheading", "rangs", syntaxe_des_blocs.tableau_sans_filet, {"alt": ["paragraph"]}
    )
    en_bloc.at("html_block", syntaxe_des_blocs.balise_de_bloc, {"alt": ["paragraph", "blockquote"]})
    return markdown


def lire_les_blocs(markdown: MarkdownIt, texte: str) -> list[Token]:
    """Les blocs seuls, sans entrer dans les paragraphes : c'est rapide."""
    jetons: list[Token] = []
    markdown.block.parse(texte, markdown, {}, jetons)
    return jetons


def lignes_de_code(jetons: list[Token]) -> set[int]:
    return {n for jeton in jetons if jeton.map and jeton.tag == "code" for n in range(*jeton.map)}


def retoucher(lignes: list[str], code: set[int]) -> str:
    """Le code est le seul texte auquel on ne retouche rien."""
    return "\n".join(ligne if n in code else _retoucher(ligne) for n, ligne in enumerate(lignes))


def _retoucher(ligne: str) -> str:
    for motif, remplacement in _RETOUCHES:
        ligne = re.sub(motif, remplacement, ligne)
    return ligne
