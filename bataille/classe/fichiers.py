"""Tous les fichiers d'une correction."""

from __future__ import annotations

from collections.abc import Iterator

from ..devoir.resume import resumer
from ..verification.vue_html import echapper
from . import criteres, libelles
from .archives import FEUILLE
from .classe import Classe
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
    yield ENSEMBLE, page(titre, [bilan, *_le_devoir(correction.classe), *blocs], "large")
    for chemin in documents.contenus:
        yield chemin, documents.en_fichier(chemin)


def _le_devoir(classe: Classe) -> Iterator[str]:
    """Rien pour celui d'origine."""
    if classe.devoir_emballe:
        yield f"<p>Devoir\u00a0: {echapper(resumer(classe.devoir))}.</p>"
    for critere in criteres.hors_du_bareme(classe):
        yield f'<p class="note">{echapper(libelles.points_gardes(critere))}.</p>'
