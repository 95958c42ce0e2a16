"""Les donnes du dossier `exemples`, où que le programme soit installé."""

from __future__ import annotations

from ..outils.fichiers import ressource

EXEMPLES = ("triple-bataille", "nulle", "boucle", "longue", "sans-fin")


def lire_exemple(nom: str) -> str:
    try:  # l'installation et l'archive rangent les exemples dans le paquet
        return ressource(f"exemples/{nom}.txt").decode()
    except OSError:  # dans le dépôt, ils sont à côté
        return ressource(f"../exemples/{nom}.txt").decode()
