"""Les lignes qui affichent."""

from __future__ import annotations

from collections.abc import Iterable

from ...source.lieux import Lieu
from ..passage import Passage


def affichage(passage: Passage) -> Iterable[Lieu]:
    """La ligne qui a écrit ce texte ou demandé ce dessin, puis celles qui l'ont appelée."""
    for pas in passage.pas:
        if pas.ecrit > passage.contradiction.ecrit:
            return _hors_du_dessin(pas.appels)
    return ()


def _hors_du_dessin(appels: Iterable[Lieu]) -> list[Lieu]:
    """Ces appels, sans `affiche_bataille` ni ce qu'elle appelle."""
    lieux: list[Lieu] = []
    for lieu in appels:
        if lieu.fonction == "affiche_bataille":
            lieux.clear()
        else:
            lieux.append(lieu)
    return lieux
