"""Ce qui arrête un programme dans le bac à sable, et ne l'arrêterait pas chez l'élève."""

from __future__ import annotations

import random
import sys
import traceback
from collections import Counter
from collections.abc import Set
from types import FrameType

_SANS_FILS = "il lance un autre fil d'exécution (threading), ce qui n'est pas possible ici"
_TROP_RECENT = "il donne à random {}, ce que Python acceptait avant sa version {}, mais plus ici"
_APPELS_SUSPECTS = 100  # plus qu'il n'y a de cartes à parcourir


def est_un_debordement(erreur: BaseException) -> bool:
    """Vrai si Python a manqué de pile (voir fil.js), avant les 1 000 appels qu'il permet."""
    return isinstance(erreur, RecursionError) and str(erreur).startswith("Stack overflow")


def empechement(erreur: BaseException) -> str:
    """La raison, si cette erreur tient au bac à sable ; sinon, rien."""
    if sys.platform != "emscripten":
        return ""
    cadres = [cadre for cadre, _ligne in traceback.walk_tb(erreur.__traceback__)]
    if est_un_debordement(erreur) and not _une_methode_speciale_s_appelle(cadres):
        return "il imbrique plus d'appels que ce n'est possible ici"
    if isinstance(erreur, RuntimeError) and "can't start new thread" in str(erreur):
        return _SANS_FILS
    if isinstance(erreur, RuntimeError) and "stack switching" in str(erreur):
        return "il se sert d'asyncio, ce qui n'est pas possible ici"
    if isinstance(erreur, TypeError) and cadres[-1].f_globals is vars(random):
        return _accepte_par_un_ancien_random(cadres[-1])
    return ""


def _une_methode_speciale_s_appelle(cadres: list[FrameType]) -> bool:
    """Vrai si c'est un __len__ ou une propriété : cette récursion-là n'aurait pas de fin."""
    appels = Counter(cadre.f_code for cadre in cadres)
    for cadre in cadres:
        nom = cadre.f_code.co_name
        methode = getattr(type(cadre.f_locals.get("self")), nom, None)
        est_speciale = nom.startswith("__") or isinstance(methode, property)
        if est_speciale and appels[cadre.f_code] >= _APPELS_SUSPECTS:
            return True
    return False


def _accepte_par_un_ancien_random(cadre: FrameType) -> str:
    """Les lycées ont souvent Python 3.8 ou 3.10 ; le bac à sable en a un plus récent."""
    arguments = cadre.f_locals
    if isinstance(arguments.get("population"), Set):
        return _TROP_RECENT.format("un ensemble", "3.11")
    bornes = [arguments.get(nom) for nom in ("a", "b", "start", "stop")]
    flottants = [borne for borne in bornes if isinstance(borne, float)]
    if flottants and all(map(float.is_integer, flottants)):
        return _TROP_RECENT.format("un nombre à virgule (écrivez // au lieu de /)", "3.12")
    return ""
