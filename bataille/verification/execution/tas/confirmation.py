"""Confirmer que deux suites sont bien les tas, avant d'accuser le programme de ce qui s'y passe."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from ..inventaire import Histoires
from ..mouvements import DeuxTas
from .donne import defaut_de_la_donne
from .ecarts import PLACES, gestes, reunir
from .plis import PartieSuivie

_ARRIVEES_D_UNE_DONNE = 60  # un peu plus qu'un jeu de 54
_CASES_MIN = 32  # un tableau qui sert de tas doit pouvoir tenir tout le jeu
# Qui ne retire pas ses cartes rejoue toujours les mêmes : les premières de chaque tas.
_ARRIVEES_REGARDEES = 20
_CARTES_REJOUEES_MAX = 6


def sont_des_tas(suivi: PartieSuivie, nommes: bool) -> bool:
    """Faux si ces suites, sans assez de plis justes, ne font que ranger ou montrer des cartes."""
    if nommes and _se_vident_d_un_trait(suivi):
        return False
    return not (_sont_lues_par_des_indices(suivi.positions) or _ne_voient_qu_une_partie(suivi))


def tableaux_a_indices(histoires: Histoires) -> list[str]:
    """Les noms de deux suites qui changent sans cesse mais jamais de taille ; sinon, aucun."""
    noms = []
    for chemin, histoire in histoires.items():
        tailles = {len(tas) for _moment, tas in histoire}
        est_un_tableau = len(tailles) == 1 and min(tailles) >= _CASES_MIN
        if est_un_tableau and len(histoire) > _ARRIVEES_D_UNE_DONNE:
            noms.append(str(chemin))
    return noms if len(noms) == len(PLACES) else []


def _se_vident_d_un_trait(suivi: PartieSuivie) -> bool:
    """Vrai si leur premier pli ne finit pas : on a pu nommer les mains sans les cartes gagnées."""
    if suivi.verifies or not suivi.contradiction:
        return False
    return suivi.contradiction.faits.jouees >= min(map(len, suivi.donne))


def _sont_lues_par_des_indices(positions: Sequence[DeuxTas]) -> bool:
    """Vrai si aucune carte ne quitte ces suites, et que pourtant il en arrive toujours d'autres."""
    arrivees: list[int] = []
    for avant, apres in zip(positions, positions[1:]):
        if any(geste.gain < 0 for geste in gestes(avant, apres)):
            return False
        for ancien, nouveau in gestes(avant, apres):
            arrivees += (Counter(nouveau) - Counter(ancien)).elements()
    dernieres = set(arrivees[-_ARRIVEES_REGARDEES:])
    return len(arrivees) > _ARRIVEES_D_UNE_DONNE and len(dernieres) > _CARTES_REJOUEES_MAX


def _ne_voient_qu_une_partie(suivi: PartieSuivie) -> bool:
    """Vrai si leur donne n'est pas tout un jeu, et que le reste y passe, comme sur un tapis."""
    defaut, _doubles = defaut_de_la_donne(suivi.donne, suivi.regle.valeurs)
    if not defaut:
        return False
    donnees, valeurs = set(reunir(suivi.donne)), suivi.regle.valeurs
    vues = {carte for tas in suivi.positions[suivi.depart :] for carte in reunir(tas)}
    venues_d_ailleurs = [
        une for une in vues - donnees if len(valeurs.traits[une]) == valeurs.largeur
    ]
    return len(venues_d_ailleurs) >= len(donnees)
