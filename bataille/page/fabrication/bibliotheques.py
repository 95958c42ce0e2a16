"""Les bibliothèques en pur Python que la page embarque, prises dans l'extra « page »."""

from __future__ import annotations

import io
import os
from importlib import metadata
from typing import NamedTuple
from zipfile import ZipFile

from ...coeur.erreurs import ErreurBataille
from ...outils.extras import PYPDF_DE_LA_PAGE, est_installe

POUR_LES_PDF = ("pypdf", "pyaes")
POUR_LE_RAPPORT = (
    *("markdown-it-py", "mdurl", "mdit-py-plugins", "latex2mathml"),
    *("html5lib", "six", "webencodings"),
)
_SANS_FICHIER_DE_LICENCE = {
    "latex2mathml": "© Ronie Martinez, sous la licence MIT, dont le texte est donné plus haut pour"
    " mdit-py-plugins.\nSa table de symboles, unimathsymbols.txt : © 2011 Günter Milde, sous la"
    " LaTeX Project Public License 1.3 (https://www.latex-project.org/lppl.txt).\n",
    "pyaes": "© 2014 Richard Moore, sous la licence MIT, dont le texte est donné plus haut.\n",
}


class Archive(NamedTuple):
    contenu: bytes
    licences: str


def sont_installees() -> bool:
    """Vrai si rien ne manque pour fabriquer la page."""
    try:
        versions = {nom: metadata.version(nom) for nom in (*POUR_LES_PDF, *POUR_LE_RAPPORT)}
    except metadata.PackageNotFoundError:
        return False
    return versions["pypdf"] == PYPDF_DE_LA_PAGE and est_installe("deno")


def emballer(noms: tuple[str, ...]) -> Archive:
    """Le zip du code de ces bibliothèques, et leurs licences."""
    contenu, licences = io.BytesIO(), []
    with ZipFile(contenu, "w") as archive:
        for nom in noms:
            paquet = metadata.distribution(nom)
            # Installé par un ancien pip, pyaes énumère aussi des fichiers qu'il n'a pas livrés.
            fichiers = [f for f in paquet.files or [] if os.path.isfile(f.locate())]
            licences.append(f"======== {nom} {paquet.version} ========")
            licences += _licences(nom, fichiers)
            for fichier in fichiers:
                # latex2mathml lit une table de symboles, et sa version dans METADATA.
                if fichier.suffix in (".py", ".txt") or fichier.name == "METADATA":
                    archive.writestr(fichier.as_posix(), fichier.read_binary())
    return Archive(contenu.getvalue(), "\n\n".join(licences))


def _licences(nom: str, fichiers: list[metadata.PackagePath]) -> list[str]:
    textes = [f.read_text("utf-8") for f in fichiers if f.name.startswith("LICENSE")]
    if textes:
        return textes
    if nom in _SANS_FICHIER_DE_LICENCE:
        return [_SANS_FICHIER_DE_LICENCE[nom]]
    raise ErreurBataille(
        f"« {nom} » est installé sans sa licence, que la page doit citer : réinstallez-le avec pip"
    )
