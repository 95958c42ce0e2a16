"""Le modèle à compléter, avec les trois parties que demande l'énoncé."""

from __future__ import annotations

from ..coeur.erreurs import ErreurBataille
from ..outils.fichiers import creer_fichier, ressource


def ecrire_modele(chemin: str) -> None:
    if chemin == "-" or chemin.lower().endswith((".pdf", ".doc", ".docx", ".odt", ".py")):
        raise ErreurBataille("le modèle est un fichier de texte à compléter : nommez-le en .md")
    creer_fichier(chemin, ressource("rapport/modele.md"))
