"""Le dossier que reçoit un groupe."""

from __future__ import annotations

import os
import re
from pathlib import Path

from ..coeur.erreurs import ErreurBataille
from ..outils.archive import archiver
from ..outils.fichiers import creer_fichier, expliquer, ressource
from .gabarit import modele, page

ROLES = {
    "sujet.html": "l'énoncé, à lire dans un navigateur ou à imprimer",
    "lecon.ipynb": "la leçon, pour Jupyter, Basthon ou Capytale",
    "jeu.py": "les classes et les fonctions à écrire ; Card est fournie",
    "main.py": "le programme principal à écrire",
    "verifier.py": "à exécuter dans Thonny : il dit la prochaine étape, puis vérifie tout",
    "rapport.md": "le modèle du rapport",
    "bataille.pyz": "ce dont se servent verifier.py et la leçon ; le corrigé n'y est pas",
}


def ecrire_le_sujet(dossier: Path) -> None:
    """Si un seul des fichiers existe déjà, aucun n'est écrit."""
    for nom in ROLES:
        if os.path.lexists(dossier / nom):
            raise ErreurBataille(f"« {dossier / nom} » existe déjà : choisissez un autre dossier")
    enonce = re.sub(r" (?=[:;])", "\u00a0", modele("sujet.html"))  # jamais seuls sur une ligne
    contenus = {
        "sujet.html": page("Projet : la bataille", [enonce]),
        "lecon.ipynb": _lecon(),
        **{nom: modele(f"{nom}.txt").encode() for nom in ROLES if nom.endswith(".py")},
        "rapport.md": ressource("rapport/modele.md"),
        "bataille.pyz": archiver(),
    }
    try:
        dossier.mkdir(parents=True, exist_ok=True)
    except OSError as erreur:
        raise ErreurBataille(f"impossible de créer « {dossier} » : {expliquer(erreur)}") from None
    for nom, contenu in contenus.items():
        creer_fichier(str(dossier / nom), contenu)


def _lecon() -> bytes:
    try:
        return ressource("exemples/lecon.ipynb")
    except OSError:  # dans le dépôt, les exemples sont à côté du paquet
        return ressource("../exemples/lecon.ipynb")
