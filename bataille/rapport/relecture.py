"""Ce qui manque au rapport pour répondre à l'énoncé."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import takewhile

from ..outils.francais import lister, sans_accents
from .document import Document, Noeud, texte_de

# Le titre conseillé pour chaque partie, et les mots auxquels on la reconnaît.
PARTIES = {
    "Répartition des tâches": "repartition|tache",
    "Difficultés rencontrées et solutions": "difficulte|probleme",
    "Explication d'une partie du code": r"explication|\bcode\b",
}


def relire(document: Document, consignes: set[int]) -> Iterator[str]:
    if not any(champ["role"] == "auteur" for champ in document.champs):
        yield "le rapport n'est pas signé : ajoutez une ligne « Auteur : … » sous le titre"
    for partie, mots in PARTIES.items():
        rangs = [
            rang
            for rang, bloc in enumerate(document.corps)
            if bloc["genre"] == "titre" and re.search(mots, sans_accents(texte_de(bloc)).lower())
        ]
        if not rangs:
            yield f"il manque une partie que l'énoncé demande : « ## {partie} »"
        elif all(_est_vide(document.corps[rang], document.corps[rang + 1 :]) for rang in rangs):
            yield f"la partie « {texte_de(document.corps[rangs[0]])} » est vide"
    if consignes:
        lignes = lister([str(ligne) for ligne in sorted(consignes)])
        yield f"il reste à compléter {'les lignes' if len(consignes) > 1 else 'la ligne'} {lignes}"


def _est_vide(titre: Noeud, suite: list[Noeud]) -> bool:
    partie = takewhile(lambda bloc: bloc.get("niveau", 7) > titre["niveau"], suite)
    return all(bloc["genre"] in ("titre", "filet") for bloc in partie)
