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

from ...outils.archive import archiver
from ..page import SCRIPTS, STYLES, Plan, assembler, lire_statique
from ..reponses import PREMIERE_VISITE, donner_la_partie
from .distribution import VERSION

_PARTIES_D_AVANCE = 32  # on en joue une sans attendre Python
_FIN_DU_FICHIER = '<template id="fin-du-fichier"></template>'  # un téléchargement coupé ne l'a pas

# Un ouvrier né d'une adresse data: n'a pas d'origine, et hérite de cette politique : c'est le
# navigateur qui le coupe de la page, de son stockage et du réseau.
_PLAN = Plan(
    styles=(*STYLES, "autonome/ecrans", "autonome/editeur"),
    scripts=(
        *SCRIPTS,
        *(f"autonome/{nom}" for nom in ("python", "depot", "editeur", "verdict", "eleve")),
        *("autonome/classe", "autonome/main"),
    ),
    permissions="connect-src 'none'; worker-src data:",
    autres_scripts=" 'wasm-unsafe-eval' blob:",
)


def fabriquer(pyodide: Mapping[str, bytes]) -> str:
    fichiers = {**pyodide, "bataille.pyz": archiver()}
    # La page ne charge aucun des paquets que ce catalogue décrit.
    catalogue = {**json.loads(pyodide["pyodide-lock.json"]), "packages": {}}
    fichiers["pyodide-lock.json"] = json.dumps(catalogue).encode()
    licences = Template(lire_statique("autonome/licences.txt")).substitute(version=VERSION)
    if pypdf := _emballer_pypdf():
        fichiers["pypdf.zip"], licence = pypdf
        licences += f"\n{licence}"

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
        _PLAN,
        donnees,
        onglets=lire_statique("autonome/onglets.html"),
        ecrans=Template(lire_statique("autonome/ecrans.html")).substitute(
            licences=escape(licences)
        ),
        annexes="\n".join([*map(_annexer, fichiers, fichiers.values()), _FIN_DU_FICHIER]),
    )


def _annexer(nom: str, contenu: bytes) -> str:
    texte = b64encode(gzip.compress(contenu, 6, mtime=0)).decode()
    return f'<script type="application/gzip" data-nom="{nom}">{texte}</script>'


def _emballer_pypdf() -> tuple[bytes, str] | None:
    """Son code et sa licence, s'il est installé ici : c'est du pur Python."""
    try:
        pypdf = metadata.distribution("pypdf")
    except metadata.PackageNotFoundError:
        return None
    fichiers = pypdf.files or []
    licences = [f.read_text("utf-8") for f in fichiers if f.name.startswith("LICENSE")]
    if not licences:
        return None  # sans elle, on ne peut pas le redistribuer
    contenu = io.BytesIO()
    with ZipFile(contenu, "w") as archive:
        for fichier in fichiers:
            if fichier.parts[0] == "pypdf" and fichier.suffix == ".py":
                archive.writestr(fichier.as_posix(), fichier.read_binary())
    return contenu.getvalue(), "\n\n".join([f"pypdf {pypdf.version}", *licences])
