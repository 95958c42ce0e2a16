"""Écrire bataille.html."""

from __future__ import annotations

import gzip
import io
import json
from base64 import b64encode
from collections.abc import Mapping
from html import escape
from importlib import metadata
from string import Template
from typing import Any
from zipfile import ZipFile

from ...arbitre.resultat import ETAPES
from ...outils.pyz import archiver
from ..api_de_la_table import PREMIERE_VISITE, donner_la_partie
from ..page import SCRIPTS, STYLES, Ressources, assembler, lire_statique
from . import rapport
from .codemirror import CodeMirror
from .licences import titulaires

_PARTIES_D_AVANCE = 32  # on en joue une sans attendre Python
_FIN_DU_FICHIER = '<template id="fin-du-fichier"></template>'  # un téléchargement coupé ne l'a pas
_SANS_FICHIER_DE_LICENCE = {
    "latex2mathml": "© Ronie Martinez, sous la licence MIT, dont le texte est donné plus haut pour"
    " mdit-py-plugins.\nSa table de symboles, unimathsymbols.txt : © 2011 Günter Milde, sous la"
    " LaTeX Project Public License 1.3 (https://www.latex-project.org/lppl.txt).\n"
}

# Un ouvrier né d'une adresse data: n'a pas d'origine, et hérite de cette politique : c'est le
# navigateur qui le coupe de la page, de son stockage et du réseau. Firefox 115 soumet à
# worker-src, et non à script-src, les modules blob: qu'un ouvrier importe.
_RESSOURCES = Ressources(
    styles=(
        *STYLES,
        *(f"autonome/{nom}" for nom in ("ecrans", "editeur", "rapport", "correction")),
        "../../classe/modeles/correction",
    ),
    scripts=(
        *SCRIPTS,
        *(f"autonome/{nom}" for nom in ("python", "depot", "versions", "champ", "editeur")),
        *(f"autonome/{nom}" for nom in ("console", "rapport", "verdict", "eleve")),
        *(f"autonome/{nom}" for nom in ("classe-gardee", "equipes", "correction", "main")),
    ),
    permissions="connect-src 'none'; worker-src data: blob:",
    autres_scripts=" 'wasm-unsafe-eval' blob:",
)


def fabriquer(
    pyodide: Mapping[str, bytes], editeur: CodeMirror | None = None, textes_des_licences: str = ""
) -> str:
    fichiers = {**pyodide, "bataille.pyz": archiver()}
    # La page ne charge aucun des paquets que ce catalogue décrit.
    catalogue = {**json.loads(pyodide["pyodide-lock.json"]), "packages": {}}
    fichiers["pyodide-lock.json"] = json.dumps(catalogue).encode()
    licences = titulaires() + textes_des_licences
    if pypdf := _emballer("pypdf", "pyaes") or _emballer("pypdf"):
        fichiers["pypdf.zip"], licence = pypdf
        licences += f"\n{licence}"
    if du_rapport := _emballer(*rapport.BIBLIOTHEQUES):
        fichiers[rapport.ANNEXE.name], licence = du_rapport
        licences += f"\n{licence}"
    licences += editeur.licences if editeur else ""

    graines = range(1, _PARTIES_D_AVANCE + 1)
    parties: list[Any] = [donner_la_partie(f"graine={g}&{PREMIERE_VISITE}") for g in graines]
    faces, *_identiques = [reponse["partie"].pop("faces") for reponse in parties]
    donnees: dict[str, object] = {
        "parties": parties,
        "faces": faces,
        "ouvrier": lire_statique("autonome/ouvrier.js"),
        "pypdf": bool(pypdf),
    }
    return assembler(
        _RESSOURCES._replace(bibliotheque=editeur.script if editeur else ""),
        donnees,
        onglets=lire_statique("autonome/onglets.html"),
        ecrans=Template(lire_statique("autonome/ecrans.html")).substitute(
            etapes="".join(f"<li>{etape}</li>" for etape in ETAPES),
            licences=escape(licences),
        ),
        annexes="\n".join([*map(_annexer, fichiers, fichiers.values()), _FIN_DU_FICHIER]),
    )


def _annexer(nom: str, contenu: bytes) -> str:
    texte = b64encode(gzip.compress(contenu, 6, mtime=0)).decode()
    return f'<script type="application/gzip" data-nom="{nom}">{texte}</script>'


def _emballer(*noms: str) -> tuple[bytes, str] | None:
    """Le code et les licences de ces bibliothèques en pur Python, si toutes sont installées ici."""
    try:
        paquets = [metadata.distribution(nom) for nom in noms]
    except metadata.PackageNotFoundError:
        return None
    contenu, licences = io.BytesIO(), []
    with ZipFile(contenu, "w") as archive:
        for nom, paquet in zip(noms, paquets):
            fichiers = paquet.files or []
            textes = [f.read_text("utf-8") for f in fichiers if f.name.startswith("LICENSE")]
            if not textes and nom not in _SANS_FICHIER_DE_LICENCE:
                return None  # sans elle, on ne peut pas le redistribuer
            licences.append(f"======== {nom} {paquet.version} ========")
            licences += textes or [_SANS_FICHIER_DE_LICENCE[nom]]
            for fichier in fichiers:
                # latex2mathml lit une table de symboles, et sa version dans METADATA.
                if fichier.suffix in (".py", ".txt") or fichier.name == "METADATA":
                    archive.writestr(fichier.as_posix(), fichier.read_binary())
    return contenu.getvalue(), "\n\n".join(licences)
