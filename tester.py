"""Installe dans .venv ce dont les tests ont besoin, puis les lance.

Les arguments sont transmis à pytest : « python3 tester.py -k regles ».
"""

from __future__ import annotations

import hashlib
import os
import subprocess
import sys
from pathlib import Path

from bataille.coeur.erreurs import ErreurBataille
from bataille.outils.environnement import preparer_pip, python_de

RACINE = Path(__file__).resolve().parent
VENV = RACINE / ".venv"
PYTHON = python_de(VENV)


def lancer(*commande: object) -> int:
    return subprocess.call([str(mot) for mot in commande], cwd=RACINE)


def installer() -> None:
    """Ne fait rien si l'environnement correspond déjà aux dépendances du projet."""
    fichiers = ("pyproject.toml", "contraintes.txt", "outils.txt")
    dependances = b"".join((RACINE / nom).read_bytes() for nom in fichiers)
    empreinte = hashlib.sha256(dependances + os.fsencode(RACINE)).hexdigest()
    temoin = VENV / "installe.txt"
    if temoin.exists() and PYTHON.exists() and temoin.read_text() == empreinte:
        return

    print("Installation des outils de test dans .venv (une seule fois)...", flush=True)
    try:
        pip = [*preparer_pip(VENV), "install", "--quiet", "--disable-pip-version-check"]
    except ErreurBataille as erreur:
        sys.exit(f"Erreur : {erreur}")
    if sys.version_info >= (3, 11):  # les versions épinglées n'existent pas avant
        pip += ["-c", "contraintes.txt"]
    if lancer(*pip, "-r", "outils.txt", "-e", ".[tout]") == 0:
        temoin.write_text(empreinte)
        return
    print("Les extras ne s'installent pas sur ce Python : leurs tests seront sautés.", flush=True)
    if lancer(*pip, "pytest", "pytest-xdist", "hypothesis"):
        sys.exit("L'installation a échoué : le réseau est-il disponible ?")


if __name__ == "__main__":
    installer()
    sys.exit(lancer(PYTHON, "-m", "pytest", "-n", "auto", "--maxprocesses=4", *sys.argv[1:]))
