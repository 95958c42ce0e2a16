"""D'une transcription à ses observations, au fil de l'eau."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain, islice
from typing import Callable, NamedTuple, TypeVar

from ..observations import DESSIN, Dos, Doute, EnteteDeJouer, Illisible, Observation, Silence
from .assemblage import Assemblage
from .dessins import BORD, DOS, RANGEES_MAX, RANGEES_MIN, cartes_dessinees, cases
from .formes import sans_nombres
from .noms import INCONNUE
from .phrases import Phrase, Usages, comprendre
from .presentation import lire_la_presentation
from .traces import TracesDErreur

T = TypeVar("T")

LIGNES_DE_PRELUDE = 2000
SILENCE_MAX = 2_000_000  # en lignes : un programme peut aussi boucler sans montrer de cartes
_BILAN_MAX = 1000  # plus de lignes sans carte ne sont plus un message de fin
_LARGEUR_MAX = 1200  # de quoi nommer toutes les cartes en toutes lettres


class _LigneAnalysee(NamedTuple):
    bord: bool
    cases: tuple[str, ...]
    initiale: str  # elle distingue une carte seule d'une carte sur son paquet
    phrase: Phrase | None


def avec_cache(fonction: Callable[..., T]) -> Callable[..., T]:
    """La même fonction, avec un cache pour les lignes courtes, qu'une partie répète sans cesse."""
    en_cache = lru_cache(maxsize=8192)(fonction)
    return lambda ligne, *suite: (en_cache if len(ligne) < 200 else fonction)(ligne, *suite)


def observer(lignes: Iterator[str], usages: Usages) -> Iterator[Observation]:
    debut = list(islice(lignes, LIGNES_DE_PRELUDE))
    traces = TracesDErreur()
    assemblage = Assemblage(filter(None, (analyser(ligne, usages).phrase for ligne in debut)))
    yield from _parcourir(
        traces.retirer(enumerate(chain(debut, lignes), start=1)), usages, assemblage
    )
    if traces.plantage:
        yield traces.plantage


def _parcourir(
    lignes: Iterable[tuple[int, str]], usages: Usages, assemblage: Assemblage
) -> Iterator[Observation]:
    presentation = None
    cadre: list[tuple[int, _LigneAnalysee]] = []  # les rangées lues depuis le dernier bord
    sous_un_bord = False
    titre = precedente = ""
    numero = 0
    for numero, texte in lignes:
        if numero > SILENCE_MAX + assemblage.derniere_paire:
            break
        if not texte.strip():
            continue
        if presentation:
            if presentation.donne_irreguliere(texte):
                yield Doute(1, "la donne imposée n'est pas un jeu entier, partagé en deux")
            texte = presentation.sans_les_noms(texte)
        elif not assemblage.derniere_paire and (presentation := lire_la_presentation(texte)):
            yield EnteteDeJouer(numero, presentation.cartes)
            continue

        ligne = analyser(texte, usages)
        if ligne.cases and sous_un_bord and len(cadre) < RANGEES_MAX:
            cadre.append((numero, ligne))
            continue
        if len(cadre) >= RANGEES_MIN:
            yield from _lire_le_dessin(cadre, titre, usages, assemblage)
        elif cadre:
            yield from _lire_un_autre_cadre(cadre, ligne.bord, assemblage)
        cadre, sous_un_bord = [], ligne.bord
        titre, precedente = precedente, "" if ligne.bord or ligne.phrase else texte
        if ligne.phrase:
            yield from assemblage.lire(numero, ligne.phrase)
    if numero > _BILAN_MAX + assemblage.derniere_paire:
        yield Silence(assemblage.derniere_paire)


def _lire_le_dessin(
    cadre: list[tuple[int, _LigneAnalysee]], titre: str, usages: Usages, assemblage: Assemblage
) -> list[Observation]:
    numero, premiere = cadre[0]
    cartes = cartes_dessinees(tuple([ligne.cases for _, ligne in cadre]), usages.c_pour_coeur)
    if DOS in cartes:
        return [Dos(numero)]
    if INCONNUE in cartes or len(cartes) > 2:
        return [Illisible(numero, DESSIN)]
    if len(cartes) == 1:
        return assemblage.carte_seule(numero, cartes[0])
    paire = assemblage.paire(numero, cartes[0], cartes[1], DESSIN, premiere.initiale)
    return [paire._replace(titre=sans_nombres(titre)) if titre else paire]


def _lire_un_autre_cadre(
    cadre: list[tuple[int, _LigneAnalysee]], ferme: bool, assemblage: Assemblage
) -> Iterator[Observation]:
    """Les observations d'un cadre trop bas pour une carte : tableau, titre ou dessin coupé."""
    numero, premiere = cadre[0]
    if not ferme and all(0 < len(case) <= 2 for case in premiere.cases):
        yield Illisible(numero, DESSIN)
    for numero, ligne in cadre:
        if ligne.phrase:
            yield from assemblage.lire(numero, ligne.phrase)


@avec_cache
def analyser(texte: str, usages: Usages) -> _LigneAnalysee:
    if len(texte) > _LARGEUR_MAX:  # sa fin a pu être coupée, et c'était peut-être un bord
        return _LigneAnalysee(True, (), "", None)
    bord = BORD.search(texte)
    if bord:  # l'invite d'un input() peut le précéder
        return _LigneAnalysee(True, (), "", comprendre(texte[: bord.start()], usages))
    return _LigneAnalysee(False, cases(texte), texte.lstrip()[:1], comprendre(texte, usages))
