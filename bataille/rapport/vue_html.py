"""Le rapport en HTML, pour le navigateur qui le met en page (voir mise_en_page.css).

Tout est réécrit d'après l'arbre : aucune balise ni aucun attribut de l'élève n'arrive ici.
"""

from __future__ import annotations

import io
import keyword
import re
import tokenize
from base64 import b64encode
from contextlib import suppress
from html import escape
from itertools import groupby
from typing import Any

from .arbre import Document, Noeud, texte_de
from .dossier import Image

_BALISES = {
    **{"gras": "strong", "italique": "em", "barre": "s", "souligne": "u", "surligne": "mark"},
    **{"indice": "sub", "exposant": "sup", "citation": "blockquote"},
}
_COULEURS = {"COMMENT": "commentaire", "NUMBER": "nombre", "STRING": "chaine"}


def en_adresse(image: Image) -> str:
    """Son adresse data:. Hormis le SVG, le navigateur reconnaît le format au contenu."""
    genre = "svg+xml" if image.est_un_dessin else "png"
    return f"data:image/{genre};base64,{b64encode(image.contenu).decode()}"


class VueHtml:
    def __init__(self) -> None:
        self.notes = 0

    def ecrire(self, document: Document) -> str:
        entete = ""
        if document.titre or document.champs:
            champs = "".join(
                f"<dt>{escape(champ['nom'])}</dt><dd>{self._html(champ['contenu'])}</dd>"
                for champ in document.champs
            )
            couleurs = '<div class="couleurs">♠<span>♥♦</span>♣</div>'
            entete = f"<h1>{self._html(document.titre)}</h1>{couleurs}<dl>{champs}</dl>"
        return entete + "".join(
            '<span class="repere"></span>' * (bloc.get("niveau") == 1) + self._html(bloc)
            for bloc in document.corps
        )

    def _html(self, noeud: Any) -> str:
        if isinstance(noeud, str):
            return escape(noeud)
        if isinstance(noeud, list):
            return "".join(map(self._html, noeud))
        genre = noeud["genre"]
        if genre == "tableau":
            return self._tableau(noeud)
        if genre == "liste":
            return self._liste(noeud)
        contenu = self._html(noeud.get("contenu", []))
        if genre in _BALISES:
            return f"<{_BALISES[genre]}>{contenu}</{_BALISES[genre]}>"
        if genre == "paragraphe":
            return f'<p class="{noeud["cote"]}">{contenu}</p>'
        if genre == "consigne":
            return f"<p><mark>{contenu}</mark></p>"
        if genre == "titre":
            balise = f"h{min(noeud['niveau'] + 1, 6)}"
            return f"<{balise}>{contenu}</{balise}>"
        if genre == "absente":
            return f'<span class="absente">{contenu}</span>'
        if genre == "lien":
            return self._lien(noeud, contenu)
        if genre == "code":
            return _bloc_de_code(noeud, contenu)
        if genre == "image":
            return f'<figure class="image">{_image(noeud)}<p class="legende">{contenu}</p></figure>'
        return _feuille(noeud)

    def _lien(self, noeud: Noeud, contenu: str) -> str:
        if noeud["vers"]:
            adresse = escape(noeud["vers"])
            contenu = f'<a href="{adresse}" target="_blank" rel="noreferrer">{contenu}</a>'
        if not noeud["note"]:
            return contenu
        self.notes += 1
        return f'{contenu}<sup data-note="{self.notes}. {escape(noeud["note"])}">{self.notes}</sup>'

    def _liste(self, noeud: Noeud) -> str:
        elements = [self._html(element) or "<br>" for element in noeud["contenu"]]
        taches = all(re.match(r'<p [^>]*><span class="case">', html) for html in elements)
        puces = [f"{n}." for n in noeud["numeros"]] or ["" if taches else "•"] * len(elements)
        liste = "".join(
            f'<li><span class="puce">{puce}</span>{html}</li>'
            for puce, html in zip(puces, elements)
        )
        return f"<ul>{liste}</ul>"

    def _tableau(self, noeud: Noeud) -> str:
        rangs = ""
        for y, rang in enumerate(noeud["contenu"]):
            nom = "th" if noeud["titre"] and y == 0 else "td"
            cases = "".join(
                f'<{nom} class="{cote}">{self._html(case)}</{nom}>'
                for cote, case in zip(noeud["colonnes"], rang)
            )
            rangs += f"<tr>{cases}</tr>"
        return f'<table class="{"large" * (len(noeud["colonnes"]) > 8)}">{rangs}</table>'


def _feuille(noeud: Noeud) -> str:
    genre = noeud["genre"]
    if genre == "vignette":
        return _image(noeud)
    if genre == "manque":
        return f'<span class="manque">{escape(noeud["texte"])}</span>'
    if genre == "case":
        return f'<span class="case">{"☑" if noeud["cochee"] else "☐"}</span>'
    if genre == "formule":
        return f'<math display="{"block" if noeud["seule"] else "inline"}">{noeud["mathml"]}</math>'
    if genre == "code_en_ligne":
        return f"<code>{escape(texte_de(noeud))}</code>"
    return {"saut": "<br>", "filet": "<hr>"}[genre]


def _image(noeud: Noeud) -> str:
    """La page refuse l'attribut style : la taille est dite par width ou height, en pixels."""
    taille = ""
    if noeud["largeur"]:
        taille = f' width="{noeud["largeur"] - (noeud["genre"] == "vignette")}%"'
    elif noeud["x"] or noeud["y"]:
        taille = f' {"width" if noeud["x"] else "height"}="{(noeud["x"] or noeud["y"]) / 0.75:.0f}"'
    return f'<img alt="" src="{noeud["fichier"]}"{taille}>'


def _bloc_de_code(noeud: Noeud, legende: str) -> str:
    texte, en_python = noeud["texte"], noeud["langage"] == "python"
    lignes = _colorer(texte) if en_python else [escape(ligne) for ligne in texte.split("\n")]
    numerote = en_python and (len(lignes) > 1 or noeud["depart"] > 1)
    # Le corps se réduit jusqu'à loger 100 colonnes, ou 160 pour un dessin ; puis on replie.
    plafond = 160 if not numerote and re.search("─|---", texte) else 105
    colonnes = min(plafond, max(map(len, texte.split("\n"))) + 5 * numerote)
    html = ""
    if legende or noeud["origine"]:
        origine = f"<code>{escape(noeud['origine'])}</code>"
        html = f'<figcaption><span class="legende">{legende}</span> {origine}</figcaption>'
    for numero, ligne in enumerate(lignes, start=noeud["depart"]):
        marge = f'<span class="numero">{numero}</span>' if numerote else ""
        html += f"<pre>{marge}{ligne or ' '}</pre>"
    classes = "code numerote" if numerote else "code"
    return f'<figure class="{classes}" data-colonnes="{max(colonnes, 1)}">{html}</figure>'


def _colorer(programme: str) -> list[str]:
    """Ses lignes en HTML. À partir d'une erreur de syntaxe, elles restent noires."""
    lignes = programme.split("\n")
    couleurs = [[""] * len(ligne) for ligne in lignes]
    with suppress(tokenize.TokenError, SyntaxError):
        for jeton in tokenize.generate_tokens(io.StringIO(programme).readline):
            genre = re.sub(r"\wSTRING_.*", "STRING", tokenize.tok_name[jeton.type])
            couleur = "mot-cle" if keyword.iskeyword(jeton.string) else _COULEURS.get(genre, "")
            (premiere, debut), (derniere, fin) = jeton.start, jeton.end
            for numero, ligne in enumerate(couleurs[premiere - 1 : derniere], start=premiere):
                tranche = slice(debut * (numero == premiere), fin if numero == derniere else None)
                ligne[tranche] = [couleur] * len(ligne[tranche])
    return [
        "".join(
            f'<span class="{couleur}">{escape("".join(signe for signe, _ in suite))}</span>'
            for couleur, suite in groupby(zip(*paire), lambda signe: signe[1])
        )
        for paire in zip(lignes, couleurs)
    ]
