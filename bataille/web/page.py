"""Assembler la page : un seul fichier HTML, qui contient le style, le script et la partie."""

from __future__ import annotations

import json
from base64 import b64encode
from hashlib import sha256
from html import escape
from string import Template
from typing import NamedTuple

from ..coeur.regles import RAMASSAGES
from ..notation.demande import Demande, DemandeRefusee
from ..notation.exemples import EXEMPLES, lire_exemple
from ..outils.fichiers import ressource
from ..verification.resultat import Releve
from .api_de_la_table import presenter
from .deroule import derouler_le_releve, dessiner_le_dos


class Ressources(NamedTuple):
    """Les fichiers du paquet que contient une page, et ce que le navigateur lui permet."""

    styles: tuple[str, ...]
    scripts: tuple[str, ...]  # mis bout à bout : chacun ne se sert que de ceux qui le précèdent
    permissions: str
    autres_scripts: str = ""
    bibliotheque: str = ""  # un script qui passe avant les nôtres


STYLES = tuple(
    f"web/statique/{nom}.css"
    for nom in ("base", "table", "files", "files-serrees", "fin", "pupitre", "reglages")
)
SCRIPTS = tuple(
    f"web/statique/{nom}.js"
    for nom in (
        *("outils", "deroule", "cartes", "recit", "table", "frise", "fin", "double-appui"),
        *("signet", "pupitre", "formulaire", "reglages", "salle"),
    )
)
_TABLE = Ressources(STYLES, (*SCRIPTS, "web/statique/main.js"), "connect-src 'self'")


def page_de_partie(demande: Demande, servie: bool = False) -> str:
    """La table et sa partie. Si aucun serveur ne la sert, elle s'ouvre hors ligne."""
    return assembler(_TABLE, {"servie": servie, **presenter(demande)})


def page_du_releve(releve: Releve) -> str:
    """La partie d'un élève, files ouvertes, jusqu'à sa faute. Elle s'ouvre hors ligne."""
    return assembler(_TABLE, {"releve": derouler_le_releve(releve)})


def page_de_refus(requete: str, refus: DemandeRefusee) -> str:
    """Pas de partie : les causes du refus, et les réglages ouverts sur ce qu'il faut corriger."""
    return assembler(_TABLE, {"servie": True, "adresse": requete, "erreurs": refus.erreurs})


def politique_de_securite(ressources: Ressources = _TABLE) -> str:
    """Seuls s'appliquent notre script et notre style, reconnus à leur empreinte."""
    script, style = (
        b64encode(sha256(code.encode()).digest()).decode() for code in _code(ressources)
    )
    return (
        f"default-src 'none'; script-src 'sha256-{script}'{ressources.autres_scripts}; "
        f"style-src 'sha256-{style}'; img-src data:; {ressources.permissions}; "
        "base-uri 'none'; form-action 'none'"
    )


def assembler(
    ressources: Ressources,
    donnees: dict[str, object],
    onglets: str = "",
    ecrans: str = "",
    annexes: str = "",
) -> str:
    """Les `annexes` viennent après le script : la table n'attend pas qu'elles soient lues."""
    script, style = _code(ressources)
    donnees = {**donnees, "dos": dessiner_le_dos()}
    return Template(lire_source("web/statique/page.html")).substitute(
        politique=politique_de_securite(ressources),
        ramassages="".join(
            f'<option value="{nom}">{ordre.libelle}' for nom, ordre in RAMASSAGES.items()
        ),
        exemples="".join(
            f'<option value="{escape(lire_exemple(nom).strip())}">{nom.replace("-", " ")}'
            for nom in EXEMPLES
        ),
        style=style,
        script=script,
        # Sans « < », aucun nom ne peut refermer la balise qui contient les données.
        donnees=json.dumps(donnees, separators=(",", ":")).replace("<", "\\u003c"),
        onglets=onglets,
        ecrans=ecrans,
        annexes=annexes,
    )


def _code(ressources: Ressources) -> tuple[str, str]:
    scripts = "\n".join(map(lire_source, ressources.scripts))
    styles = "\n".join(map(lire_source, ressources.styles))
    return f'"use strict";{ressources.bibliotheque}{{\n{scripts}}}', styles


def lire_source(chemin: str) -> str:
    """Un fichier du paquet, avec les fins de ligne dont le navigateur calcule l'empreinte."""
    return ressource(chemin).decode().replace("\r\n", "\n")
