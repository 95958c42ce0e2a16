"""Le disque de Pyodide, qui n'est qu'en mémoire, et les fichiers qui en sortent."""

from __future__ import annotations

import io
import os
import re
import tempfile
import time
from base64 import b64decode, b64encode
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import IO, Callable
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from ..classe.archives import nom_de_fichier

_PREMIERE_DATE_D_UN_ZIP = (1980, 1, 1, 0, 0, 0)
_LISIBLE_PAR_TOUS = 0o644 << 16


def nouveau_dossier() -> Path:
    return Path(tempfile.mkdtemp())


def ecrire(contenus: Mapping[str, bytes], nom_du_dossier: str) -> Path:
    """Rend un chemin relatif : les verdicts le citent dans la commande qui rejoue une partie."""
    os.chdir(nouveau_dossier())
    dossier = Path(nom_de_fichier(nom_du_dossier))
    dossier.mkdir()
    for nom, contenu in contenus.items():
        chemin = dossier / chemin_de(nom)
        chemin.parent.mkdir(parents=True, exist_ok=True)
        chemin.write_bytes(contenu)
    return dossier


def chemin_de(nom: str) -> str:
    """Celui du fichier de ce nom, dans le dossier qu'on écrit comme dans le zip rendu."""
    return "/".join(map(nom_de_fichier, nom.split("/")))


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


def en_zip(
    contenus: Iterable[tuple[str, bytes]], dates: Mapping[str, float] | None = None
) -> bytes:
    """Le zip de ces fichiers, chacun après son chemin. Sans date, ils ont celle d'à présent."""
    flux = io.BytesIO()
    with ZipFile(flux, "w") as archive:
        for chemin, octets in contenus:
            date = max(time.localtime((dates or {}).get(chemin))[:6], _PREMIERE_DATE_D_UN_ZIP)
            entree = ZipInfo(chemin, date)
            entree.external_attr = _LISIBLE_PAR_TOUS
            archive.writestr(entree, octets, ZIP_DEFLATED)
    return flux.getvalue()
