"""Le dossier que reçoit un groupe."""

from __future__ import annotations

import os
from collections.abc import Mapping
from pathlib import Path

from ..coeur.erreurs import ErreurBataille
from ..outils.fichiers import creer_fichier, expliquer
from ..outils.pyz import ARCHIVE, archiver
from ..rapport.modele import modele_du_rapport
from .carnets import lecon
from .devoir import CARNET, Devoir
from .enonce import enonce_a_imprimer
from .gabarit import lire_le_modele
from .squelette import NOM_DU_CARNET, OUTILS_DU_SUJET, code_de_depart
from .transport import ranger_dans

_ROLES = {
    "sujet.html": "l'énoncé, à lire dans un navigateur ou à imprimer",
    "lecon.ipynb": "la leçon, pour Jupyter, Basthon ou Capytale",
    "jeu.py": "les classes et les fonctions à écrire ; Card est fournie",
    "main.py": "le programme principal à écrire",
    NOM_DU_CARNET: "le carnet à compléter ; sa dernière cellule dit où en est chaque étape",
    "verifier.py": "à exécuter dans Thonny : il dit où en est chaque étape",
    "reunir.py": "à exécuter dans Thonny : il réunit le code de deux élèves",
    "rapport.md": "le modèle du rapport",
    ARCHIVE: "le vérificateur, et les réglages du devoir ; le corrigé n'y est pas",
}


def role_de(nom: str) -> str:
    """Ce qu'est ce fichier du sujet, en quelques mots."""
    return _ROLES.get(nom, "le code fourni aux élèves")


def est_un_outil(nom: str, contenu: bytes) -> bool:
    """Vrai pour un fichier qui accompagne le sujet, et que l'élève n'a pas à écrire."""
    cite_le_paquet = nom.startswith(OUTILS_DU_SUJET) and ARCHIVE.encode() in contenu
    return cite_le_paquet or nom in (ARCHIVE, "sujet.html", "bataille.html")


def rapport_de_depart(devoir: Devoir) -> str:
    """Le modèle du rapport, dont l'exemple d'extrait est dans le squelette."""
    fichier = NOM_DU_CARNET if devoir.forme == CARNET else "jeu.py"
    fonction = "distribuer" if "File" in devoir.classes_fournies else f"File.{devoir.noms.defiler}"
    return modele_du_rapport(devoir.rapport.parties, f"{fichier}#{fonction}")


def fichiers_du_sujet(devoir: Devoir) -> dict[str, bytes]:
    """Le contenu de chacun, par nom."""
    textes = {"lecon.ipynb": lecon(devoir), **code_de_depart(devoir)}
    if devoir.forme != CARNET:
        textes["verifier.py"] = lire_le_modele("verifier.py.txt")
        textes.setdefault("reunir.py", lire_le_modele("reunir.py.txt"))  # sauf un module de ce nom
    if devoir.rapport.pages:
        textes["rapport.md"] = rapport_de_depart(devoir)
    return {
        "sujet.html": enonce_a_imprimer(devoir),
        **{nom: texte.encode() for nom, texte in textes.items()},
        ARCHIVE: ranger_dans(archiver(), devoir),
    }


def ecrire_le_dossier(dossier: Path, contenus: Mapping[str, bytes]) -> None:
    """Si un seul des fichiers existe déjà, aucun n'est écrit."""
    for nom in contenus:
        if os.path.lexists(dossier / nom):
            raise ErreurBataille(f"« {dossier / nom} » existe déjà : choisissez un autre dossier")
    try:
        dossier.mkdir(parents=True, exist_ok=True)
    except OSError as erreur:
        raise ErreurBataille(f"impossible de créer « {dossier} » : {expliquer(erreur)}") from None
    for nom, contenu in contenus.items():
        creer_fichier(str(dossier / nom), contenu)
