"""Dire ce qu'une exception signifie : un plantage, une réponse refusée, ou un empêchement."""

from __future__ import annotations

import ast
import os
import traceback
from collections.abc import Sequence

from ..source.lieux import Lieu
from ..source.syntaxe import blocs, instructions
from . import webassembly
from .compilation import SANS_BOUCLE_D_EVENEMENTS
from .gardes import Empechement
from .incidents import DISQUE_PLEIN, noter_un_incident
from .mouvements import Echange, Erreur, Fin
from .traceur import Code

_MESSAGE_MAX = 200  # en caractères : un message peut citer tout un tas


def comprendre(
    exception: BaseException, code: Code, dialogue: Sequence[Echange], manque: str
) -> Fin:
    """La fin que cette exception donne au programme.

    `dialogue` a ses questions et nos réponses ; `manque` explique le module qui lui a manqué.
    """
    if isinstance(exception, SystemExit):
        return Fin("normale", _appels(exception, code))
    erreur = _decrire(exception, code)
    if isinstance(exception, OSError) and _est_une_reponse(exception.filename, dialogue):
        return Fin("question", erreur.appels, erreur)
    if raison := _empechement(exception, erreur, manque):
        return Fin("empechee", erreur.appels, erreur, raison)
    if dialogue and _vient_de_la_reponse(erreur, dialogue[-1], code):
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


def _est_une_reponse(fichier: object, dialogue: Sequence[Echange]) -> bool:
    """Vrai si ce nom de fichier est l'une de nos réponses, peut-être suivie d'une extension."""
    noms = (str(fichier), os.path.splitext(str(fichier))[0])
    return any(echange.reponse in noms for echange in dialogue)


def _vient_de_la_reponse(erreur: Erreur, echange: Echange, code: Code) -> bool:
    """Vrai si l'erreur cite cette réponse, survient à la ligne de sa question, ou la refuse."""
    if erreur.exception in ("NameError", "TypeError"):
        return False
    la_cite = erreur.message.endswith(repr(echange.reponse))
    if erreur.exception in ("ValueError", "KeyError") and la_cite:
        return True
    if not erreur.appels:
        return False
    lieu = erreur.appels[0]
    return lieu == echange.lieu or (
        echange.devinee and _refuse_la_reponse(lieu, echange.lieu, code)
    )


def _refuse_la_reponse(lieu: Lieu, question: Lieu, code: Code) -> bool:
    """Vrai pour un raise ou un assert qui dépend de la variable où la réponse a été rangée."""
    if (lieu.fichier, lieu.fonction) != (question.fichier, question.fonction):
        return False
    source = code.programme.sources[lieu.fichier]
    par_ligne = instructions(source)
    autour = blocs(source, lieu.ligne)
    est_un_refus = any(isinstance(bloc, (ast.Raise, ast.Assert)) for bloc in autour[:1])
    if not est_un_refus or question.ligne not in par_ligne:
        return False
    lus = {nom for bloc in autour[:2] for nom in par_ligne[bloc.lineno].lus}
    return not lus.isdisjoint(par_ligne[question.ligne].ecrits)


def _empechement(exception: BaseException, erreur: Erreur, manque: str) -> str:
    """Ce qui tient à la machine ou au vérificateur, et non au jeu ; sinon, rien."""
    if isinstance(exception, Empechement):
        return str(exception)
    if manque and (isinstance(exception, NameError) or "_Absent" in erreur.message):
        return manque
    if erreur.message == "no running event loop":
        return SANS_BOUCLE_D_EVENEMENTS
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
