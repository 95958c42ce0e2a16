"""Les lignes où des cartes disparaissent."""

from __future__ import annotations

import ast
from collections.abc import Iterable, Iterator

from ...execution.mouvements import Pas, Tas
from ...execution.tas.ecarts import difference, reunir
from ...source.lieux import Lieu
from ..passage import Arrivee, Passage, appelants, est_un_tas, lieu_de
from .gestes import appel_du_ramassage, ramassage


def perte(passage: Passage) -> Iterator[Lieu]:
    """Là où s'arrête la trace de la dernière carte perdue, puis celle de la première."""
    perdues, _en_trop = difference(passage.contradiction.avant, passage.contradiction.apres)
    if perdues:
        yield from _fin_de_la_trace(passage, perdues[-1])
        yield from _fin_de_la_trace(passage, perdues[0])


def _fin_de_la_trace(passage: Passage, carte: int) -> Iterator[Lieu]:
    """Le ramassage qui l'a manquée, la dernière ligne qui l'a tenue, puis les tirages."""
    fin = passage.ramassages[-1] + 1 if passage.ramassages else len(passage.pas)
    trace = [une for une in passage.arrivees if une.carte == carte and une.moment <= fin]
    if passage.ramassages:
        yield from _ramassage_qui_la_manque(passage, carte, trace)
    if trace:
        yield from passage.lieux([trace[-1].moment])
    yield from passage.lieux(
        moment for moment in passage.tirages if carte not in reunir(passage.pas[moment].tas)
    )


def _ramassage_qui_la_manque(passage: Passage, carte: int, trace: list[Arrivee]) -> list[Lieu]:
    """Le ramassage, s'il pouvait la prendre ; sinon, ce qui l'a ôtée du tapis avant lui."""
    tapis = _tapis(passage)
    if not tapis or any(carte in suite for suite in tapis):
        return list(ramassage(passage))[:1]
    if any(arrivee.dans_une_suite for arrivee in trace):
        dernier_retrait = _retraits_du_tapis(passage, carte)[-1:]
        return [*passage.lieux(dernier_retrait), *appel_du_ramassage(passage)]
    return []


def _tapis(passage: Passage) -> list[Tas]:
    """Les suites, autres que les tas, que voit la fonction qui va ramasser."""
    moment = passage.premier_ramassage
    appels = passage.appelants_hors_intermediaires(moment)
    siens = [pas for pas in passage.pas[:moment] if appelants(pas) == appels]
    dernier = siens[-1] if siens else passage.pas[moment]
    return [suite for suite in dernier.suites.values() if not est_un_tas(suite, dernier)]


def _retraits_du_tapis(passage: Passage, carte: int) -> list[int]:
    """Les moments où cette carte quitte le tapis, avant le ramassage."""

    def la_tient(pas: Pas) -> bool:
        return any(carte in suite for suite in pas.suites.values())

    moments = []
    for moment in range(1, passage.premier_ramassage):
        avant, apres = passage.pas[moment - 1], passage.pas[moment]
        meme_appel = appelants(avant) == appelants(apres)
        if meme_appel and la_tient(avant) and not la_tient(apres) and moment not in passage.tirages:
            moments.append(moment)
    return moments


def abandon(passage: Passage) -> Iterable[Lieu]:
    """La dernière ligne exécutée sous un if, dans la fonction qui a tiré les cartes."""
    tirage = next(passage.lieux(passage.tirages), None)
    if tirage is None:
        return ()
    for pas in reversed(passage.pas[: passage.decision]):
        lieu = lieu_de(pas)
        suit_le_tirage = lieu.fonction == tirage.fonction and lieu.ligne > tirage.ligne
        if suit_le_tirage and any(isinstance(bloc, ast.If) for bloc in passage.blocs(lieu)):
            return [lieu]
    return ()


def oubli(passage: Passage) -> Iterable[Lieu]:
    """La dernière ligne d'une fonction qui reçoit des cartes, et n'en fait jamais rien."""
    entrees: dict[tuple[Lieu, ...], Pas] = {}
    toujours_inutile: dict[Lieu, bool] = {}
    for pas in passage.pas:
        lieu, entree = lieu_de(pas), entrees.get(appelants(pas))
        if pas.evenement == "entree":
            entrees[appelants(pas)] = pas
        elif pas.evenement == "none" and entree and lieu.fonction != "__init__":
            inutile = _recoit_des_cartes(entree) and not _a_agi(entree, pas)
            toujours_inutile[lieu] = toujours_inutile.get(lieu, True) and inutile
    return [lieu for lieu, toujours in toujours_inutile.items() if toujours]


def _recoit_des_cartes(entree: Pas) -> bool:
    """Vrai si la fonction en reçoit d'autres que celles des tas."""
    autre_suite = any(not est_un_tas(suite, entree) for suite in entree.suites.values())
    return bool(entree.cartes) or autre_suite


def _a_agi(entree: Pas, sortie: Pas) -> bool:
    """Vrai si la fonction a déplacé une carte, ou affiché quelque chose."""
    return (
        entree.suites != sortie.suites or entree.tas != sortie.tas or entree.ecrit != sortie.ecrit
    )
