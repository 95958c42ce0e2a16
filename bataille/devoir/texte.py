"""Le texte du professeur et celui de la leçon, du Markdown au HTML."""

from __future__ import annotations

from ..outils.extras import exiger


def en_html(texte: str, garder_les_retours: bool = True) -> str:
    """Une balise y reste du texte, et une image devient un lien : l'énoncé tient en un fichier."""
    exiger("rapport", "le texte du professeur", "markdown_it")
    from markdown_it import MarkdownIt

    from ..rapport.syntaxe_en_ligne import signes_de_python

    markdown = MarkdownIt("js-default", {"breaks": garder_les_retours}).disable("image")
    markdown.inline.ruler.before("emphasis", "signes_de_python", signes_de_python)
    jetons = markdown.parse(texte)
    for jeton in jetons:
        if jeton.tag == "h1":  # c'est le niveau du titre du devoir
            jeton.tag = "h2"
        for enfant in jeton.children or ():
            if enfant.type == "link_open":  # l'élève ne quitte pas son travail
                enfant.attrSet("target", "_blank")
    return str(markdown.renderer.render(jetons, markdown.options, {}))
