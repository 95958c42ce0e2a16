"""Ce qui arrête un programme dans le bac à sable, et ne l'arrêterait pas chez l'élève."""

from __future__ import annotations

import sys
import traceback
from collections import Counter
from types import FrameType
from typing import Callable

DEBORDEMENT = "Stack overflow"  # le début du message de Python
# Le traceur les appelle avant d'observer une fonction. Hors du bac à sable, il n'y en a pas.
controles_de_la_pile: list[Callable[[], None]] = []

# Le texte d'une erreur, et ce que le programme a voulu faire.
_IMPOSSIBLES = {
    "can't start new thread": "lancer un fil d'exécution (threading)",
    "Cannot stack switch": "se servir d'asyncio",
    "module 'signal' has no attribute": "se servir du module signal",
    "too large to convert to C ssize_t": "parcourir plus de deux milliards de valeurs",
}
_APPELS_SUSPECTS = 100  # plus qu'il n'y a de cartes à parcourir


def est_un_debordement(erreur: BaseException) -> bool:
    """Vrai si la borne de bac_a_sable/pile_d_appels.py est atteinte avant les 1 000 appels."""
    return isinstance(erreur, RecursionError) and str(erreur).startswith(DEBORDEMENT)


def empechement(erreur: BaseException) -> str:
    """La raison, si cette erreur tient au bac à sable ; sinon, rien."""
    if sys.platform != "emscripten":
        return ""
    cadres = [cadre for cadre, _ligne in traceback.walk_tb(erreur.__traceback__)]
    if est_un_debordement(erreur) and not _une_methode_speciale_s_appelle(cadres):
        return "il imbrique plus d'appels que ce n'est possible ici"
    for texte, action in _IMPOSSIBLES.items():
        if texte in str(erreur):
            return f"il veut {action}, ce qui n'est pas possible ici"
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
