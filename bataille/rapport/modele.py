"""Le modèle à compléter, avec les parties que demande l'énoncé."""

from __future__ import annotations

import re
from collections.abc import Sequence

from ..coeur.erreurs import ErreurBataille
from ..outils.fichiers import creer_fichier, ressource
from ..outils.lecteur import normaliser
from .exigences import PARTIES, partie_d_origine

_CONTENUS = (
    "qui a fait quoi",
    "ce qui a résisté, et comment vous en êtes venus à bout",
    "un passage dont vous vous êtes chargé",
)
_SANS_QUESTION = "À compléter : remplacez cette consigne par votre texte."
_BALISAGE = re.compile(r"[\\`*_<>\[\]$#~&|]")


def en_markdown(texte: str) -> str:
    """Ce texte, dont aucun signe ne sera lu comme une balise."""
    return _BALISAGE.sub(r"\\\g<0>", texte)


def contenu_attendu(partie: str, parties: Sequence[str]) -> str:
    """En quelques mots ; rien pour une partie que le professeur a ajoutée."""
    return dict(zip(PARTIES, _CONTENUS)).get(partie_d_origine(partie, parties) or "", "")


def modele_du_rapport(parties: Sequence[str], extrait: str) -> str:
    """Son Markdown. Une partie de l'énoncé d'origine garde ses questions, et cite cet `extrait`."""
    modele = normaliser(ressource("rapport/modele.md").decode())
    modele = modele.replace("jeu.py#File.defiler", extrait)
    debut, *suite = re.split(r"(?m)^## (.*)$", modele)
    questions = dict(zip(suite[::2], suite[1::2]))
    blocs = [debut.strip()]
    for partie in parties:
        blocs.append("## " + en_markdown(partie))
        blocs.append(questions.get(partie_d_origine(partie, parties), _SANS_QUESTION).strip())
    return "\n\n".join(blocs if parties else [*blocs, _SANS_QUESTION]) + "\n"


def ecrire_modele(chemin: str, modele: str) -> None:
    if chemin == "-" or chemin.lower().endswith((".pdf", ".doc", ".docx", ".odt", ".py")):
        raise ErreurBataille("le modèle est un fichier de texte à compléter : nommez-le en .md")
    creer_fichier(chemin, modele.encode())
