"""Les donnes du dossier `exemples`, où que le programme soit installé."""

from __future__ import annotations

EXEMPLES = ("triple-bataille", "nulle", "boucle", "longue")


def lire_exemple(nom: str) -> str:
    import pkgutil

    try:  # l'installation et l'archive rangent les exemples dans le paquet
        octets = pkgutil.get_data(__package__, f"exemples/{nom}.txt")
    except OSError:  # dans le dépôt, ils sont à côté
        octets = pkgutil.get_data(__package__, f"../exemples/{nom}.txt")
    return (octets or b"").decode()
