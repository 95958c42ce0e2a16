"""Où garder le code compilé. Ce module répond sans importer Numba, qui est long à charger."""

from __future__ import annotations

import hashlib
import os
import pkgutil
import sys
from functools import lru_cache
from pathlib import Path

from ..outils.fichiers import ressource


@lru_cache(maxsize=None)
def dossier_du_cache() -> Path:
    """Un dossier de l'utilisateur, car celui du programme peut être en lecture seule.

    Numba ne surveille que le fichier de chaque fonction, pas ceux des fonctions qu'elle
    appelle : le nom du dossier dépend donc de toutes les sources du noyau.
    """
    empreinte = hashlib.sha256(f"{sys.version} {sys.prefix} {__file__}".encode(errors="replace"))
    for source in pkgutil.iter_modules([str(Path(__file__).parent / "noyau")]):
        empreinte.update(ressource(f"labo/noyau/{source.name}.py"))
    variables = ("NUMBA_CACHE_DIR", "XDG_CACHE_HOME", "LOCALAPPDATA")
    racine = next(filter(None, map(os.environ.get, variables)), os.path.expanduser("~/.cache"))
    return Path(racine, "bataille", empreinte.hexdigest()[:16])


def deja_compile() -> bool:
    return any(dossier_du_cache().glob("*/comptage*.nbi"))  # il se compile en dernier
