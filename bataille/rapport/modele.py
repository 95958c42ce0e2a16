"""Le modèle à compléter, avec les trois parties que demande l'énoncé."""

from __future__ import annotations

from ..coeur.erreurs import ErreurBataille
from ..outils.fichiers import expliquer, ressource


def ecrire_modele(chemin: str) -> None:
    if chemin == "-" or chemin.lower().endswith((".pdf", ".doc", ".docx", ".odt", ".py")):
        raise ErreurBataille("le modèle est un fichier de texte à compléter : nommez-le en .md")
    try:
        with open(chemin, "xb") as flux:  # « x » : le système lui-même refuse d'écraser
            flux.write(ressource("rapport/modele.md"))
    except OSError as erreur:
        raise ErreurBataille(
            f"le modèle n'est pas écrit dans « {chemin} » : {expliquer(erreur)}"
        ) from None
