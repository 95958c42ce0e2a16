"""Un environnement virtuel, où pip installe sans toucher au Python de l'utilisateur."""

from __future__ import annotations

import os
import subprocess
import sys
from pathlib import Path

from ..coeur.erreurs import ErreurBataille


def python_de(environnement: Path) -> Path:
    return environnement / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def preparer_pip(environnement: Path) -> list[str]:
    """La commande qui lance pip pour cet environnement, créé s'il n'existe pas."""
    python = str(python_de(environnement))
    creer = [sys.executable, "-m", "venv", "--without-pip", str(environnement)]
    if not os.path.exists(python) and not _reussit(creer):
        raise ErreurBataille(f"impossible de créer « {environnement} »")
    if _reussit([python, "-m", "ensurepip"]):
        return [python, "-m", "pip"]
    # Debian livre Python sans ensurepip : le pip du système peut alors servir.
    pip = [sys.executable, "-m", "pip", "--python", python]
    if _reussit([*pip, "-V"]):
        return pip
    raise ErreurBataille(
        "ce Python est livré sans pip. Sous Debian ou Ubuntu : sudo apt install python3-venv"
    )


def _reussit(commande: list[str]) -> bool:
    return subprocess.run(commande, input=b"", capture_output=True).returncode == 0
