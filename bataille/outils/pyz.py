"""Tout le programme en un fichier .pyz, qui se lance et s'importe sans pip."""

from __future__ import annotations

import io
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

ARCHIVE = "bataille.pyz"
_PAQUET = Path(__file__).resolve().parent.parent


def archive_en_cours() -> Path | None:
    """Celle depuis laquelle tourne le programme, s'il y en a une."""
    return _PAQUET.parent if _PAQUET.parent.is_file() else None


def archiver() -> bytes:
    """L'archive va aux élèves : elle contient les exemples, mais pas le corrigé."""
    if en_cours := archive_en_cours():
        return en_cours.read_bytes()
    contenu = io.BytesIO()
    with ZipFile(contenu, "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
        archive.write(_PAQUET / "__main__.py", "__main__.py")
        for chemin in sorted(_PAQUET.rglob("*")):
            if chemin.is_file() and not {"__pycache__", "corrige"} & set(
                chemin.relative_to(_PAQUET).parts
            ):
                archive.write(chemin, chemin.relative_to(_PAQUET.parent))
        if not (_PAQUET / "exemples").exists():  # dans le dépôt, ils sont à côté
            for motif in ("exemples/*.*", "exemples/devoirs/*.*"):
                for chemin in sorted(_PAQUET.parent.glob(motif)):
                    archive.write(chemin, "bataille" / chemin.relative_to(_PAQUET.parent))
    return contenu.getvalue()
