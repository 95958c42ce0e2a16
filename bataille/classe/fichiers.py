"""Tous les fichiers d'une correction."""

from __future__ import annotations

from collections.abc import Iterator

from ..verification.vue_html import echapper
from . import libelles
from .archives import FEUILLE
from .feuille.ecriture import ecrire_la_feuille, ecrire_les_notes
from .gabarit import page
from .vues.ensemble import Ensemble
from .vues.pages import A_IMPRIMER, Documents

ENSEMBLE, NOTES = "index.html", "notes.csv"


def fichiers(documents: Documents) -> Iterator[tuple[str, bytes]]:
    """Chacun après son chemin relatif."""
    correction = documents.correction
    yield FEUILLE, ecrire_la_feuille(correction)
    yield NOTES, ecrire_les_notes(correction)
    bilan = (
        f'<p>{echapper(libelles.bilan(correction))}. <a href="{FEUILLE}">Ouvrir la feuille</a>, '
        f'<a href="{NOTES}">les notes</a> ou <a href="{A_IMPRIMER}">les retours à imprimer</a>.</p>'
    )
    blocs = [bloc for _nom, bloc in Ensemble(documents, avec_saisie=False).blocs()]
    titre = " : ".join(filter(None, ["Correction de la bataille", correction.classe.nom]))
    yield ENSEMBLE, page(titre, [bilan, *blocs], "large")
    for chemin in documents.contenus:
        yield chemin, documents.en_fichier(chemin)
