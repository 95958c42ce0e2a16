"""Du texte du rapport à son arbre, en parcourant le HTML qu'en fait la traduction."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element

from ..coeur.erreurs import ErreurBataille
from .arbre import Document, Noeud, texte_de
from .balises import BLOCS, analyser_le_html
from .entete import Champ, separer_l_entete
from .insertions import Insertions
from .markdown_vers_html import MarkdownVersHtml
from .paragraphes import en_blocs, en_ligne, envelopper

PROFONDEUR_MAX = 40
COLONNES_MAX = 20
_STYLES = {
    **dict.fromkeys(("b", "strong"), "gras"),
    **dict.fromkeys(("i", "em", "cite", "var"), "italique"),
    **dict.fromkeys(("s", "del", "strike"), "barre"),
    **dict.fromkeys(("u", "ins"), "souligne"),
    **{"mark": "surligne", "sub": "indice", "sup": "exposant"},
}
_CONSIGNE = re.compile(r"(?i)\W*[àa]\s+compl[ée]ter\s*(:|$)")


class _Contexte(NamedTuple):
    """Ce qu'un élément tient de ceux qui l'entourent."""

    ligne: int
    profondeur: int = 0
    cote: str = "left"


class HtmlVersArbre:
    """Un élément donne un flux : des nœuds de texte et des blocs mêlés, que `en_blocs` range."""

    def __init__(self, traducteur: MarkdownVersHtml, insertions: Insertions) -> None:
        self.traducteur = traducteur
        self.insertions = insertions
        self.remarques = insertions.remarques

    def lire(self, lignes: list[str]) -> Document:
        champs, corps = separer_l_entete(lignes)
        html = self.traducteur.traduire(corps)
        titre = next((champ for champ in champs if champ.role == "titre"), None)
        document = Document(
            self._une_ligne(titre.valeur, _Contexte(titre.ligne)) if titre else [],
            [self._champ(champ) for champ in champs if champ is not titre],
            en_blocs(self._lire_le_html(html, _Contexte(1))),
        )
        self.remarques.conclure()
        return _hierarchiser(document)

    def _champ(self, champ: Champ) -> Noeud:
        contexte = _Contexte(champ.ligne)
        contenu = self._paragraphes(self._une_ligne(champ.valeur, contexte), contexte)
        if not contenu:
            self.remarques.consignes.add(champ.ligne)
        return {"nom": champ.nom, "role": champ.role, "contenu": contenu}

    def _une_ligne(self, texte: str, contexte: _Contexte) -> list[Any]:
        html = self.traducteur.traduire_une_ligne(texte, contexte.ligne)
        return en_ligne(self._lire_le_html(html, contexte))

    def _lire_le_html(self, html: str, contexte: _Contexte) -> list[Any]:
        return self._enfants(analyser_le_html(html), contexte)

    def _enfants(self, parent: Element, contexte: _Contexte) -> list[Any]:
        return [n for enfant in _contenu(parent) for n in self._flux(enfant, contexte)]

    def _flux(self, element: Element | str, contexte: _Contexte) -> list[Any]:
        if isinstance(element, str):
            return [element.replace("\n", " ")]
        nom, attributs = element.tag, _attributs(element)
        contexte = _entrer(
            contexte._replace(cote="center") if nom == "center" else contexte, attributs
        )
        if feuille := self._feuille(nom, attributs, contexte):
            return [feuille]
        if nom in ("ul", "ol"):
            return self._liste(element, contexte)
        if nom == "table":
            return self._tableau(element, contexte)
        flux = self._enfants(element, contexte)
        if nom in ("code", "kbd", "samp", "tt") and all(isinstance(n, str) for n in flux):
            return [{"genre": "code_en_ligne", "texte": "".join(flux)}] if flux else []
        if nom in _STYLES:
            return envelopper(flux, {"genre": _STYLES[nom]})
        if nom in ("summary", "dt"):
            flux = envelopper(flux, {"genre": "gras"})
        if nom == "a" and "href" in attributs:
            return self.insertions.lien(flux, attributs)
        if re.fullmatch("h[1-6]", nom):
            return [{"genre": "titre", "niveau": int(nom[1]), "contenu": en_ligne(flux)}]
        if nom == "li":  # hors de toute liste
            return [
                {"genre": "liste", "numeros": [], "contenu": [self._paragraphes(flux, contexte)]}
            ]
        if nom == "blockquote":
            return [{"genre": "citation", "contenu": self._paragraphes(flux, contexte)}]
        return self._paragraphes(flux, contexte) if nom in BLOCS else flux

    def _feuille(self, nom: str, attributs: dict[str, str], contexte: _Contexte) -> Any:
        """Le nœud d'un élément sans enfants."""
        if nom in ("br", "hr"):
            return {"genre": "saut" if nom == "br" else "filet"}
        if nom == "input":
            return {"genre": "case", "cochee": "checked" in attributs}
        if nom == "img":
            return self.insertions.vignette(attributs, contexte.ligne)
        if nom == "pre":
            return self.insertions.bloc_de_code(
                attributs["texte"], attributs["info"], contexte.ligne
            )
        if nom == "x-formule":
            return self.insertions.formule(attributs["texte"], attributs["marque"], contexte.ligne)
        if nom == "x-insertion":
            legende = self._une_ligne(attributs["legende"], contexte)
            return self.insertions.inserer(attributs, legende, contexte.ligne)
        return None

    def _paragraphes(self, flux: list[Any], contexte: _Contexte) -> list[Noeud]:
        blocs = en_blocs(flux, contexte.cote)
        for bloc in blocs:
            if bloc["genre"] == "paragraphe" and _CONSIGNE.match(texte_de(bloc)):
                bloc["genre"] = "consigne"
                self.remarques.consignes.add(contexte.ligne)
        return blocs

    def _liste(self, liste: Element, contexte: _Contexte) -> list[Any]:
        avant: list[Any] = []
        elements: list[list[Any]] = []
        numeros = [_entier(_attributs(liste).get("start"), 1) - 1]
        for enfant in _contenu(liste):
            if not isinstance(enfant, str) and enfant.tag == "li":
                attributs = _attributs(enfant)
                numeros.append(_entier(attributs.get("value"), numeros[-1] + 1))
                elements.append(
                    self._enfants(enfant, _entrer(contexte._replace(cote="left"), attributs))
                )
            else:  # <ul> sert aussi à mettre du texte en retrait
                (elements[-1] if elements else avant).extend(self._flux(enfant, contexte))
        numeros = numeros[1:] if liste.tag == "ol" else []
        if len(set(numeros)) == 1:  # « 1. » partout : à nous de compter
            numeros = list(range(numeros[0], numeros[0] + len(numeros)))
        contenu = [en_blocs(element) for element in elements]
        noeuds = [{"genre": "liste", "numeros": numeros, "contenu": contenu}] if contenu else []
        return en_blocs(avant) + noeuds

    def _tableau(self, tableau: Element, contexte: _Contexte) -> list[Any]:
        legendes: list[Any] = []
        rangs: list[list[Element]] = []
        for groupe in tableau:
            if groupe.tag == "caption":
                legendes += self._flux(groupe, contexte._replace(cote="center"))
            else:
                rangs += filter(None, map(list, groupe))
        cases: dict[tuple[int, int], list[Noeud]] = {}
        cotes: dict[int, str] = {}
        for y, rang in enumerate(rangs):
            x = 0
            for case in rang:
                attributs = _attributs(case)
                ici = _entrer(contexte._replace(cote="left"), attributs)
                while (x, y) in cases:
                    x += 1
                largeur = max(1, _entier(attributs.get("colspan"), 1))
                if x + largeur > COLONNES_MAX:
                    cause = f"un tableau a au plus {COLONNES_MAX} colonnes"
                    raise ErreurBataille(f"ligne {ici.ligne} : {cause}")
                fin = min(len(rangs), y + _entier(attributs.get("rowspan"), 1))
                cases.update({(i, j): [] for i in range(x, x + largeur) for j in range(y, fin)})
                cotes.setdefault(x, ici.cote)
                cases[x, y] = self._paragraphes(self._enfants(case, ici), ici)
        if not cases:
            return legendes
        colonnes = range(max(x for x, _y in cases) + 1)
        noeud = {
            "genre": "tableau",
            "colonnes": [cotes.get(x, "left") for x in colonnes],
            "titre": all(case.tag == "th" for case in rangs[0]),
            "contenu": [[cases.get((x, y), []) for x in colonnes] for y in range(len(rangs))],
        }
        return [*legendes, noeud]


def _contenu(parent: Element) -> Iterator[Element | str]:
    """Ses enfants et le texte qui les sépare, dans l'ordre."""
    yield from filter(None, [parent.text])
    for enfant in parent:
        yield enfant
        yield from filter(None, [enfant.tail])


def _attributs(element: Element) -> dict[str, str]:
    return {cle.rpartition("data-")[2]: valeur for cle, valeur in element.items()}


def _entier(texte: str | None, defaut: int) -> int:
    return int(texte) if texte and re.fullmatch("[0-9]{1,9}", texte) else defaut


def _entrer(contexte: _Contexte, attributs: dict[str, str]) -> _Contexte:
    ligne = _entier(attributs.get("ligne"), contexte.ligne)
    if contexte.profondeur == PROFONDEUR_MAX:
        raise ErreurBataille(f"ligne {ligne} : trop de balises imbriquées")
    alignements = f"align:{attributs.get('align')};{attributs.get('style')}".lower()
    cote = re.search(r"align:\s*(left|center|right)", alignements)
    return _Contexte(ligne, contexte.profondeur + 1, cote[1] if cote else contexte.cote)


def _est_un_logo(bloc: Noeud) -> bool:
    return bloc["genre"] == "image" or (
        bloc["genre"] == "paragraphe" and not texte_de(bloc).strip()
    )


def _hierarchiser(document: Document) -> Document:
    """Un « # » unique, en tête, est le titre ; les parties sont ensuite du plus haut niveau."""
    titres = [bloc for bloc in document.corps if bloc["genre"] == "titre"]
    premiers = [titre for titre in titres if titre["niveau"] == 1]
    if not document.titre and len(premiers) == 1:
        rang = document.corps.index(premiers[0])
        if all(map(_est_un_logo, document.corps[:rang])):
            titres.remove(premiers[0])
            document = document._replace(titre=document.corps.pop(rang)["contenu"])
    niveaux = sorted({titre["niveau"] for titre in titres})
    for titre in titres:
        titre["niveau"] = niveaux.index(titre["niveau"]) + 1
    return document
