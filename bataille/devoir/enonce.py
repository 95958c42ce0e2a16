"""L'énoncé, en HTML."""

from __future__ import annotations

import re
from collections.abc import Iterable
from html import escape

from ..outils.document_html import document_html
from ..outils.francais import en_francais, lister
from ..rapport.modele import contenu_attendu
from .devoir import METHODES, Critere, Devoir
from .gabarit import lire_le_modele, remplir
from .squelette import NOM_DU_CARNET, importations, modules_fournis
from .texte import en_html

_PLACE_DU_TEXTE = "<!-- texte du professeur -->"
_FACULTATIVE = " (facultative)"


def enonce(devoir: Devoir, dans_la_page: bool = False) -> str:
    """Sans son titre. `dans_la_page` : il parle de ses boutons, et non de Thonny."""
    html = remplir(
        "sujet.html",
        devoir,
        dans_la_page=dans_la_page,
        nom_du_carnet=NOM_DU_CARNET,
        importations=_en_code(importations(devoir)),
        classes_fournies=_en_code(devoir.classes_fournies),
        modules=_en_code(module.fichier for module in modules_fournis(devoir)),
        a_l_aide=_a_l_aide(devoir),
        mesure="len(tas)" if devoir.noms.longueur == "__len__" else devoir.noms.longueur,
        pages=devoir.rapport.pages,
        mot_page="page" if devoir.rapport.pages == 1 else "pages",
        parties="\n".join(_partie(titre, devoir) for titre in devoir.rapport.parties),
        bareme="\n".join(map(_critere, devoir.bareme)),
        total=en_francais(devoir.total),
        avec_pile=_precision("Pile", devoir) != _FACULTATIVE,
        avec_file=_precision("File", devoir) != _FACULTATIVE,
        precision_pile=_precision("Pile", devoir),
        precision_file=_precision("File", devoir),
    )
    html = re.sub(r" (?=[:;])", "\u00a0", html)  # « : » et « ; » ne commencent pas une ligne
    du_professeur = f'<div class="texte">{en_html(devoir.texte)}</div>' if devoir.texte else ""
    return html.replace(_PLACE_DU_TEXTE, du_professeur)


def enonce_a_imprimer(devoir: Devoir, dans_la_page: bool = False) -> bytes:
    """Un fichier HTML entier."""
    corps = [enonce(devoir, dans_la_page)]
    return document_html(escape(devoir.titre), corps, lire_le_modele("sujet.css"), "sujet")


def _precision(classe: str, devoir: Devoir) -> str:
    """Ce qui suit son nom, dans la liste des étapes."""
    if classe in devoir.classes_fournies:
        return " (fournie)"
    return "" if classe.lower() in devoir.exige else _FACULTATIVE


def _a_l_aide(devoir: Devoir) -> str:
    """« , à l'aide de piles et de files », sans celles qui sont facultatives."""
    classes = [classe for classe in METHODES if _precision(classe, devoir) != _FACULTATIVE]
    structures = lister([f"de {classe.lower()}s" for classe in classes])
    return f", à l'aide {structures}" if classes else ""


def _en_code(noms: Iterable[str]) -> str:
    """Leur liste, en HTML."""
    return lister([f"<code>{nom}</code>" for nom in noms])


def _partie(titre: str, devoir: Devoir) -> str:
    attendu = contenu_attendu(titre, devoir.rapport.parties)
    return f"<li><strong>{escape(titre)}</strong>{attendu and ' : '}{attendu}</li>"


def _critere(critere: Critere) -> str:
    numeros = lister([str(etape) for etape in critere.etapes])
    etapes = f" ({'étapes' if len(critere.etapes) > 1 else 'étape'} {numeros})" if numeros else ""
    pour_qui = "l'équipe" if critere.par_equipe else "chaque élève"
    cases = [escape(critere.nom) + etapes, pour_qui, en_francais(critere.points)]
    return f"<tr>{''.join(f'<td>{case}</td>' for case in cases)}</tr>"
