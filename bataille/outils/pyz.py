"""Tout le programme en un fichier .pyz, qui se lance et s'importe sans pip."""

from __future__ import annotations

import io
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile


def archiver() -> bytes:
    """L'archive va aux élèves : elle contient les exemples, mais pas le corrigé."""
    paquet = Path(__file__).resolve().parent.parent
    if paquet.parent.is_file():  # le programme tourne déjà depuis son archive
        return paquet.parent.read_bytes()
    contenu = io.BytesIO()
    with ZipFile(contenu, "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
        archive.write(paquet / "__main__.py", "__main__.py")
        for chemin in sorted(paquet.rglob("*")):
            if chemin.is_file() and not {"__pycache__", "corrige"} & set(
                chemin.relative_to(paquet).parts
            ):
                archive.write(chemin, chemin.relative_to(paquet.parent))
        if not (paquet / "exemples").exists():  # dans le dépôt, ils sont à côté
            for chemin in sorted(paquet.parent.glob("exemples/*.*")):
                archive.write(chemin, f"bataille/exemples/{chemin.name}")
    return contenu.getvalue()
