"""Fabrique bataille.pyz : tout le programme en un fichier, qui se lance et s'importe sans pip."""

from __future__ import annotations

import io
import sys
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from bataille.cli.analyseur import Analyseur, argparse_en_francais
from bataille.coeur.erreurs import ErreurBataille
from bataille.outils.fichiers import ecrire_fichier

RACINE = Path(__file__).resolve().parent


def archiver() -> bytes:
    contenu = io.BytesIO()
    with ZipFile(contenu, "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
        archive.write(RACINE / "main.py", "__main__.py")
        for chemin in sorted((RACINE / "bataille").rglob("*")):
            if chemin.is_file() and "__pycache__" not in chemin.parts:
                archive.write(chemin, chemin.relative_to(RACINE))
        for chemin in sorted((RACINE / "exemples").glob("*.txt")):
            archive.write(chemin, f"bataille/exemples/{chemin.name}")
    return contenu.getvalue()


if __name__ == "__main__":
    try:
        with argparse_en_francais():
            analyseur = Analyseur("python3 archiver.py", __doc__)
            analyseur.add_argument("fichier", nargs="?", default="bataille.pyz", help="son nom")
            fichier = analyseur.lire(sys.argv[1:]).fichier
        ecrire_fichier(fichier, archiver())
    except ErreurBataille as erreur:
        sys.exit(f"Erreur : {erreur}")
    print(f"Archive écrite : {fichier}")
