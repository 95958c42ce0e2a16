"""Où en est un groupe qui complète le squelette.

Le code essayé est celui de l'élève qui appuie sur Exécuter : il tourne dans son propre Python.
"""

from __future__ import annotations

import io
import re
import runpy
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from itertools import count
from pathlib import Path
from types import FrameType, SimpleNamespace
from typing import Any, Callable, NamedTuple
from unittest.mock import patch

from ..outils.lecteur import lire_texte
from . import essais

_LIGNES_MAX = 200_000  # exécutées par étape ; il en faut quelques milliers


class Etape(NamedTuple):
    titre: str
    noms: tuple[str, ...]  # ceux que jeu.py doit définir pour qu'on l'essaie
    essayer: Callable[[Any], None]


class Obstacle(NamedTuple):
    etape: int  # son rang dans TITRES
    explication: str


ETAPES = (
    Etape("la Pile", ("Pile",), essais.essayer_la_pile),
    Etape("la File", ("File",), essais.essayer_la_file),
    Etape(
        "la distribution",
        ("Pile", "creer_jeu", "distribuer", "en_file"),
        essais.essayer_la_distribution,
    ),
    Etape("un pli", ("File", "jouer_pli"), essais.essayer_un_pli),
    Etape("une bataille", ("File", "jouer_pli"), essais.essayer_une_bataille),
)
TITRES = (*(etape.titre for etape in ETAPES), "la partie")


class _SansFin(BaseException):
    """Un « except Exception » de l'élève ne doit pas la retenir."""


def prochain_obstacle(dossier: Path) -> Obstacle | None:
    """None : il ne reste qu'à vérifier le programme entier, ou il ne suit plus le squelette."""
    for rang, etape in enumerate(ETAPES if (dossier / "jeu.py").exists() else ()):
        try:
            with _a_l_essai(dossier):
                noms = runpy.run_path(str(dossier / "jeu.py"), run_name="jeu")
                if not all(nom in noms for nom in etape.noms):
                    return None
                etape.essayer(SimpleNamespace(**noms))
        except (Exception, SystemExit, _SansFin) as erreur:
            return Obstacle(rang, _expliquer(erreur, dossier))
    for numero, ligne in enumerate(lire_texte(str(dossier / "main.py")).split("\n"), start=1):
        if re.match(r"\s*raise NotImplementedError", ligne):
            return Obstacle(len(ETAPES), f"main.py, ligne {numero} : écrivez la partie.")
    return None


@contextmanager
def _a_l_essai(dossier: Path) -> Iterator[None]:
    """Sans affichage, sans attente, et sans boucle infinie."""
    lignes = count()

    def compter(cadre: FrameType, *_: object) -> Any:
        if next(lignes) > _LIGNES_MAX and _est_de_l_eleve(cadre.f_code.co_filename, dossier):
            raise _SansFin
        return compter

    ancien = sys.gettrace()
    sans_attente = patch("time.sleep", lambda duree: None)
    sans_clavier = patch("builtins.input", lambda invite="": "")
    with redirect_stdout(io.TextIOWrapper(io.BytesIO(), "utf-8")), sans_attente, sans_clavier:
        sys.settrace(compter)
        try:
            yield
        finally:
            sys.settrace(ancien)


def _est_de_l_eleve(fichier: str, dossier: Path) -> bool:
    return Path(fichier).parent == dossier and Path(fichier).name != "verifier.py"


def _expliquer(erreur: BaseException, dossier: Path) -> str:
    if isinstance(erreur, essais.Ecart):
        return str(erreur)
    appels = traceback.extract_tb(erreur.__traceback__)
    lieux = [(a.filename, a.lineno, a.line) for a in appels if _est_de_l_eleve(a.filename, dossier)]
    if isinstance(erreur, SyntaxError):
        lieux.append((erreur.filename or "jeu.py", erreur.lineno, erreur.text))
    fichier, numero, code = lieux[-1] if lieux else ("jeu.py", None, None)
    lieu = Path(fichier).name + (f", ligne {numero}" if numero else "")
    if isinstance(erreur, NotImplementedError):
        consigne = str(erreur).rpartition(" : ")[2] or "écrivez ce qui manque"
        return f"{lieu} : {consigne}, à la place de la ligne « raise »."
    if isinstance(erreur, _SansFin):
        cause = "cette boucle ne s'arrête pas. Sa condition finit-elle par devenir fausse ?"
    elif isinstance(erreur, SystemExit):
        cause = "le programme quitte. Terminez plutôt la fonction par return."
    else:
        cause = f"Python s'arrête sur {type(erreur).__name__} ({getattr(erreur, 'msg', erreur)})."
    return f"{lieu} : {cause}" + (f"\n    {code.strip()}" if code else "")
