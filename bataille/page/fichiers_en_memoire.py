"""Le disque de Pyodide, qui n'est qu'en mémoire, et les fichiers qui en sortent."""

from __future__ import annotations

import io
import os
import re
import tempfile
from base64 import b64decode, b64encode
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import IO, Callable
from zipfile import ZIP_DEFLATED, ZipFile

from ..classe.archives import nom_de_fichier


def nouveau_dossier() -> Path:
    return Path(tempfile.mkdtemp())


def ecrire(contenus: Mapping[str, bytes], nom_du_dossier: str) -> Path:
    """Rend un chemin relatif : les verdicts le citent dans la commande qui rejoue une partie."""
    os.chdir(nouveau_dossier())
    dossier = Path(nom_de_fichier(nom_du_dossier))
    dossier.mkdir()
    for nom, contenu in contenus.items():
        chemin = dossier.joinpath(*map(nom_de_fichier, nom.split("/")))
        chemin.parent.mkdir(parents=True, exist_ok=True)
        chemin.write_bytes(contenu)
    return dossier


def joindre(nom: str, ecrire: Callable[[IO[bytes]], object]) -> dict[str, object]:
    """Une réponse où fil.js mettra les `octets` écrits, sans passer par la mémoire de Python."""
    chemin = nouveau_dossier() / "piece_jointe"
    with chemin.open("wb") as flux:
        ecrire(flux)
    return {"nom": nom, "piece_jointe": str(chemin)}


def sans_chemin(message: str) -> str:
    """Les dossiers de ce disque ne diraient rien à personne."""
    return re.sub(r"/tmp/\w+/(?:[^/»]+/)?", "", message)


def en_base64(contenu: bytes) -> str:
    return b64encode(contenu).decode()


def depuis_base64(texte: str) -> bytes:
    return b64decode(texte)


def en_zip(contenus: Iterable[tuple[str, bytes]]) -> bytes:
    """Le zip de ces fichiers, chacun après son chemin."""
    flux = io.BytesIO()
    with ZipFile(flux, "w", ZIP_DEFLATED) as archive:
        for chemin, octets in contenus:
            archive.writestr(chemin, octets)
    return flux.getvalue()
