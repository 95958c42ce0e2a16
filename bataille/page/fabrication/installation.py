"""Installer l'extra « page » à côté du projet, sans toucher au Python de l'utilisateur."""

from __future__ import annotations

import importlib
import shutil
import subprocess
import sys
from pathlib import Path

from ...coeur.erreurs import ErreurBataille
from ...outils.cache import dossier_du_cache
from ...outils.environnement import preparer_pip
from ...outils.extras import EXTRAS

# Deno est un exécutable, et le reste ne tourne que dans la page : peu importe la version de Python.
_OPTIONS = ("--quiet", "--disable-pip-version-check", "--no-compile", "--ignore-requires-python")


def dossier() -> Path:
    """Dans le .venv du projet ; dans le cache, si le programme est une archive ou est installé."""
    projet = Path(__file__).resolve().parents[3]
    racine = projet if (projet / "tester.py").is_file() else dossier_du_cache()
    return racine / ".venv" / "page"


def charger() -> None:
    """Rend visible ce qu'`installer` a rangé dans ce dossier."""
    sys.path.insert(0, str(dossier()))
    importlib.invalidate_caches()


def installer() -> None:
    shutil.rmtree(dossier(), ignore_errors=True)  # pip y laisserait les anciennes versions
    # À part : .venv reste libre de devenir l'environnement d'un Python plus récent.
    pip = preparer_pip(dossier() / ".environnement")
    commande = [*pip, "install", *_OPTIONS, "--target", str(dossier()), *EXTRAS["page"].split()]
    fini = subprocess.run(commande, input="", capture_output=True, errors="replace")
    if fini.returncode:
        derniere_ligne = fini.stderr.strip().rpartition("\n")[2]
        raise ErreurBataille(
            f"l'installation a échoué : le réseau répond-il ?\npip a répondu : {derniere_ligne}"
        )
    importlib.invalidate_caches()
