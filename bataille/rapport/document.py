"""Du Markdown à l'arbre que lit mise_en_page.typ.

Un nœud est une chaîne, imprimée telle quelle, un dictionnaire qui a un « genre », ou une liste.
"""

from __future__ import annotations

import os
import re
import textwrap
from typing import Any
from urllib.parse import unquote

from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode

from ..coeur.erreurs import ErreurBataille, citer
from .arbre import Document, Noeud
from .dossier import IMAGES, LANGAGES, Dossier
from .entete import Champ, lire_entete
from .syntaxe import analyseur, lire_les_blocs
from .typographie import composer

PROFONDEUR_MAX = 16  # une liste dans une liste compte pour deux
COLONNES_MAX = 20
ERREURS_MAX = 10
_ENVELOPPES = {
    "blockquote": "citation",
    "strong": "gras",
    "em": "italique",
    "s": "barre",
    "hr": "filet",
    "hardbreak": "saut",
}
_CONSIGNE = re.compile(r"(?i)\W*[àa]\s+compl[ée]ter[\s*]*(:|$)")


class Lecteur:
    """Lit tout le rapport, pour signaler d'un coup toutes ses erreurs."""

    def __init__(self, dossier: Dossier) -> None:
        self.dossier = dossier
        self.markdown = analyseur()
        self.lignes = dossier.texte.split("\n")
        self.erreurs: list[str] = []
        self.avertissements: list[str] = []
        self.consignes: set[int] = set()  # les lignes qui attendent une réponse

    def lire(self) -> Document:
        champs, hauteur = lire_entete(self.lignes)
        jetons = lire_les_blocs(self.markdown, [""] * hauteur + self.lignes[hauteur:])
        titre = next((champ for champ in champs if champ.role == "titre"), None)
        document = Document(
            self._en_ligne(titre.valeur, titre.ligne) if titre else [],
            [self._champ(champ) for champ in champs if champ is not titre],
            self._enfants(_en_arbre(jetons, 1), 1),
        )
        if self.erreurs:
            raise ErreurBataille("\n".join(self.erreurs))
        return _hierarchiser(document)

    def _refuser(self, ligne: int, cause: str) -> None:
        self.erreurs.append(f"ligne {ligne} : {cause}")
        if len(self.erreurs) == ERREURS_MAX:
            raise ErreurBataille("\n".join(self.erreurs))

    def _champ(self, champ: Champ) -> Noeud:
        if not champ.valeur:
            self.consignes.add(champ.ligne)
        contenu = self._paragraphe(champ.valeur, champ.ligne)
        return {"nom": champ.nom, "role": champ.role, "contenu": [contenu]}

    def _enfants(self, parent: SyntaxTreeNode, ligne: int) -> list[Any]:
        return [self._noeud(n, n.map[0] + 1 if n.map else ligne) for n in parent.children]

    def _noeud(self, noeud: SyntaxTreeNode, ligne: int) -> Any:
        genre = noeud.type
        if genre == "text":
            return noeud.content
        if genre == "code_inline":
            return {"genre": "code_en_ligne", "texte": noeud.content}
        if genre == "paragraph":
            return self._paragraphe(noeud[0].content, ligne)
        if genre == "heading":
            contenu = self._en_ligne(noeud[0].content, ligne)
            return {"genre": "titre", "niveau": int(noeud.tag[1]), "contenu": contenu}
        if genre in ("fence", "code_block"):
            return self._bloc_de_code(noeud, ligne)
        if genre in ("bullet_list", "ordered_list"):
            return self._liste(noeud, ligne)
        if genre == "table":
            return self._tableau(noeud, ligne)
        if genre == "image":
            return self._insertion(noeud, ligne + noeud.meta["decalage"])
        contenu = self._enfants(noeud, ligne)
        if genre == "link":
            return _lien(noeud, contenu)
        return {"genre": _ENVELOPPES[genre], "contenu": contenu}

    def _paragraphe(self, texte: str, ligne: int) -> Noeud:
        if re.search(r"(?m)^(def \w+\(.*|class \w+(\(.*\))? ?):$", texte):
            self.avertissements.append(
                f"ligne {ligne} : ce code perd son indentation ; placez-le entre deux lignes ```"
            )
        consigne = _CONSIGNE.match(texte)
        if consigne:
            self.consignes.add(ligne)
        genre = "consigne" if consigne else "paragraphe"
        return {"genre": genre, "contenu": self._en_ligne(texte, ligne)}

    def _en_ligne(self, texte: str, ligne: int) -> list[Any]:
        jetons = self.markdown.parseInline(texte)[0].children or []
        for jeton in jetons:
            if jeton.type == "softbreak":
                jeton.type, jeton.content = "text", " "
        # Pour la typographie, un bout de code est un mot comme un autre.
        morceaux = ["code" if j.type == "code_inline" else j.content for j in jetons]
        for jeton, morceau in zip(jetons, composer(morceaux)):
            if jeton.type == "text":
                jeton.content = morceau
        return self._enfants(_en_arbre(jetons, ligne), ligne)

    def _liste(self, liste: SyntaxTreeNode, ligne: int) -> Noeud:
        numeros = [int(element.info) for element in liste.children if element.info]
        if len(set(numeros)) == 1:  # « 1. » partout : à nous de compter
            numeros = list(range(numeros[0], numeros[0] + len(numeros)))
        contenu = [self._enfants(element, ligne) for element in liste.children]
        return {"genre": "liste", "numeros": numeros, "contenu": contenu}

    def _tableau(self, tableau: SyntaxTreeNode, ligne: int) -> Noeud:
        rangs = [rang.children for groupe in tableau.children for rang in groupe.children]
        colonnes = [str(case.attrs.get("style", "left")).split(":")[-1] for case in rangs[0]]
        if len(colonnes) > COLONNES_MAX:
            self._refuser(ligne, f"un tableau a au plus {COLONNES_MAX} colonnes")
        contenu = [[self._paragraphe(case[0].content, ligne) for case in rangs[0]]]
        for numero, rang in enumerate(rangs[1:], start=ligne + 2):
            # Markdown jette sans rien dire les cases qui dépassent.
            ecrit = re.sub(r"^[\s>]*\|?", "", self.lignes[numero - 1])
            if "".join(re.split(r"(?<!\\)\|", ecrit)[len(colonnes) :]).strip():
                self._refuser(
                    numero,
                    f"plus de cases que le tableau n'a de colonnes ({len(colonnes)}) ;"
                    " dans une case, « | » s'écrit « \\| »",
                )
            contenu.append([self._paragraphe(case[0].content, numero) for case in rang])
        return {"genre": "tableau", "colonnes": colonnes, "contenu": contenu}

    def _bloc_de_code(self, bloc: SyntaxTreeNode, ligne: int) -> Noeud:
        assert bloc.map
        hauteur = len(re.findall(r".*\n|.+", bloc.content))
        if bloc.type == "fence" and bloc.map[1] - bloc.map[0] < hauteur + 2:
            self.avertissements.append(
                f"ligne {ligne} : ce bloc de code n'est pas refermé par une ligne {bloc.markup}"
            )
        langage, _, legende = bloc.info.strip().partition(" ")
        if not re.fullmatch(r"[A-Za-z0-9+#-]*", langage):
            langage, legende = "", bloc.info.strip()
        return _code(bloc.content, langage.lower(), "", [legende] if legende else [])

    def _insertion(self, noeud: SyntaxTreeNode, ligne: int) -> Noeud | str:
        cible, precision = noeud.meta["chemin"], noeud.meta["precision"]
        largeur = re.fullmatch(r"(100|[1-9][0-9]?)\s?%", precision)
        legende = self._en_ligne(f"{noeud.content} {'' if largeur else precision}".strip(), ligne)
        extrait = re.fullmatch(r"(?i)(.+\.py)\s*#\s*(.+?)(\(\))?", cible)
        chemin, nom = (extrait[1], unquote(extrait[2])) if extrait else (cible, "")
        extension = os.path.splitext(chemin)[1].lower()
        try:
            if extension in LANGAGES:
                origine = " · ".join(filter(None, [re.split(r"[/\\]", unquote(chemin))[-1], nom]))
                code = self.dossier.lire_code(chemin, nom)
                return _code(code, LANGAGES[extension], origine, legende)
            if extension not in IMAGES:
                raise ErreurBataille(
                    f"impossible d'insérer {citer(cible)} : il faut une image"
                    f" ({', '.join(IMAGES)}), un .txt, un .py, ou « fichier.py#nom »"
                )
            return {
                "genre": "image",
                "fichier": self.dossier.lire_image(chemin, ligne),
                "largeur": largeur and int(largeur[1]),
                "contenu": legende,
            }
        except ErreurBataille as erreur:
            self._refuser(ligne, str(erreur))
            return ""


def _en_arbre(jetons: list[Token], ligne: int) -> SyntaxTreeNode:
    for jeton in jetons:
        ligne = jeton.map[0] + 1 if jeton.map else ligne
        if jeton.level > PROFONDEUR_MAX + 1:
            raise ErreurBataille(f"ligne {ligne} : trop de listes ou de styles imbriqués")
        jeton.children = None  # chaque paragraphe est relu à part, avec sa typographie
    return SyntaxTreeNode(jetons)


def _lien(lien: SyntaxTreeNode, contenu: list[Any]) -> Any:
    adresse = str(lien.attrs["href"])
    if not adresse:  # « actions[0]() »
        return ["[", *contenu, "]()"]
    if "title" in lien.attrs:
        contenu.append(f" ({lien.attrs['title']})")
    note = "" if lien.markup == "autolink" else unquote(adresse)
    return {"genre": "lien", "vers": adresse, "note": note, "contenu": contenu}


def _code(texte: str, langage: str, origine: str, legende: list[Any]) -> Noeud:
    texte = textwrap.dedent(texte.expandtabs(4)).strip("\n")
    return {
        "genre": "code",
        "texte": "\n".join(ligne.rstrip() for ligne in texte.split("\n")),
        "langage": "python" if langage in ("py", "python3") else langage,
        "origine": origine,
        "contenu": legende,
    }


def _hierarchiser(document: Document) -> Document:
    """Un « # » unique, en tête, est le titre ; les parties sont ensuite du plus haut niveau."""
    titres = [bloc for bloc in document.corps if bloc["genre"] == "titre"]
    premiers = [titre for titre in titres if titre["niveau"] == 1]
    if not document.titre and premiers and premiers == document.corps[:1]:
        document = document._replace(titre=titres.pop(0)["contenu"], corps=document.corps[1:])
    niveaux = sorted({titre["niveau"] for titre in titres})
    for titre in titres:
        titre["niveau"] = niveaux.index(titre["niveau"]) + 1
    return document
