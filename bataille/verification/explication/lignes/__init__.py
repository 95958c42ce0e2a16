"""Choisir les lignes d'une faute, d'après ce que les cartes ont fait dans le passage rejoué.

Chaque `Indice` a sa fonction, qui rend des lignes, la meilleure d'abord.
"""

from __future__ import annotations

from collections.abc import Iterable
from itertools import islice
from typing import Callable

from ...causes import Indice
from ...source.lieux import Lieu
from ..passage import Passage
from . import arrets, decisions, donne, ecran, gestes, pertes

_RECHERCHES: dict[Indice, Callable[[Passage], Iterable[Lieu]]] = {
    Indice.DONNE: donne.partage,
    Indice.TIRAGE: gestes.tirage,
    Indice.MISE: gestes.mise,
    Indice.RAMASSAGE: gestes.ramassage,
    Indice.APPEL_DU_RAMASSAGE: gestes.appel_du_ramassage,
    Indice.DESORDRE: gestes.desordre,
    Indice.DOUBLE: gestes.double,
    Indice.PERTE: pertes.perte,
    Indice.ABANDON: pertes.abandon,
    Indice.OUBLI: pertes.oubli,
    Indice.COMPARAISON: decisions.comparaison,
    Indice.CONDITION: decisions.condition,
    Indice.TABLE_DES_VALEURS: decisions.table_des_valeurs,
    Indice.BOUCLE: decisions.boucle,
    Indice.SORTIE: decisions.sortie,
    Indice.ARRET: arrets.arret,
    Indice.RECURSION: arrets.recursion,
    Indice.TIRAGE_IMPOSSIBLE: arrets.tirage_impossible,
    Indice.ORIGINE: arrets.origine,
    Indice.ORIGINE_DU_NONE: arrets.origine_du_none,
    Indice.AFFICHAGE: ecran.affichage,
}
_LIGNES_PAR_INDICE = 3  # une faute en cite trois, qu'un seul indice doit pouvoir fournir
_CANDIDATES_MAX = 12  # par indice, redites comprises : une borne sur le coût


def choisir_les_lignes(passage: Passage, indices: Iterable[Indice]) -> list[Lieu]:
    """La meilleure ligne de chaque indice, puis la deuxième de chacun, puis la troisième."""
    recherches = [gestes.meme_tas_deux_fois, *(_RECHERCHES[indice] for indice in indices)]
    par_indice = [list(islice(chercher(passage), _CANDIDATES_MAX)) for chercher in recherches]
    choisies: list[Lieu] = []
    for _tour in range(_LIGNES_PAR_INDICE):
        for candidates in par_indice:
            nouvelle = _premiere_nouvelle(candidates, choisies)
            if nouvelle:
                choisies.append(nouvelle)
    # Le code qu'ajoute le vérificateur a un nom de fichier entre chevrons.
    return [lieu for lieu in choisies if not lieu.fichier.endswith(">")]


def _premiere_nouvelle(candidates: list[Lieu], choisies: list[Lieu]) -> Lieu | None:
    prises = {(lieu.fichier, lieu.ligne) for lieu in choisies}
    return next((lieu for lieu in candidates if (lieu.fichier, lieu.ligne) not in prises), None)
