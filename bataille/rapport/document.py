"""Du texte du rapport à son arbre, en parcourant le HTML qu'en fait la traduction."""

from __future__ import annotations

import re
from typing import Any, NamedTuple

from selectolax.lexbor import LexborHTMLParser, LexborNode

from ..coeur.erreurs import ErreurBataille
from .arbre import Document, Noeud, texte_de
from .balises import BLOCS
from .entete import Champ, separer_l_entete
from .paragraphes import en_blocs, en_ligne, envelopper
from .pieces import POURCENTAGE, Pieces
from .traduction import Traducteur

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


class _Lieu(NamedTuple):
    """Ce qu'un élément tient de ceux qui l'entourent."""

    ligne: int
    profondeur: int = 0
    cote: str = "left"


class Lecteur:
    """Un élément donne un flux : des nœuds de texte et des blocs mêlés, que `en_blocs` range."""

    def __init__(self, traducteur: Traducteur, pieces: Pieces) -> None:
        self.traducteur = traducteur
        self.pieces = pieces
        self.remarques = pieces.remarques

    def lire(self, lignes: list[str]) -> Document:
        champs, corps = separer_l_entete(lignes)
        html = self.traducteur.traduire(corps)
        titre = next((champ for champ in champs if champ.role == "titre"), None)
        document = Document(
            self._une_ligne(titre.valeur, _Lieu(titre.ligne)) if titre else [],
            [self._champ(champ) for champ in champs if champ is not titre],
            en_blocs(self._lire_le_html(html, _Lieu(1))),
        )
        self.remarques.conclure()
        return _hierarchiser(document)

    def _champ(self, champ: Champ) -> Noeud:
        lieu = _Lieu(champ.ligne)
        contenu = self._paragraphes(self._une_ligne(champ.valeur, lieu), lieu)
        if not contenu:
            self.remarques.consignes.add(champ.ligne)
        return {"nom": champ.nom, "role": champ.role, "contenu": contenu}

    def _une_ligne(self, texte: str, lieu: _Lieu) -> list[Any]:
        html = self.traducteur.traduire_une_ligne(texte, lieu.ligne)
        return en_ligne(self._lire_le_html(html, lieu))

    def _lire_le_html(self, html: str, lieu: _Lieu) -> list[Any]:
        corps = LexborHTMLParser(f"<!doctype html><body>{html}").body
        assert corps
        return self._enfants(corps, lieu)

    def _enfants(self, parent: LexborNode, lieu: _Lieu) -> list[Any]:
        return [n for enfant in parent.iter(include_text=True) for n in self._flux(enfant, lieu)]

    def _flux(self, element: LexborNode, lieu: _Lieu) -> list[Any]:
        nom = element.tag or ""
        if nom == "-text":
            return [(element.text_content or "").replace("\n", " ")]
        attributs = _attributs(element)
        lieu = _entrer(lieu._replace(cote="center") if nom == "center" else lieu, attributs)
        if feuille := self._feuille(nom, attributs, lieu):
            return [feuille]
        if nom in ("ul", "ol"):
            return self._liste(element, lieu)
        if nom == "table":
            return self._tableau(element, lieu)
        flux = self._enfants(element, lieu)
        if nom in ("code", "kbd", "samp", "tt") and all(isinstance(n, str) for n in flux):
            return [{"genre": "code_en_ligne", "texte": "".join(flux)}] if flux else []
        if nom in _STYLES:
            return envelopper(flux, {"genre": _STYLES[nom]})
        if nom in ("summary", "dt"):
            flux = envelopper(flux, {"genre": "gras"})
        if nom == "a" and "href" in attributs:
            return self.pieces.lien(flux, attributs)
        if re.fullmatch("h[1-6]", nom):
            return [{"genre": "titre", "niveau": int(nom[1]), "contenu": en_ligne(flux)}]
        if nom == "li":  # hors de toute liste
            return [{"genre": "liste", "numeros": [], "contenu": [self._paragraphes(flux, lieu)]}]
        if nom == "blockquote":
            return [{"genre": "citation", "contenu": self._paragraphes(flux, lieu)}]
        return self._paragraphes(flux, lieu) if nom in BLOCS else flux

    def _feuille(self, nom: str, attributs: dict[str, str], lieu: _Lieu) -> Any:
        """Le nœud d'un élément sans enfants."""
        if nom in ("br", "hr"):
            return {"genre": "saut" if nom == "br" else "filet"}
        if nom == "input":
            return {"genre": "case", "cochee": "checked" in attributs}
        if nom == "img":
            return self.pieces.vignette(attributs, lieu.ligne)
        if nom == "pre":
            return self.pieces.bloc_de_code(attributs["texte"], attributs["info"], lieu.ligne)
        if nom == "x-formule":
            return self.pieces.formule(attributs["texte"], attributs["marque"], lieu.ligne)
        if nom == "x-insertion":
            precision = attributs["precision"]
            titre = "" if POURCENTAGE.fullmatch(precision) else precision
            legende = self._une_ligne(f"{attributs['legende']} {titre}", lieu)
            return self.pieces.inserer(attributs["cible"], legende, precision, lieu.ligne)
        return None

    def _paragraphes(self, flux: list[Any], lieu: _Lieu) -> list[Noeud]:
        blocs = en_blocs(flux, lieu.cote)
        for bloc in blocs:
            if bloc["genre"] == "paragraphe" and _CONSIGNE.match(texte_de(bloc)):
                bloc["genre"] = "consigne"
                self.remarques.consignes.add(lieu.ligne)
        return blocs

    def _liste(self, liste: LexborNode, lieu: _Lieu) -> list[Any]:
        avant: list[Any] = []
        elements: list[list[Any]] = []
        numeros = [_entier(_attributs(liste).get("start"), 1) - 1]
        for enfant in liste.iter(include_text=True):
            if enfant.tag == "li":
                attributs = _attributs(enfant)
                numeros.append(_entier(attributs.get("value"), numeros[-1] + 1))
                elements.append(
                    self._enfants(enfant, _entrer(lieu._replace(cote="left"), attributs))
                )
            else:  # <ul> sert aussi à mettre du texte en retrait
                (elements[-1] if elements else avant).extend(self._flux(enfant, lieu))
        numeros = numeros[1:] if liste.tag == "ol" else []
        if len(set(numeros)) == 1:  # « 1. » partout : à nous de compter
            numeros = list(range(numeros[0], numeros[0] + len(numeros)))
        contenu = [en_blocs(element) for element in elements]
        noeuds = [{"genre": "liste", "numeros": numeros, "contenu": contenu}] if contenu else []
        return en_blocs(avant) + noeuds

    def _tableau(self, tableau: LexborNode, lieu: _Lieu) -> list[Any]:
        legendes: list[Any] = []
        rangs: list[list[LexborNode]] = []
        for groupe in tableau.iter():
            if groupe.tag == "caption":
                legendes += self._flux(groupe, lieu._replace(cote="center"))
            else:
                rangs += filter(None, (list(rang.iter()) for rang in groupe.iter()))
        cases: dict[tuple[int, int], list[Noeud]] = {}
        cotes: dict[int, str] = {}
        for y, rang in enumerate(rangs):
            x = 0
            for case in rang:
                attributs = _attributs(case)
                ici = _entrer(lieu._replace(cote="left"), attributs)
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


def _attributs(element: LexborNode) -> dict[str, str]:
    return {cle.rpartition("data-")[2]: valeur or "" for cle, valeur in element.attributes.items()}


def _entier(texte: str | None, defaut: int) -> int:
    return int(texte) if texte and re.fullmatch("[0-9]{1,9}", texte) else defaut


def _entrer(lieu: _Lieu, attributs: dict[str, str]) -> _Lieu:
    ligne = _entier(attributs.get("ligne"), lieu.ligne)
    if lieu.profondeur == PROFONDEUR_MAX:
        raise ErreurBataille(f"ligne {ligne} : trop de balises imbriquées")
    alignements = f"align:{attributs.get('align')};{attributs.get('style')}".lower()
    cote = re.search(r"align:\s*(left|center|right)", alignements)
    return _Lieu(ligne, lieu.profondeur + 1, cote[1] if cote else lieu.cote)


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
