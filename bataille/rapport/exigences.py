"""Ce qui manque au rapport pour répondre à l'énoncé."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from ..outils.francais import lister, sans_accents
from .arbre import Document, Noeud, texte_de

PAGES_PERMISES_MAX = 20
# Les parties de l'énoncé d'origine, et les mots auxquels on les reconnaît.
_MOTIFS = {
    "Répartition des tâches": "repartition|tache",
    "Difficultés rencontrées et solutions": "difficulte|probleme",
    "Explication d'une partie du code": r"explication|\bcode\b",
}
PARTIES = tuple(_MOTIFS)
_PETIT_MOT = 3  # lettres : « de », « les » ou « et » ne distinguent pas un titre


class RapportDemande(NamedTuple):
    pages: int = 5  # au plus ; 0 s'il n'y a pas de rapport
    parties: tuple[str, ...] = PARTIES

    def a_composer(self) -> RapportDemande:
        """Lui-même ; si aucun rapport n'est demandé, on peut écrire celui de l'énoncé d'origine."""
        return self if self.pages else RapportDemande()


def partie_d_origine(partie: str, parties: Sequence[str]) -> str | None:
    """Celle des PARTIES dont elle est la seule à reprendre le premier mot."""
    premier = _mots(partie)[:1]
    if sum(_mots(autre)[:1] == premier for autre in parties) > 1:
        return None
    return next((notre for notre in PARTIES if _mots(notre)[:1] == premier), None)


def parties_absentes(titres: Iterable[str], parties: Sequence[str]) -> list[str]:
    """Celles des `parties` qu'aucun de ces titres n'annonce."""
    annoncees = {une for titre in titres for une in parties if _annonce(titre, une, parties)}
    return [partie for partie in parties if partie not in annoncees]


def relire(document: Document, consignes: set[int], parties: Sequence[str]) -> Iterator[str]:
    if not any(champ["role"] == "auteur" for champ in document.champs):
        yield "le rapport n'est pas signé : ajoutez une ligne « Auteur : … » sous le titre"
    corps = document.corps
    titres = {rang: texte_de(bloc) for rang, bloc in enumerate(corps) if bloc["genre"] == "titre"}
    for partie in parties_absentes(titres.values(), parties):
        yield f"il manque une partie que l'énoncé demande : « ## {partie} »"
    for partie in parties:
        rangs = [rang for rang, titre in titres.items() if _annonce(titre, partie, parties)]
        if rangs and all(_est_vide(corps[rang], corps[rang + 1 :]) for rang in rangs):
            yield f"la partie « {titres[rangs[0]]} » est vide"
    if consignes:
        lignes = lister([str(ligne) for ligne in sorted(consignes)])
        yield f"il reste à compléter {'les lignes' if len(consignes) > 1 else 'la ligne'} {lignes}"


def _annonce(titre: str, partie: str, parties: Sequence[str]) -> bool:
    if notre := partie_d_origine(partie, parties):
        return bool(re.search(_MOTIFS[notre], sans_accents(titre).lower()))
    return set(_mots(partie)) <= set(_tous_les_mots(titre))


def _mots(titre: str) -> list[str]:
    """Ceux qui le distinguent d'un autre titre."""
    tous = _tous_les_mots(titre)
    return [mot for mot in tous if len(mot) > _PETIT_MOT] or tous


def _tous_les_mots(titre: str) -> list[str]:
    """Sans accents, et au singulier."""
    return [
        re.sub(r"(?<=.)s$", "", mot)
        for mot in re.findall(r"[^\W\d_]+", sans_accents(titre).lower())
    ]


def _est_vide(titre: Noeud, suite: list[Noeud]) -> bool:
    partie = takewhile(lambda bloc: bloc.get("niveau", 7) > titre["niveau"], suite)
    return all(bloc["genre"] in ("titre", "filet") for bloc in partie)
