"""Où garder, d'un lancement à l'autre, ce que l'on peut perdre sans dommage."""

from __future__ import annotations

import os
from pathlib import Path


def dossier_du_cache() -> Path:
    """Un dossier de l'utilisateur, car celui du programme peut être en lecture seule.

    L'appel ne le crée pas, et rien ne promet que l'on puisse y écrire.
    """
    for variable in ("NUMBA_CACHE_DIR", "XDG_CACHE_HOME", "LOCALAPPDATA"):
        if os.environ.get(variable):
            return Path(os.environ[variable], "bataille")
    personnel = os.path.expanduser("~")
    if personnel == "~":  # il est inconnu : mieux vaut échouer que créer ici un dossier « ~ »
        personnel = os.devnull
    return Path(personnel, ".cache", "bataille")
