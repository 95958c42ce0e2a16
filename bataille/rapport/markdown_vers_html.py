"""Du Markdown au HTML, où se mêle celui de l'élève : il ne reste ensuite qu'un langage à lire.

Chaque élément porte sa ligne (`data-ligne`). <x-insertion> et <x-formule> sont à nous.
"""

from __future__ import annotations

import re
from html import escape
from typing import Any

from markdown_it.token import Token

from ..coeur.erreurs import ErreurBataille
from .balises import trier_les_balises
from .longueur import Limite, verifier_la_source
from .remarques import Remarques
from .syntaxe import analyseur, lignes_de_code, lire_les_blocs, retoucher
from .syntaxe_des_blocs import EN_TETE_PYTHON

PROFONDEUR_MAX = 16  # une liste dans une liste compte pour deux
_CODE_EGARE = re.compile(
    rf"(?m)^\s*(?:{EN_TETE_PYTHON}\n\s|(?:def \w+\(|class \w+\b).*:$|.*\) ?{{$)"
)


class MarkdownVersHtml:
    def __init__(self, remarques: Remarques, litteral: bool, retours: bool, limite: Limite) -> None:
        self.limite = limite
        self.remarques = remarques
        self.retours = retours
        self.markdown = analyseur(litteral)
        self.adresses: dict[str, Any] = {}  # celles que définit « [nom]: adresse »

    def traduire(self, lignes: list[str]) -> str:
        blocs = lire_les_blocs(self.markdown, "\n".join(lignes))
        verifier_la_source(blocs, self.limite)
        jetons = self.markdown.parse(retoucher(lignes, lignes_de_code(blocs)), self.adresses)
        self._verifier_les_tableaux(jetons, lignes)
        return self._en_html(jetons)

    def traduire_une_ligne(self, texte: str, ligne: int) -> str:
        (jeton,) = self.markdown.parseInline(texte, self.adresses)
        jeton.map = [ligne - 1, ligne]
        return self._en_html([jeton])

    def _en_html(self, jetons: list[Token]) -> str:
        trier_les_balises([jeton for jeton in jetons if jeton.type == "inline"], self.remarques)
        ligne = 1
        for jeton in jetons:
            ligne = jeton.map[0] + 1 if jeton.map else ligne
            self._preparer(jeton, ligne)
            if jeton.type == "inline":
                self._preparer_le_paragraphe(jeton, ligne)
        return str(self.markdown.renderer.render(jetons, self.markdown.options, {}))

    def _preparer(self, jeton: Token, ligne: int) -> None:
        if jeton.level > PROFONDEUR_MAX + 1:
            raise ErreurBataille(f"ligne {ligne} : trop de listes ou de styles imbriqués")
        jeton.hidden = False
        if jeton.nesting == 1:
            jeton.attrs["data-ligne"] = ligne
        if jeton.type == "list_item_open" and jeton.info:
            jeton.attrs["value"] = jeton.info
        elif jeton.type in ("fence", "code_block"):
            self._verifier_le_bloc(jeton, ligne)
            _remplacer(jeton, "pre", ligne, {"info": jeton.info.strip(), "texte": jeton.content})
        elif jeton.type.startswith("math_"):
            _remplacer(jeton, "x-formule", ligne, {"marque": jeton.markup, "texte": jeton.content})
        elif jeton.type == "insertion":
            _remplacer(jeton, "x-insertion", ligne, jeton.attrs)

    def _preparer_le_paragraphe(self, paragraphe: Token, ligne: int) -> None:
        texte, jetons = paragraphe.content, paragraphe.children or []
        if egare := _CODE_EGARE.search(texte):
            self.remarques.avertir(
                ligne + texte.count("\n", 0, egare.start()),
                "ce code perd son indentation ; placez-le entre deux lignes ```",
            )
        self._placer_les_retours(jetons)
        for jeton in jetons:
            decalage = jeton.meta.get("decalage", 0)
            if jeton.type.startswith("math_"):
                decalage = texte.count("\n", 0, texte.find(jeton.markup + jeton.content))
            self._preparer(jeton, ligne + decalage)

    def _placer_les_retours(self, jetons: list[Token]) -> None:
        """On va à la ligne avant ou après du texte, sauf dans un <p>, qui a ses <br>."""
        precedent, fin_de_ligne, permis = "saut", None, self.retours
        for jeton in jetons:
            if jeton.type == "softbreak":
                jeton.type, jeton.content, fin_de_ligne = "text", " ", jeton
            elif jeton.type == "html_inline" and jeton.tag == "p":
                permis = self.retours and bool(jeton.meta["fin"])
            elif nature := _nature(jeton):
                voisins = {precedent, nature}
                if permis and fin_de_ligne and "texte" in voisins and "saut" not in voisins:
                    fin_de_ligne.type, fin_de_ligne.content = "html_inline", "<br>"
                precedent, fin_de_ligne = nature, None

    def _verifier_le_bloc(self, bloc: Token, ligne: int) -> None:
        assert bloc.map
        hauteur = len(re.findall(r".*\n|.+", bloc.content))
        if bloc.type == "fence" and bloc.map[1] - bloc.map[0] < hauteur + 2:
            cause = f"ce bloc de code n'est pas refermé par une ligne {bloc.markup}"
            self.remarques.avertir(ligne, cause)

    def _verifier_les_tableaux(self, jetons: list[Token], lignes: list[str]) -> None:
        """Sous un filet, Markdown jette sans rien dire les cases qui dépassent."""
        colonnes, libre = 0, False
        for jeton in jetons:
            if jeton.type == "table_open":
                colonnes, libre = 0, jeton.meta.get("libre", False)
            elif jeton.type == "tr_open" and jeton.map:
                ligne = jeton.map[0] + 1
                ecrit = re.sub(r"^[\s>]*\|?", "", lignes[ligne - 1])
                if (
                    colonnes
                    and not libre
                    and "".join(re.split(r"(?<!\\)\|", ecrit)[colonnes:]).strip()
                ):
                    self.remarques.refuser(
                        ligne,
                        f"plus de cases que le tableau n'a de colonnes ({colonnes}) ;"
                        " dans une case, « | » s'écrit « \\| »",
                    )
            elif jeton.type == "th_open":
                colonnes += 1


def _nature(jeton: Token) -> str:
    """Ce qu'un jeton met sur sa ligne ; rien, s'il ne fait qu'ouvrir ou fermer un style."""
    if jeton.type in ("hardbreak", "insertion", "math_inline_double"):
        return "saut"
    if jeton.type == "html_inline":
        return {"br": "saut", "img": "image", "input": "texte"}.get(jeton.tag, "")
    return "texte" if jeton.content.strip() else ""


def _remplacer(jeton: Token, nom: str, ligne: int, donnees: dict[str, Any]) -> None:
    attributs = "".join(f' data-{cle}="{escape(valeur)}"' for cle, valeur in donnees.items())
    jeton.type, jeton.content = "html_inline", f'<{nom} data-ligne="{ligne}"{attributs}></{nom}>'
