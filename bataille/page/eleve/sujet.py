"""L'énoncé et le squelette, dans la page. Celle qui n'a pas de devoir laisse choisir le `jeu`."""

from __future__ import annotations

from ...devoir.devoir import CARNET, LIBRE, Devoir
from ...devoir.squelette import NOM_DU_CARNET, code_de_depart
from ...devoir.sujet import rapport_de_depart
from ...devoir.transport import deballer
from ..devoir_de_la_page import enonce_de_la_page
from . import projet


def enonce(jeu: str, reglages: str = "") -> str:
    """En HTML."""
    return enonce_de_la_page(devoir_choisi(jeu, reglages))


def squelette(jeu: str, reglages: str = "") -> list[projet.Fichier]:
    """Le premier fichier est celui où l'élève commence."""
    devoir = devoir_choisi(jeu, reglages)
    textes = code_de_depart(devoir, dans_la_page=True)
    fichiers = []
    if devoir.forme == CARNET:
        fichiers = projet.lire({NOM_DU_CARNET: textes.pop(NOM_DU_CARNET).encode()})
    elif devoir.forme == LIBRE:
        textes = {"main.py": "", **textes}
    if devoir.rapport.pages:
        textes["rapport.md"] = rapport_de_depart(devoir)
    return fichiers + [{"nom": nom, "texte": texte} for nom, texte in textes.items()]


def devoir_choisi(jeu: str, reglages: str) -> Devoir:
    """Celui de la page ou, si elle n'en a pas, celui d'origine avec ce jeu."""
    return deballer(reglages) if reglages else Devoir(jeu_impose=jeu)
