"""Les titres des colonnes : les nôtres, et ceux des critères."""

from __future__ import annotations

from ...devoir.devoir import Devoir
from ...devoir.valeurs import simplifier
from ...verification.vue_html import EXIGENCES
from .. import tableur
from . import cles

IDENTIFIANT, TOTAL, PROPOSES = "Identifiant", "Total des points", "Points proposés"
NOM_DANS_LES_NOTES = "Nom"
_AVANT_LES_POINTS = [
    *(cles.NOM, "Programme", "Fautes", "Constats", *EXIGENCES.values()),
    *("Rapports", "Pages du plus long", "Détail des rapports", "À comparer avec"),
    *(IDENTIFIANT, cles.EQUIPE, "Étape"),
]
_APRES_LES_POINTS = [
    *(cles.NOTE, cles.COMMENTAIRE, cles.A_REVOIR),
    *(cles.NOTE_D_EQUIPE, cles.COMMENTAIRE_D_EQUIPE, "Rendus", cles.CLE),
]
TITRES = [*_AVANT_LES_POINTS, PROPOSES, TOTAL, *_APRES_LES_POINTS]
_RESERVES = {simplifier(titre) for titre in [*TITRES, NOM_DANS_LES_NOTES]}
_SUFFIXE = "(points)"


def titres_de_la_feuille(devoir: Devoir) -> list[str]:
    points = [titre_du_critere(critere.nom) for critere in devoir.bareme]
    if any(critere.etapes for critere in devoir.bareme):
        points.insert(0, PROPOSES)
    if devoir.bareme:
        points.append(TOTAL)
    return [*_AVANT_LES_POINTS, *points, *_APRES_LES_POINTS]


def titre_du_critere(nom: str) -> str:
    """Son nom ; ou « Pile (points) », si une autre colonne peut porter celui-là."""
    simple = simplifier(tableur.simplifier(nom))
    return f"{nom} {_SUFFIXE}" if simple in _RESERVES or simple.endswith(_SUFFIXE) else nom
