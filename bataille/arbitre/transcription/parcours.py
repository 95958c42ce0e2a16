"""D'une transcription à ses observations, au fil de l'eau."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import chain, islice
from typing import Callable, NamedTuple, TypeVar

from ..observations import DESSIN, Dos, Entete, Illisible, Observation, Reserve, Silence
from .assemblage import Assemblage
from .dessins import BORD, DOS, RANGEES_MAX, RANGEES_MIN, cartes_dessinees, cases
from .noms import INCONNUE
from .phrases import NUMERO_DU_PLI, Phrase, Usages, comprendre
from .presentation import lire_la_presentation
from .traces import Traces

T = TypeVar("T")

LIGNES_DE_PRELUDE = 2000
SILENCE_MAX = 2_000_000  # en lignes : un programme peut aussi boucler sans montrer de cartes
_BILAN_MAX = 1000  # plus de lignes sans carte ne sont plus un message de fin
_LARGEUR_MAX = 1200  # de quoi nommer toutes les cartes en toutes lettres

_ECHAPPEMENT = re.compile(
    r"[\x1b␛](?:\[[0-9;?]*[A-Za-z]|\(B|c)|[\x00-\x08\x0c\u200b\ufe0e\ufe0f]"
    r"|\[\d[0-9;]{0,12}m"  # un copier-coller perd le caractère d'échappement
)
_MAL_DECODE = re.compile("Ô[öÖ]|Γ[öÖ]|â[”™]|├[¿¬®⌐]|┼[ôÆ]|Ã[¨©]|Å[“’]")
_INITIALE_FRANCAISE = re.compile(r"\b(?:10|[2-9VDRAJQK])[PT]\b|[|│] {2,}[PT] {2,}[|│]")
_CARREAU = re.compile(r"♦|[Cc]arreau|\b(?:10|[2-9VDRAJQK])(?:[KD]|Ca)\b|[|│] {2,}(?:[KD]|Ca) {2,}")
_A_L_ENVERS = re.compile(r"(?i)\W*j(?:oueur)? ?2\W+(?:(?:contre|vs)\W+)?j(?:oueur)? ?1\W*")
_DEBUT_MANQUANT = "le début de la partie semble manquer (une console ne garde que la fin du texte)"


class _Ligne(NamedTuple):
    bord: bool
    cases: tuple[str, ...]
    initiale: str  # elle distingue une carte seule d'une carte sur son paquet
    phrase: Phrase | None


def _memoriser(fonction: Callable[..., T]) -> Callable[..., T]:
    """Une partie répète sans cesse les mêmes lignes ; les longues encombreraient la mémoire."""
    en_cache = lru_cache(maxsize=8192)(fonction)
    return lambda ligne, *suite: (en_cache if len(ligne) < 200 else fonction)(ligne, *suite)


def observer(lignes: Iterable[str]) -> Iterator[Observation]:
    suite = map(_nettoyer, lignes)
    debut = list(islice(suite, LIGNES_DE_PRELUDE))
    texte = "\n".join(debut)
    numeros = set(re.findall(r"(?i)\b(?:joueur|player) ?([02])\b", texte))
    usages = Usages(bool(_INITIALE_FRANCAISE.search(texte)), 0 if numeros == {"0"} else 1)
    if usages.c_pour_coeur and not _CARREAU.search(texte):
        yield Reserve(1, "la lettre C semble désigner à la fois cœur et carreau")
    if any(map(_A_L_ENVERS.fullmatch, debut)):
        yield Reserve(1, "le joueur 2 semble placé à gauche, où l'arbitre attend le joueur 1")
    if _commence_en_route(debut):
        yield Reserve(1, _DEBUT_MANQUANT)

    traces = Traces()
    assemblage = Assemblage(filter(None, (_analyser(ligne, usages).phrase for ligne in debut)))
    yield from _parcourir(
        traces.retirer(enumerate(chain(debut, suite), start=1)), usages, assemblage
    )
    if traces.plantage:
        yield traces.plantage


def _parcourir(
    lignes: Iterable[tuple[int, str]], usages: Usages, assemblage: Assemblage
) -> Iterator[Observation]:
    presentation = None
    cadre: list[tuple[int, _Ligne]] = []  # les rangées lues depuis le dernier bord
    sous_un_bord = False
    numero = 0
    for numero, texte in lignes:
        if numero > SILENCE_MAX + assemblage.derniere_paire:
            break
        if not texte.strip():
            continue
        if presentation:
            if presentation.donne_irreguliere(texte):
                yield Reserve(1, "la donne imposée n'est pas un jeu entier, partagé en deux")
            texte = presentation.sans_les_noms(texte)
        elif not assemblage.derniere_paire and (presentation := lire_la_presentation(texte)):
            yield Entete(numero, presentation.cartes)
            continue

        ligne = _analyser(texte, usages)
        if ligne.cases and sous_un_bord and len(cadre) < RANGEES_MAX:
            cadre.append((numero, ligne))
            continue
        if len(cadre) >= RANGEES_MIN:
            yield from _lire_le_dessin(cadre, usages, assemblage)
        elif cadre:
            yield from _lire_un_autre_cadre(cadre, ligne.bord, assemblage)
        cadre, sous_un_bord = [], ligne.bord
        if ligne.phrase:
            yield from assemblage.lire(numero, ligne.phrase)
    if numero > _BILAN_MAX + assemblage.derniere_paire:
        yield Silence(assemblage.derniere_paire)


def _lire_le_dessin(
    cadre: list[tuple[int, _Ligne]], usages: Usages, assemblage: Assemblage
) -> list[Observation]:
    numero, premiere = cadre[0]
    cartes = cartes_dessinees(tuple([ligne.cases for _, ligne in cadre]), usages.c_pour_coeur)
    if DOS in cartes:
        return [Dos(numero)]
    if INCONNUE in cartes or len(cartes) > 2:
        return [Illisible(numero, DESSIN)]
    if len(cartes) == 1:
        return assemblage.carte_seule(numero, cartes[0])
    return [assemblage.paire(numero, cartes[0], cartes[1], DESSIN, premiere.initiale)]


def _lire_un_autre_cadre(
    cadre: list[tuple[int, _Ligne]], ferme: bool, assemblage: Assemblage
) -> Iterator[Observation]:
    """Trop bas pour une carte : c'est un tableau, un titre, ou un dessin coupé par un message."""
    numero, premiere = cadre[0]
    if not ferme and all(0 < len(case) <= 2 for case in premiere.cases):
        yield Illisible(numero, DESSIN)
    for numero, ligne in cadre:
        if ligne.phrase:
            yield from assemblage.lire(numero, ligne.phrase)


@_memoriser
def _analyser(texte: str, usages: Usages) -> _Ligne:
    if len(texte) > _LARGEUR_MAX:  # sa fin a pu être coupée, et c'était peut-être un bord
        return _Ligne(True, (), "", None)
    bord = BORD.search(texte)
    if bord:  # l'invite d'un input() peut le précéder
        return _Ligne(True, (), "", comprendre(texte[: bord.start()], usages))
    return _Ligne(False, cases(texte), texte.lstrip()[:1], comprendre(texte, usages))


@_memoriser
def _nettoyer(ligne: str) -> str:
    if not ligne.isascii() and _MAL_DECODE.search(ligne):
        ligne = _redecoder(ligne)
    return _ECHAPPEMENT.sub("", ligne)


def _redecoder(ligne: str) -> str:
    """PowerShell lit l'UTF-8 d'un programme avec la page de codes de sa console."""
    for page in ("cp850", "cp437", "cp1252"):
        with suppress(UnicodeError):
            # Windows laisse passer tels quels les cinq octets que cp1252 ne définit pas.
            octets = (c.encode("latin-1" if c < "\xa0" else page) for c in ligne)
            return b"".join(octets).decode()
    return ligne


def _commence_en_route(debut: list[str]) -> bool:
    """Le texte s'ouvre-t-il au milieu d'un dessin, ou sur un pli au numéro déjà grand ?"""
    lignes = [ligne for ligne in debut if ligne.strip()]
    if lignes and (len(cases(lignes[0])) == 2 or lignes[0].lstrip("| ").startswith("└")):
        return True
    numeros = [int(pli[1]) for pli in map(NUMERO_DU_PLI.search, lignes[:100]) if pli]
    return len(numeros) > 1 and min(numeros) > 2 and numeros[1] == numeros[0] + 1
