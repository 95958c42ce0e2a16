"""Obtenir Pyodide, le Python du navigateur, dans la seule version avec laquelle on teste."""

from __future__ import annotations

import shutil
import tarfile
import tempfile
import zlib
from hashlib import sha256
from pathlib import Path, PurePosixPath

from ...coeur.erreurs import ErreurBataille
from ...outils.fichiers import expliquer
from . import npm

# Pour en changer, comparer licences.txt à ses Makefile.envs et cpython/Setup.local.
VERSION = "314.0.8"
_EMPREINTES = {
    "pyodide.mjs": "1bb8cc14f9405aaa7cd4e00c12edd0a8539de9cc026618d6ee5a9663f367dc70",
    "pyodide.asm.mjs": "22514b8be6980e28a02c8b1d6387ce8dfe666fc4edf8d547cff5dce29ff4d972",
    "pyodide.asm.wasm": "e14d49ceca9b4a0e274ea918f3a898de2d3880b6e5573a6cfe1a2267ecc70329",
    "python_stdlib.zip": "2bd3394a145bfbbe5bbc9d9d6ab9136abbb986c6fef6c142b3a2962227aa5c28",
    "pyodide-lock.json": "5dc2fc119108bc148c7457dc86e7675b5c87e1cafd420b9c34c1eaef7b36c010",
}
_AUTREMENT = (
    f"Sur un poste qui a npm et le réseau, « npm pack pyodide@{VERSION} » écrit "
    f"pyodide-{VERSION}.tgz : donnez ce fichier, ou son dossier décompressé, à --pyodide."
)


def telecharger() -> dict[str, bytes]:
    programme = shutil.which("npm")
    if not programme:
        raise ErreurBataille(
            f"la page a besoin de Pyodide {VERSION}, et npm n'est pas là pour le télécharger.\n"
            f"Installez Node.js, qui fournit npm. {_AUTREMENT}"
        )
    if not _reussit("--version"):
        raise ErreurBataille(
            f"npm est là, mais ne démarre pas : « {programme} --version » échoue.\n"
            f"Réinstallez Node.js. {_AUTREMENT}"
        )
    commande = f"pack pyodide@{VERSION} --ignore-scripts --prefer-offline"
    with tempfile.TemporaryDirectory() as dossier:
        if not _reussit(commande, Path(dossier)):
            cause = f"npm n'a pas pu télécharger Pyodide {VERSION} : le réseau répond-il ?"
            raise ErreurBataille(f"{cause}\n{_AUTREMENT}")
        return lire(Path(dossier, f"pyodide-{VERSION}.tgz"))


def _reussit(arguments: str, dossier: Path | None = None) -> bool:
    try:
        npm.lancer(arguments, dossier)
    except npm.ECHECS:
        return False
    return True


def lire(source: Path) -> dict[str, bytes]:
    """`source` est l'archive de Pyodide, son dossier, ou celui qui le contient."""
    try:
        fichiers = _lire_le_dossier(source) if source.is_dir() else _lire_l_archive(source)
    except OSError as erreur:
        raise ErreurBataille(f"impossible de lire « {source} » : {expliquer(erreur)}") from None
    for nom, empreinte in _EMPREINTES.items():
        if nom not in fichiers:
            raise ErreurBataille(f"« {source} » ne contient pas {nom}.\n{_AUTREMENT}")
        if sha256(fichiers[nom]).hexdigest() != empreinte:
            cause = f"dans « {source} », {nom} est abîmé ou n'est pas celui de Pyodide {VERSION}."
            raise ErreurBataille(f"{cause}\n{_AUTREMENT}")
    return fichiers


def _lire_le_dossier(source: Path) -> dict[str, bytes]:
    dossiers = [source / nom for nom in ("", "package", "pyodide", "node_modules/pyodide")]
    dossier = next((d for d in dossiers if (d / "pyodide.mjs").is_file()), source)
    return {nom: (dossier / nom).read_bytes() for nom in _EMPREINTES if (dossier / nom).is_file()}


def _lire_l_archive(source: Path) -> dict[str, bytes]:
    fichiers = {}
    try:
        with tarfile.open(source) as archive:
            for membre in archive:
                nom = PurePosixPath(membre.name).name
                if nom in _EMPREINTES and membre.isfile() and (flux := archive.extractfile(membre)):
                    fichiers[nom] = flux.read()
    except (tarfile.TarError, EOFError, zlib.error):
        raise ErreurBataille(
            f"« {source} » n'est pas l'archive de Pyodide.\n{_AUTREMENT}"
        ) from None
    return fichiers
