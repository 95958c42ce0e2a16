"""Tous les fichiers d'une correction."""

from __future__ import annotations

from collections.abc import Iterator

from ..arbitre.vue_html import echapper
from . import feuille, libelles
from .archives import FEUILLE
from .ensemble import Ensemble
from .gabarit import page
from .pages import Documents

ENSEMBLE = "index.html"


def fichiers(documents: Documents) -> Iterator[tuple[str, bytes]]:
    """Chacun après son chemin relatif."""
    groupes = list(documents.groupes.values())
    yield FEUILLE, feuille.ecrire(groupes)
    bilan = f'<p>{echapper(libelles.bilan(groupes))}. <a href="{FEUILLE}">Ouvrir la feuille</a></p>'
    blocs = [bloc for _nom, bloc in Ensemble(documents, avec_saisie=False).blocs()]
    yield ENSEMBLE, page("Correction de la bataille", [bilan, *blocs], "large")
    for chemin in documents.contenus:
        yield chemin, documents.en_fichier(chemin)
