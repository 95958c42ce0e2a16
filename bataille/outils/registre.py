"""Savoir qu'un fichier est de nous : le cache garde, par chemin, la somme de ce qu'on y a écrit."""

from __future__ import annotations

import os
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from .cache import dossier_du_cache


def somme_du_fichier(chemin: str) -> str:
    """Le SHA-256 de son contenu, en hexadécimal."""
    somme = sha256()
    with open(chemin, "rb") as flux:
        while morceau := flux.read(2**20):
            somme.update(morceau)
    return somme.hexdigest()


def noter_la_somme(chemin: str, somme: str) -> None:
    """Sans cache où écrire, tant pis : la prochaine fois, le fichier sera mis de côté."""
    fiche = _fiche(chemin)
    with suppress(OSError):
        fiche.parent.mkdir(parents=True, exist_ok=True)
        fiche.write_text(somme, "ascii")  # tronquée, elle ne serait la somme de rien


def somme_notee(chemin: str) -> str | None:
    """Celle de ce que nous avons écrit là en dernier, ou None si on ne le sait pas."""
    try:
        return _fiche(chemin).read_text("ascii", "replace")
    except OSError:
        return None


def _fiche(chemin: str) -> Path:
    vrai_chemin = os.path.normcase(os.path.realpath(chemin))
    return dossier_du_cache() / "ecrits" / sha256(os.fsencode(vrai_chemin)).hexdigest()
