"""Installe dans .venv ce dont les tests ont besoin, puis les lance.

Les arguments sont transmis à pytest : « python3 tester.py -k regles ».
"""

from __future__ import annotations

import hashlib
import os
import subprocess
import sys
from pathlib import Path

RACINE = Path(__file__).resolve().parent
VENV = RACINE / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def lancer(*commande: object) -> int:
    return subprocess.call([str(mot) for mot in commande], cwd=RACINE)


def reussit(*commande: object) -> bool:
    return subprocess.run([str(mot) for mot in commande], capture_output=True).returncode == 0


def installer() -> None:
    """Ne fait rien si l'environnement correspond déjà aux dépendances du projet."""
    fichiers = ("pyproject.toml", "contraintes.txt", "outils.txt")
    dependances = b"".join((RACINE / nom).read_bytes() for nom in fichiers)
    empreinte = hashlib.sha256(dependances + os.fsencode(RACINE)).hexdigest()
    temoin = VENV / "installe.txt"
    if temoin.exists() and PYTHON.exists() and temoin.read_text() == empreinte:
        return

    print("Installation des outils de test dans .venv (une seule fois)...", flush=True)
    if not PYTHON.exists() and lancer(sys.executable, "-m", "venv", "--without-pip", VENV):
        sys.exit("Impossible de créer .venv.")
    pip = [*trouver_pip(), "install", "--quiet", "--disable-pip-version-check"]
    if sys.version_info >= (3, 11):  # les versions épinglées n'existent pas avant
        pip += ["-c", "contraintes.txt"]
    if lancer(*pip, "-r", "outils.txt", "-e", ".[tout]") == 0:
        temoin.write_text(empreinte)
        return
    print("Les extras ne s'installent pas sur ce Python : leurs tests seront sautés.", flush=True)
    if lancer(*pip, "pytest", "pytest-xdist", "hypothesis"):
        sys.exit("L'installation a échoué : le réseau est-il disponible ?")


def trouver_pip() -> list[object]:
    """Debian livre Python sans ensurepip : le pip du système peut alors servir .venv."""
    if reussit(PYTHON, "-m", "ensurepip"):
        return [PYTHON, "-m", "pip"]
    pip: list[object] = [sys.executable, "-m", "pip", "--python", PYTHON]
    if reussit(*pip, "-V"):
        return pip
    sys.exit("Ce Python est livré sans pip. Sous Debian ou Ubuntu : sudo apt install python3-venv")


if __name__ == "__main__":
    installer()
    sys.exit(lancer(PYTHON, "-m", "pytest", "-n", "auto", "--maxprocesses=4", *sys.argv[1:]))
