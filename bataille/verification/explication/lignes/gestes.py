"""Les lignes qui déplacent des cartes pendant un pli : tirer, poser, ramasser."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ...execution.mouvements import Pas, Tas
from ...execution.tas.donne import exemplaires_permis
from ...execution.tas.ecarts import difference, reunir
from ...source.lieux import Lieu
from ..passage import Passage, appelants, lieu_de


def meme_tas_deux_fois(passage: Passage) -> Iterable[Lieu]:
    """L'appel qui donne le même tas à deux paramètres, et l'autre tas à aucun."""
    for pas in passage.pas:
        if pas.evenement == "entree" and all(pas.tas):
            recues = [sorted(suite) for suite in pas.suites.values()]
            fois = [recues.count(sorted(tas)) for tas in pas.tas]
            if sorted(fois) == [0, 2]:
                return appelants(pas)[:1]
    return ()


def tirage(passage: Passage) -> Iterator[Lieu]:
    """Celui qui déséquilibre les poses, ceux de la bataille, puis tous, le dernier d'abord."""
    tirages = passage.tirages
    if not tirages:  # les cartes sont lues sans quitter leur tas
        yield from passage.lieux(arrivee.moment for arrivee in passage.arrivees)
        return
    # Les joueurs posent l'un après l'autre : une carte d'écart est normale.
    desequilibres = [moment for moment, (une, autre) in tirages.items() if abs(une - autre) > 1]
    yield from passage.lieux(desequilibres[:1])
    premiere_pose = [moment for moment, poses in tirages.items() if max(poses) == 1]
    hors_bataille = set(passage.lieux(premiere_pose))
    yield from (lieu for lieu in passage.lieux(tirages) if lieu not in hors_bataille)
    yield from passage.lieux(sorted(tirages, reverse=True))


def mise(passage: Passage) -> Iterable[Lieu]:
    """Les lignes qui mettent des cartes sur le tapis, la dernière d'abord."""
    return passage.lieux(
        arrivee.moment
        for arrivee in reversed(passage.arrivees)
        if arrivee.dans_une_suite and arrivee.moment < passage.premier_ramassage
    )


def ramassage(passage: Passage) -> Iterable[Lieu]:
    """Celui qui amène autre chose qu'une carte du jeu, puis tous, dans l'ordre."""
    jeu = set(reunir(passage.contradiction.avant))
    avec_intrus = [
        moment
        for moment in passage.ramassages
        if not jeu.issuperset(reunir(passage.pas[moment].tas))
    ]
    return passage.lieux(avec_intrus[:1] + passage.ramassages)


def appel_du_ramassage(passage: Passage) -> Iterable[Lieu]:
    """L'appel qui a passé ses cartes à la fonction qui ramasse, si une autre les a tirées."""
    if not passage.ramassages:
        return ()
    appels = passage.appelants_hors_intermediaires(passage.premier_ramassage)
    if passage.tirages and passage.appelants_hors_intermediaires(min(passage.tirages)) == appels:
        return ()
    return appels[:1]


def desordre(passage: Passage) -> Iterable[Lieu]:
    """La première ligne qui dérange un tas, et celle qui l'a appelée."""
    if not passage.desordres:
        return ()
    pas = passage.pas[passage.desordres[0]]
    return [lieu_de(pas), *appelants(pas)[:1]]


class _Doublon(NamedTuple):
    moment: int
    cree_sur_place: bool  # la fonction de ce pas a mis elle-même les deux exemplaires


def double(passage: Passage) -> Iterator[Lieu]:
    """La première ligne qui met une carte deux fois dans une suite ; à la donne, dans les tas.

    Faute de quoi, les lignes par où est passée une carte en trop, la dernière d'abord.
    """
    doublon = _premier_doublon(passage)
    if doublon:
        if doublon.cree_sur_place:  # alors, même un intermédiaire est en cause
            yield lieu_de(passage.pas[doublon.moment])
        yield from passage.lieux([doublon.moment])
        yield from passage.appelants_hors_intermediaires(doublon.moment)[:1]
    elif not passage.faits.donne_fausse:
        _perdues, en_trop = difference(passage.contradiction.avant, passage.contradiction.apres)
        yield from passage.lieux(
            arrivee.moment for arrivee in reversed(passage.arrivees) if arrivee.carte in en_trop
        )


def _premier_doublon(passage: Passage) -> _Doublon | None:
    permis = exemplaires_permis(reunir(passage.suivi.donne)) if passage.suivi else 1
    entree = None  # la dernière entrée dans une fonction
    for moment, pas in enumerate(passage.pas):
        if pas.evenement == "entree":
            entree = pas
        for nom, suite in pas.suites.items():
            carte = _carte_en_double(suite, permis)
            if carte is not None:
                recue = entree is not None and _etait_deja_la(carte, nom, entree)
                return _Doublon(moment, cree_sur_place=not recue)
        if passage.faits.donne_fausse and _carte_en_double(reunir(pas.tas), permis) is not None:
            return _Doublon(moment, cree_sur_place=False)
    return None


def _carte_en_double(cartes: Tas, permis: int) -> int | None:
    return next((carte for carte, fois in Counter(cartes).items() if fois > permis), None)


def _etait_deja_la(carte: int, nom: str, entree: Pas) -> bool:
    """Vrai si, à cette entrée, la suite `nom` avait la carte, ou qu'une autre l'avait en double."""
    if carte in entree.suites.get(nom, ()):
        return True
    return any(suite.count(carte) > 1 for suite in entree.suites.values())
