"""D'une transcription à ses observations, au fil de l'eau."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import chain, islice
from typing import Callable, TypeVar

from .assemblage import Assemblage
from .dessins import BORD, DOS, RANGEES_MAX, RANGEES_MIN, cartes_dessinees, cases
from .entete import lire_la_presentation
from .noms import INCONNUE
from .observations import DESSIN, Dos, Entete, Illisible, Observation, Paire, Reserve
from .phrases import NUMERO_DU_PLI, Phrase, Usages, comprendre
from .traces import Traces

T = TypeVar("T")

LIGNES_DE_PRELUDE = 2000
SILENCE_MAX = 2_000_000  # en lignes : un programme peut aussi boucler sans montrer de cartes

_ECHAPPEMENT = re.compile(
    r"[\x1b␛](?:\[[0-9;?]*[A-Za-z]|\(B|c)|[\x00-\x08\x0c\u200b\ufe0e\ufe0f]"
    r"|\[\d[0-9;]{0,12}m"  # un copier-coller perd le caractère d'échappement
)
_MAL_DECODE = re.compile("Ô[öÖ]|Γ[öÖ]|â[”™]|├[¿¬®⌐]|┼[ôÆ]|Ã[¨©]|Å[“’]")
_INITIALE_FRANCAISE = re.compile(r"\b(?:10|[2-9VDRAJQK])[PT]\b|[|│] {2,}[PT] {2,}[|│]")
_CARREAU = re.compile(r"♦|[Cc]arreau|\b(?:10|[2-9VDRAJQK])(?:[KD]|Ca)\b|[|│] {2,}(?:[KD]|Ca) {2,}")
_DEBUT_MANQUANT = "le début de la partie semble manquer (une console ne garde que la fin du texte)"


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
    if _commence_en_route(debut):
        yield Reserve(1, _DEBUT_MANQUANT)

    traces = Traces()
    assemblage = Assemblage(filter(None, (_analyser(ligne, usages)[2] for ligne in debut)))
    yield from _parcourir(
        traces.retirer(enumerate(chain(debut, suite), start=1)), usages, assemblage
    )
    if traces.plantage:
        yield traces.plantage


def _parcourir(
    lignes: Iterable[tuple[int, str]], usages: Usages, assemblage: Assemblage
) -> Iterator[Observation]:
    presentation = None
    rangees: list[tuple[int, tuple[str, ...], Phrase | None]] = []
    sous_un_bord = False
    dernier_dessin = 0
    for numero, ligne in lignes:
        if numero > SILENCE_MAX + max(dernier_dessin, assemblage.derniere_paire):
            return
        if not ligne.strip():
            continue
        if presentation:
            if presentation.donne_irreguliere(ligne):
                yield Reserve(1, "la donne imposée n'est pas un jeu entier, partagé en deux")
            ligne = presentation.sans_les_noms(ligne)
        elif not dernier_dessin and (presentation := lire_la_presentation(ligne)):
            yield Entete(numero, presentation.cartes)
            continue

        bord, rangee, phrase = _analyser(ligne, usages)
        if rangee and sous_un_bord and len(rangees) < RANGEES_MAX:
            rangees.append((numero, rangee, phrase))
            continue
        if rangees:
            if len(rangees) >= RANGEES_MIN:
                for vue in _lire_le_dessin(rangees, usages, assemblage):
                    dernier_dessin = numero if isinstance(vue, Paire) else dernier_dessin
                    yield vue
            elif not bord and all(0 < len(case) <= 2 for case in rangees[0][1]):
                yield Illisible(rangees[0][0], DESSIN)  # un message a coupé le dessin
            else:  # un tableau, un titre encadré
                for rang, _cases, contenu in rangees:
                    yield from assemblage.lire(rang, contenu) if contenu else ()
            rangees = []
        sous_un_bord = bord
        if phrase:
            yield from assemblage.lire(numero, phrase)


def _lire_le_dessin(
    rangees: list[tuple[int, tuple[str, ...], Phrase | None]],
    usages: Usages,
    assemblage: Assemblage,
) -> list[Observation]:
    numero = rangees[0][0]
    cartes = cartes_dessinees(tuple([rangee[1] for rangee in rangees]), usages.c_pour_coeur)
    if DOS in cartes:
        return [Dos(numero)]
    if INCONNUE in cartes or len(cartes) > 2:
        return [Illisible(numero, DESSIN)]
    if len(cartes) == 1:
        return assemblage.carte_seule(numero, cartes[0])
    return [Paire(numero, (cartes[0], cartes[1]), DESSIN, "")]


@_memoriser
def _analyser(ligne: str, usages: Usages) -> tuple[bool, tuple[str, ...], Phrase | None]:
    """La ligne est-elle le bord d'un dessin, une de ses rangées, une phrase ?"""
    bord = BORD.search(ligne)
    if bord:  # l'invite d'un input() peut le précéder
        return True, (), comprendre(ligne[: bord.start()], usages)
    return False, cases(ligne), comprendre(ligne, usages)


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
