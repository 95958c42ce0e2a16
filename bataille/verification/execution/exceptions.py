"""Dire ce qu'une exception signifie : un plantage, une réponse refusée, ou un empêchement."""

from __future__ import annotations

import os
import traceback
from collections.abc import Sequence

from ..source.lieux import Lieu
from . import webassembly
from .gardes import Empechement
from .incidents import DISQUE_PLEIN, noter_un_incident
from .mouvements import Erreur, Fin
from .traceur import Code

_MESSAGE_MAX = 200  # en caractères : un message peut citer tout un tas


def comprendre(
    exception: BaseException, code: Code, dialogue: Sequence[tuple[Lieu, str]], manque: str
) -> Fin:
    """La fin que cette exception donne au programme.

    `dialogue` a ses questions et nos réponses ; `manque` explique le module qui lui a manqué.
    """
    if isinstance(exception, SystemExit):
        return Fin("normale", _appels(exception, code))
    erreur = _decrire(exception, code)
    if raison := _empechement(exception, erreur, manque):
        return Fin("empechee", erreur.appels, erreur, raison)
    if dialogue and _vient_de_la_reponse(erreur, *dialogue[-1]):
        return Fin("question", erreur.appels, erreur)
    return Fin("plantage", erreur.appels, erreur)


def _appels(exception: BaseException, code: Code) -> tuple[Lieu, ...]:
    return code.appels(reversed(list(traceback.walk_tb(exception.__traceback__))))


def _decrire(exception: BaseException, code: Code) -> Erreur:
    appels = _appels(exception, code)
    if isinstance(exception, MemoryError):
        _liberer_la_memoire(exception, code)
    message = str(exception)
    if isinstance(exception, SyntaxError):
        fichier = code.fichier(exception.filename or "")
        if fichier:
            message, appels = exception.msg, (Lieu(fichier, exception.lineno or 1),)
    if webassembly.est_un_debordement(exception):
        message = "maximum recursion depth exceeded"
    for dossier in (code.racine, code.racine.parent):  # l'élève ne connaît pas notre copie
        message = message.replace(f"{dossier}/", "").replace(f"{dossier}\\", "")
    cadre, _ligne = list(traceback.walk_tb(exception.__traceback__))[-1]
    noms = frozenset({*cadre.f_globals, *cadre.f_locals})
    return Erreur(type(exception).__name__, message[:_MESSAGE_MAX], appels, noms)


def _liberer_la_memoire(exception: MemoryError, code: Code) -> None:
    """Efface les variables du programme : le vérificateur a besoin de mémoire, lui aussi."""
    for cadre, _ligne in traceback.walk_tb(exception.__traceback__):
        if code.fichier(cadre.f_code.co_filename):
            cadre.f_globals.clear()
    traceback.clear_frames(exception.__traceback__)  # type: ignore[arg-type, unused-ignore]


def _vient_de_la_reponse(erreur: Erreur, question: Lieu, reponse: str) -> bool:
    """Vrai si l'erreur cite cette réponse, ou survient à la ligne de sa question."""
    if erreur.exception in ("NameError", "TypeError"):
        return False
    if erreur.exception in ("ValueError", "KeyError") and erreur.message.endswith(repr(reponse)):
        return True
    return bool(erreur.appels) and erreur.appels[0] == question


def _empechement(exception: BaseException, erreur: Erreur, manque: str) -> str:
    """Ce qui tient à la machine ou au vérificateur, et non au jeu ; sinon, rien."""
    if isinstance(exception, Empechement):
        return str(exception)
    if manque and (isinstance(exception, NameError) or "_Absent" in erreur.message):
        return manque
    if isinstance(exception, MemoryError):
        return "il dépasse la mémoire que le vérificateur lui accorde"
    if erreur.message == "not authorized":  # ainsi parle sqlite3
        return "il ouvre une autre base de données, ce que le vérificateur refuse"
    return _empechement_du_systeme(exception, erreur) or webassembly.empechement(exception)


def _empechement_du_systeme(exception: BaseException, erreur: Erreur) -> str:
    if isinstance(exception, FileNotFoundError):
        nom = os.path.basename(str(exception.filename))
        return f"le fichier ou le dossier « {nom} » est introuvable"
    if isinstance(exception, OSError) and exception.errno in DISQUE_PLEIN:
        noter_un_incident()
        return "le disque est plein"
    if isinstance(exception, OSError) or type(exception).__module__ == "termios":
        return f"un fichier ou un vrai terminal lui manque ({erreur.message})"
    return ""
