"""Réunir en un seul fichier HTML tout ce que contient la page."""

from __future__ import annotations

import gzip
import json
from base64 import b64encode
from collections.abc import Mapping
from html import escape
from string import Template
from typing import Any

from ...bac_a_sable.rendu import DUREE_MAX, SILENCE_MAX
from ...devoir.devoir import ETAPES, Devoir, Noms
from ...verification.resultat import MOTS
from ...web.api_de_la_table import PREMIERE_VISITE, donner_la_partie
from ...web.page import SCRIPTS, STYLES, Ressources, assembler, lire_source
from .. import devoir_de_la_page
from ..annexes import ANNEXE
from . import bibliotheques, codemirror, licences

_PARTIES_D_AVANCE = 32  # on en joue une sans attendre Python
_FIN_DU_FICHIER = '<template id="fin-du-fichier"></template>'  # un téléchargement coupé ne l'a pas

# Un worker né d'une adresse data: n'a pas d'origine, et hérite de cette politique : c'est le
# navigateur qui le coupe de la page, de son stockage et du réseau. Firefox 115 soumet à
# worker-src, et non à script-src, les modules blob: qu'un worker importe.
_RESSOURCES = Ressources(
    styles=(
        *STYLES,
        "devoir/modeles/sujet.css",
        "page/ecrans.css",
        "page/preparation/preparation.css",
        "page/eleve/editeur.css",
        "page/eleve/groupe.css",
        "page/eleve/lecon.css",
        "page/eleve/rapport.css",
        "page/professeur/correction.css",
        "classe/modeles/correction.css",
    ),
    scripts=(
        *SCRIPTS,
        "bac_a_sable/interpreteur.js",
        "page/devoir.js",
        "page/python.js",
        "page/depot.js",
        "page/question.js",
        "page/bouton.js",
        "page/stockage.js",
        "page/eleve/noms-de-fichiers.js",
        "page/eleve/pieces.js",
        "page/eleve/versions.js",
        "page/eleve/images.js",
        "page/eleve/editeur.js",
        "page/eleve/choix-de-version.js",
        "page/eleve/groupe.js",
        "page/eleve/travail.js",
        "page/eleve/reception.js",
        "page/eleve/console.js",
        "page/eleve/lecon.js",
        "page/eleve/rapport.js",
        "page/eleve/etapes.js",
        "page/eleve/verdict.js",
        "page/eleve/rendu.js",
        "page/eleve/page-vide.js",
        "page/eleve/eleve.js",
        "page/preparation/formulaire.js",
        "page/preparation/preparation.js",
        "page/professeur/copie-chiffree.js",
        "page/professeur/ancienne-classe.js",
        "page/professeur/bureau.js",
        "page/professeur/enregistrement.js",
        "page/professeur/verification.js",
        "page/professeur/dialogues.js",
        "page/professeur/eleves.js",
        "page/professeur/lecture.js",
        "page/professeur/devoir-de-la-classe.js",
        "page/professeur/correction.js",
        "page/main.js",
    ),
    permissions="connect-src 'none'; worker-src data: blob:",
    autres_scripts=" 'wasm-unsafe-eval' blob:",
)


def fabriquer(pyodide: Mapping[str, bytes], devoir: Devoir | None = None) -> str:
    """Le HTML de la page. `pyodide` : les fichiers avec lesquels son Python démarre."""
    editeur = codemirror.obtenir()
    des_pdf = bibliotheques.emballer(bibliotheques.POUR_LES_PDF)
    du_rapport = bibliotheques.emballer(bibliotheques.POUR_LE_RAPPORT)
    fichiers = {**pyodide, "pypdf.zip": des_pdf.contenu, ANNEXE.name: du_rapport.contenu}
    annexes = [_annexer(nom, contenu) for nom, contenu in fichiers.items()]
    textes = [licences.de_pyodide(), des_pdf.licences, du_rapport.licences, editeur.licences]
    return assembler(
        _RESSOURCES._replace(bibliotheque=editeur.script),
        _donnees(),
        onglets=lire_source("page/onglets.html"),
        ecrans=_ecrans("\n".join(textes), devoir),
        annexes="\n".join([*annexes, _FIN_DU_FICHIER]),
    )


def _donnees() -> dict[str, object]:
    """Ce que lit main.js."""
    graines = range(1, _PARTIES_D_AVANCE + 1)
    parties: list[Any] = [donner_la_partie(f"graine={g}&{PREMIERE_VISITE}") for g in graines]
    faces, *_identiques = [reponse["partie"].pop("faces") for reponse in parties]
    return {
        "parties": parties,
        "faces": faces,
        "fil": lire_source("bac_a_sable/fil.js"),
        "limites": {"duree": DUREE_MAX, "silence": SILENCE_MAX},
    }


def _ecrans(textes_des_licences: str, devoir: Devoir | None) -> str:
    etapes = "".join(f"<li>{etape} <span></span></li>" for etape in ETAPES)
    auteurs = "".join(
        f'<label>{numero}. {etape} <select name="{numero}"></select></label>'
        for numero, etape in enumerate(ETAPES, start=1)
    )
    eleve = Template(lire_source("page/eleve/ecran.html"))
    preparation = Template(lire_source("page/preparation/ecran.html"))
    return Template(lire_source("page/ecrans.html")).substitute(
        eleve=eleve.substitute(etapes=etapes, auteurs=auteurs, mots=escape(json.dumps(MOTS))),
        preparation=preparation.substitute(noms="\n".join(map(_champ_du_nom, Noms._fields))),
        devoir=devoir_de_la_page.en_json(devoir),
        professeur=lire_source("page/professeur/ecran.html"),
        licences=escape(textes_des_licences),
    )


def _champ_du_nom(role: str) -> str:
    champ = f'<input name="{role}" placeholder="{role}" spellcheck="false" autocapitalize="off">'
    return f"<label>{role} {champ}</label>"


def _annexer(nom: str, contenu: bytes) -> str:
    texte = b64encode(gzip.compress(contenu, 6, mtime=0)).decode()
    return f'<script type="application/gzip" data-nom="{nom}">{texte}</script>'
