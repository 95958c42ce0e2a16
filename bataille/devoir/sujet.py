"""Le dossier que reçoit un groupe."""

from __future__ import annotations

import os
import re
from pathlib import Path

from ..coeur.cartes import VALEURS
from ..coeur.erreurs import ErreurBataille
from ..outils.document_html import document_html
from ..outils.fichiers import creer_fichier, expliquer, ressource
from ..outils.pyz import archiver

TITRE = "Projet : la bataille"
ROLES = {
    "sujet.html": "l'énoncé, à lire dans un navigateur ou à imprimer",
    "lecon.ipynb": "la leçon, pour Jupyter, Basthon ou Capytale",
    "jeu.py": "les classes et les fonctions à écrire ; Card est fournie",
    "main.py": "le programme principal à écrire",
    "verifier.py": "à exécuter dans Thonny : il dit où en est chaque étape",
    "rapport.md": "le modèle du rapport",
    "bataille.pyz": "ce dont se servent verifier.py et la leçon ; le corrigé n'y est pas",
}


def modele(nom: str) -> str:
    """Le texte de ce fichier de `modeles/`."""
    return ressource(f"devoir/modeles/{nom}").decode()


def modele_pour(nom: str, jeu: str) -> str:
    """Ce modèle, qui est écrit pour 32 cartes, redit pour ce jeu."""
    texte = modele(nom)
    if jeu == "32":
        return texte
    noms = ", ".join(f'"{valeur}"' for valeur in VALEURS[jeu])
    retouches = {
        '["7", "8", "9", "10", "J", "Q", "K", "A"]': f"[{noms}]",
        "32": jeu,
        "reçoit 16": f"reçoit {int(jeu) // 2}",
        "ainsi : 7, 8": "ainsi : 2, 3, 4, 5, 6, 7, 8",
        "(le 7) à 7 (l'as)": "(le 2) à 12 (l'as)",
        "(3, 1)": "(8, 1)",
        "(6, 3)": "(11, 3)",
        "Cartes: 15": f"Cartes: {int(jeu) // 2 - 1}",
        "Cartes: 17": f"Cartes: {int(jeu) // 2 + 1}",
    }
    if jeu == "54":
        retouches["(le 7) à 7 (l'as)"] += ", ou 13 pour un joker"
        retouches["A (as)."] = "A (as), puis les deux jokers."
        retouches["VALEURS[i], COULEURS[j]"] = 'VALEURS[i], "★" if i == 13 else COULEURS[j]'
    for avant, apres in retouches.items():
        texte = texte.replace(avant, apres)
    return texte


def enonce_pour(jeu: str) -> str:
    """Le sujet en HTML, où « : » et « ; » ne sont jamais seuls sur une ligne."""
    return re.sub(r" (?=[:;])", "\u00a0", modele_pour("sujet.html", jeu))


def est_un_outil(nom: str, contenu: bytes) -> bool:
    """Vrai pour un fichier qui accompagne le sujet, et que l'élève n'a pas à écrire."""
    cite_le_paquet = nom.startswith(("verifier", "lecon")) and b"bataille.pyz" in contenu
    return cite_le_paquet or nom in ("bataille.pyz", "sujet.html", "bataille.html")


def ecrire_le_sujet(dossier: Path, jeu: str = "32") -> None:
    """Si un seul des fichiers existe déjà, aucun n'est écrit."""
    for nom in ROLES:
        if os.path.lexists(dossier / nom):
            raise ErreurBataille(f"« {dossier / nom} » existe déjà : choisissez un autre dossier")
    contenus = {
        "sujet.html": document_html(TITRE, [enonce_pour(jeu)], modele("sujet.css")),
        "lecon.ipynb": _lecon(),
        **{nom: modele_pour(f"{nom}.txt", jeu).encode() for nom in ROLES if nom.endswith(".py")},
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
