"""Nommer la cause d'un écart, d'après ce que le programme a fait de ses tas."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..cliches import Fin
from ..preuve.plis import PliSuivi, difference, est_ramasse, prises
from ..preuve.suivi import Suivi

_SUR_LE_VIDE = re.compile(r"IndexError|AssertionError|vide|[Ee]mpty|NoneType")


class Essai(NamedTuple):
    """Une exécution du programme."""

    graine: int
    fin: Fin
    suivi: Suivi | None = None
    epreuve: str = ""  # le nom de la donne choisie


class Anomalie(NamedTuple):
    cause: str
    essai: Essai
    pli: PliSuivi | None = None  # None : à la donne, ou quand le programme s'arrête
    premiere: bool = True  # les suivantes d'une partie peuvent découler de celle-ci


def relever_les_anomalies(essai: Essai, cachees: int | None) -> list[Anomalie]:
    """`cachees` est le nombre de cartes face cachée que l'on exige, si l'on en exige un."""
    trouvees = [*_en_jouant(essai.suivi, cachees)] if essai.suivi else []
    trouvees += [(cause, None) for cause in [_a_la_fin(essai.fin, essai.suivi)] if cause]
    return [Anomalie(cause, essai, pli, not rang) for rang, (cause, pli) in enumerate(trouvees)]


def _en_jouant(suivi: Suivi, cachees: int | None) -> Iterator[tuple[str, PliSuivi | None]]:
    if suivi.depart is None:
        return
    if doublons(suivi):
        yield "distribution", None
    trouvees = [(_cause(pli, suivi), pli) for pli in suivi.ecarts if not _retrouve(pli, suivi)]
    if suivi.cachees != cachees and (cachees is not None or not suivi.cachees):
        cause = "cartes_cachees" if suivi.cachees else "sans_carte_cachee"
        trouvees += [(cause, pli) for pli in suivi.justes if pli.prevision.poses > 1][:3]
    yield from sorted(trouvees, key=lambda trouvee: trouvee[1].numero)


def _retrouve(pli: PliSuivi, suivi: Suivi) -> bool:
    """Des cartes reparaissent sans être en double : on avait repris le fil trop tôt."""
    return bool(difference(pli.avant, pli.apres)[1]) and not difference(suivi.donne, pli.apres)[1]


def doublons(suivi: Suivi) -> list[int]:
    """Les cartes de la donne en trop d'exemplaires ; un jeu double n'en a pas."""
    effectifs = Counter(sum(suivi.donne, ()))
    valeurs = Counter(suivi.forces[carte] for carte in effectifs.elements())
    permis = 1 if len(effectifs) > 1.3 * len(valeurs) else 4  # sans couleur, quatre rois sont égaux
    cartes = {carte: n for carte, n in effectifs.items() if carte not in suivi.jokers}
    return [c for c, n in cartes.items() if n > permis] if len(set(cartes.values())) > 1 else []


def _cause(pli: PliSuivi, suivi: Suivi) -> str:
    avant, apres, (poses, gagnant, penurie) = pli.avant, pli.apres, pli.prevision
    perdues, en_trop = difference(avant, apres)
    if not set(en_trop) <= set(sum(suivi.donne, ())):
        return "intrus"
    if en_trop:
        tapis = avant[0][:poses] + avant[1][:poses]
        return "carte_doublee" if set(en_trop) <= set(tapis) else "tapis_non_vide"
    if perdues:
        jetees = zip(*(tas[: len(perdues) // 2] for tas in avant))
        egales = all(suivi.forces[gauche] == suivi.forces[droite] for gauche, droite in jetees)
        rien_gagne = apres == tuple(tas[len(perdues) // 2 :] for tas in avant)
        return "egalite_jetee" if egales and rien_gagne and not penurie else "cartes_perdues"
    for n in (poses, *range(1, min(map(len, avant)) + 1)):
        for place in (gagnant, 1 - gagnant):
            if est_ramasse(avant, apres, n, place):
                return _mal_tranche(n, poses, suivi.cachees)
            if (
                apres[1 - place] == avant[1 - place][n:]
                and apres[place][2 * n :] == avant[place][n:]
            ):
                return "dessus"
    if poses > 1 and list(map(sorted, avant)) == list(map(sorted, apres)):
        return "egalite_rendue"
    partage = max(map(prises, avant, apres)) <= poses
    return "mauvais_gagnant" if partage else "autre"


def _mal_tranche(jouees: int, dues: int, cachees: int) -> str:
    """Un joueur a bien ramassé tout le tapis, après ce nombre de poses."""
    if jouees == dues:
        return "mauvais_gagnant"
    if dues == 1:
        return "autre"
    if jouees == 1:
        return "egalite_tranchee"
    if (jouees - 1) % (cachees + 1) == 0:
        return "bataille_unique" if jouees < dues else "mauvais_gagnant"
    return "sans_carte_cachee" if jouees == 2 else "cartes_cachees"


def _a_la_fin(fin: Fin, suivi: Suivi | None) -> str:
    prevision = suivi.prevoir(suivi.rang) if suivi and suivi.issue == "arret" else None
    if suivi and prevision and prevision.poses > 1 and not suivi.ecarts:
        derniers = suivi.cliches[-1].tas
        retirees = [len(un) - len(autre) for un, autre in zip(suivi.tas, derniers)]
        if fin.genre == "boucle" or min(retirees) > prevision.poses + 2:
            return "bataille_sans_fin"
    if fin.genre == "boucle":  # l'énoncé ne dit pas comment finir sans aucune carte
        return "" if suivi and est_a_court(suivi) else "boucle_sans_fin"
    if fin.genre != "plantage":
        return ""
    if fin.exception == "RecursionError":
        return "" if suivi and suivi.tourne_en_rond else "recursion"  # la cause est la boucle
    a_sec = not suivi or (suivi.depart is not None and not all(suivi.cliches[-1].tas))
    a_sec = a_sec or bool(suivi and suivi.issue == "penurie")
    sur_le_vide = _SUR_LE_VIDE.search(fin.message + fin.exception * bool(suivi))
    oubli = suivi and suivi.issue == "penurie" and fin.exception == "UnboundLocalError"
    return "tas_vide" if a_sec and (sur_le_vide or oubli) else "plantage"


def est_a_court(suivi: Suivi) -> bool:
    """Les deux joueurs à la fois : le hasard ne le donne pas une fois sur un million."""
    return suivi.issue == "penurie" and len(suivi.tas[0]) == len(suivi.tas[1]) > 10


def grouper(anomalies: Sequence[Anomalie]) -> list[list[Anomalie]]:
    """Par cause, celle qui frappe le plus souvent la première en tête ; sans les douteuses."""
    groupes: dict[object, list[Anomalie]] = {}
    for anomalie in anomalies:
        lieu = anomalie.essai.fin.sites[:1] if anomalie.cause == "plantage" else ()
        groupes.setdefault((anomalie.cause, lieu), []).append(anomalie)

    def est_sur(groupe: list[Anomalie]) -> bool:
        if groupe[0].cause == "autre":
            return parties(groupe) > 1 and not any(a.pli for a in anomalies if a.cause != "autre")
        if groupe[0].pli is None:
            return True
        duels = sum(_situation(a) == (False, False) for a in anomalies)
        if groupe[0].pli.prevision.poses > 1 and duels > 5 * len(groupe):
            return False  # tant que les duels sont mal joués, on lit mal les batailles
        # Dans une même situation, une cause rare est sans doute une autre, mal découpée.
        voisines = sum(_situation(a) == _situation(groupe[0]) for a in anomalies)
        return 5 * len(groupe) > voisines

    surs = [_selon_la_couleur(groupe) for groupe in groupes.values() if est_sur(groupe)]
    return sorted(surs, key=lambda groupe: -sum(anomalie.premiere for anomalie in groupe))


def _situation(anomalie: Anomalie) -> object:
    return anomalie.pli and (anomalie.pli.prevision.poses > 1, anomalie.pli.prevision.penurie)


def parties(groupe: Sequence[Anomalie]) -> int:
    return len({(anomalie.essai.graine, anomalie.essai.epreuve) for anomalie in groupe})


def _selon_la_couleur(groupe: list[Anomalie]) -> list[Anomalie]:
    """Une égalité tranchée l'est par la couleur si ce n'est ni par la place, ni au hasard."""
    if groupe[0].cause != "egalite_tranchee":
        return groupe
    duels, places = set(), set()
    for pli in (anomalie.pli for anomalie in groupe if anomalie.pli):
        place = int(len(pli.apres[1]) > len(pli.avant[1]))
        duels.add((pli.avant[place][0], pli.avant[1 - place][0]))
        places.add(place)
    if len(places) == 1 or any(duel[::-1] in duels for duel in duels):
        return groupe
    return [anomalie._replace(cause="couleur") for anomalie in groupe]
