"""Le devoir que porte une page, et ce que ses scripts doivent en savoir sans attendre Python."""

from __future__ import annotations

import json
import re
from hashlib import sha256
from html import escape

from ..coeur.erreurs import ErreurBataille
from ..devoir.devoir import LIBRE, Devoir
from ..devoir.enonce import enonce
from ..devoir.transport import deballer, emballer
from .annexes import deplier_les_bibliotheques

_BALISE = re.compile(r'<script type="application/json" id="devoir-de-la-page">([^<]*)</script>')


def en_json(devoir: Devoir | None) -> str:
    """Le contenu de sa balise, qu'aucun « < » ne peut refermer. None : la page est pour tous."""
    pour_les_eleves, devoir = devoir is not None, devoir or Devoir()
    reglages = emballer(devoir)
    donnees = {
        "pourLesEleves": pour_les_eleves,
        "reglages": reglages,
        "somme": _resumer(reglages),
        "cle": _cle(devoir),
        "avecSquelette": devoir.forme != LIBRE,
        "avecRapport": bool(devoir.rapport.pages),
        "cacheesImposees": devoir.cachees_imposees is not None,
        "etapesFournies": devoir.etapes_fournies,
    }
    return json.dumps(donnees).replace("<", "\\u003c")


def lire_dans(html: str, nom: str) -> Devoir:
    """Celui de cette page."""
    balise = _BALISE.search(html)
    if not balise:
        raise ErreurBataille(f"« {nom} » n'est pas une page préparée pour des élèves")
    try:
        return deballer(json.loads(balise[1])["reglages"])
    except (ValueError, LookupError, TypeError):
        raise ErreurBataille(f"le devoir de « {nom} » est illisible") from None


def enonce_de_la_page(devoir: Devoir) -> str:
    """En HTML, sous son titre."""
    if devoir.texte:
        deplier_les_bibliotheques()
    return f"<h2>{escape(devoir.titre)}</h2>{enonce(devoir, dans_la_page=True)}"


def _cle(devoir: Devoir) -> str:
    """Le nom sous lequel le navigateur garde le travail ; rien pour le devoir d'origine.

    Une page refaite pour retoucher le texte, le rapport ou le barème retrouve ce travail. Ce calcul
    ne doit jamais changer.
    """
    identite = _identite(devoir)
    return "" if identite == _identite(Devoir()) else _resumer(identite)


def _identite(devoir: Devoir) -> str:
    regles = [devoir.jeu, devoir.cachees, devoir.forme, devoir.classes_fournies]
    return json.dumps([devoir.titre, *regles, *devoir.noms])


def _resumer(texte: str) -> str:
    return sha256(texte.encode()).hexdigest()[:12]
