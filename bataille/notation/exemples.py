"""Les donnes du dossier `exemples`, où que le programme soit installé."""

from __future__ import annotations

from ..outils.fichiers import fichier_d_exemple

EXEMPLES = ("triple-bataille", "nulle", "boucle", "longue", "sans-fin")


def lire_exemple(nom: str) -> str:
    return fichier_d_exemple(f"{nom}.txt").decode()
