"""Ce qui manque au rapport pour répondre à l'énoncé."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from itertools import takewhile

from ..outils.francais import lister, sans_accents
from .arbre import Document, Noeud, texte_de

PAGES_MAX = 5
# Le titre conseillé pour chaque partie, et les mots auxquels on la reconnaît.
PARTIES = {
    "Répartition des tâches": "repartition|tache",
    "Difficultés rencontrées et solutions": "difficulte|probleme",
    "Explication d'une partie du code": r"explication|\bcode\b",
}


def parties_absentes(titres: Iterable[str]) -> list[str]:
    """Les parties que l'énoncé demande et qu'aucun de ces titres n'annonce."""
    annoncees = {partie for titre in titres for partie in PARTIES if _annonce(titre, partie)}
    return [partie for partie in PARTIES if partie not in annoncees]


def relire(document: Document, consignes: set[int]) -> Iterator[str]:
    if not any(champ["role"] == "auteur" for champ in document.champs):
        yield "le rapport n'est pas signé : ajoutez une ligne « Auteur : … » sous le titre"
    corps = document.corps
    titres = {rang: texte_de(bloc) for rang, bloc in enumerate(corps) if bloc["genre"] == "titre"}
    for partie in parties_absentes(titres.values()):
        yield f"il manque une partie que l'énoncé demande : « ## {partie} »"
    for partie in PARTIES:
        rangs = [rang for rang, titre in titres.items() if _annonce(titre, partie)]
        if rangs and all(_est_vide(corps[rang], corps[rang + 1 :]) for rang in rangs):
            yield f"la partie « {titres[rangs[0]]} » est vide"
    if consignes:
        lignes = lister([str(ligne) for ligne in sorted(consignes)])
        yield f"il reste à compléter {'les lignes' if len(consignes) > 1 else 'la ligne'} {lignes}"


def _annonce(titre: str, partie: str) -> bool:
    return bool(re.search(PARTIES[partie], sans_accents(titre).lower()))


def _est_vide(titre: Noeud, suite: list[Noeud]) -> bool:
    partie = takewhile(lambda bloc: bloc.get("niveau", 7) > titre["niveau"], suite)
    return all(bloc["genre"] in ("titre", "filet") for bloc in partie)
