"""Exécuter le programme de l'élève, et transmettre à la page ce qu'il affiche.

Un worker ne peut pas attendre le clavier. À chaque question, la page l'arrête, puis relance le
programme avec le même hasard et une réponse de plus : seule la suite de l'affichage est transmise.
"""

from __future__ import annotations

import builtins
import io
import linecache
import os
import random
import re
import sys
import time
import traceback
from collections.abc import Mapping, Sequence
from contextlib import redirect_stderr, redirect_stdout
from types import ModuleType
from typing import Any, Callable

from ...devoir.transport import deballer
from ...verification.execution.compilation import executer_dans
from ...verification.execution.gardes import Empechement
from ...verification.execution.modules import Modules
from ...verification.source.carnets import cellules
from ...verification.source.lieux import Lieu, citer
from ...verification.source.programme import Programme, trouver
from . import projet
from .boucles import Boucles

_SEQUENCE = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")  # couleurs et effacements d'un terminal
_TROP_LONG = "\nLe programme affiche trop de texte : il est arrêté. Une boucle sans fin ?"
# Chaque écriture part aussitôt, car une boucle muette peut la suivre ; passé ce nombre, par lots.
_ENVOIS_IMMEDIATS, _LOT = 30_000, 1000

# Reçoit un texte et un état : "" tant que le programme tourne, puis "question" ou "fin".
# Avec l'état "boucle", le texte n'est pas affiché : la page le garde pour le cas où elle l'arrête.
Transmettre = Callable[[str, str], object]


class _Terminal(io.TextIOBase):
    encoding = "utf-8"

    def __init__(
        self,
        transmettre: Transmettre,
        reponses: Sequence[str],
        ensuite: str | None,
        sources: Mapping[str, str],
    ) -> None:
        self._transmettre, self._reponses, self._ensuite = transmettre, list(reponses), ensuite
        self._taille, self._arrete = 0, False
        self._envois = 0
        self._lot: list[str] = []
        self._sources = sources
        self.boucles = Boucles(self._annoncer)

    def write(self, texte: str) -> int:
        self._taille += len(texte) + 5  # chaque écriture a son coût, même vide
        if self._taille > 2 * projet.TEXTE_MAX:
            self._arreter(_TROP_LONG + self.nommer(self.boucles.qui_dure()), "fin")
        if not (self._reponses or self._arrete):
            self._lot.append(texte)
            if self._envois < _ENVOIS_IMMEDIATS or len(self._lot) == _LOT:
                self.envoyer()
        return len(texte)

    def envoyer(self, fin: str = "", etat: str = "") -> None:
        self._transmettre(_SEQUENCE.sub("", "".join(self._lot)) + fin, etat)
        self._envois, self._lot = self._envois + 1, []

    def readline(self, _taille: int = -1) -> str:  # type: ignore[override]
        if self._reponses:
            return f"{self._reponses.pop(0)}\n"
        if self._ensuite is None:
            self.boucles.annoncer()
            self._arreter("", "question")
        self.write(f"{self._ensuite}\n")
        return f"{self._ensuite}\n"

    def demander(self, question: object = "") -> str:
        self.write(str(question))
        return self.readline()[:-1]

    def nommer(self, boucle: Lieu | None) -> str:
        """La phrase qui cite cette boucle. Elle ne l'accuse pas : une longue partie peut finir."""
        return citer(self._sources, boucle, "\nIl tournait dans la boucle de ") if boucle else ""

    def _annoncer(self, boucle: Lieu | None) -> None:
        if self._lot:  # si elle est muette, ce qui la précède resterait en attente
            self.envoyer()
        self._transmettre(self.nommer(boucle), "boucle")

    def _arreter(self, texte: str, etat: str) -> None:
        if not self._arrete:  # un « except: » peut retenir le programme : la page est prévenue
            self._arrete = True
            self.envoyer(texte, etat)
        raise SystemExit


def executer(
    transmettre: Transmettre,
    fichiers: Sequence[projet.Fichier],
    ouvert: str,
    graine: int,
    reponses: Sequence[str],
    ensuite: str | None,
    reglages: str = "",
) -> None:
    """`ensuite` répond à toutes les questions qui suivent. L'interpréteur ne doit plus servir."""
    dossier = projet.ecrire(fichiers).resolve()
    # Le fichier ouvert passe devant, s'il est un programme et qu'aucun autre ne l'importe.
    possibles = trouver(dossier, deballer(reglages))
    programme = min(possibles, key=lambda possible: possible.principal != ouvert)
    terminal: Any = _Terminal(transmettre, reponses, ensuite, programme.sources)
    terminal.boucles.installer({str(dossier / nom): nom for nom in programme.sources})
    semer = random.seed
    semer(graine)
    vars(random)["seed"] = lambda a=None, version=2: semer(graine if a is None else a, version)
    vars(time)["sleep"] = lambda _secondes: None
    vars(builtins)["input"] = terminal.demander
    vars(sys.modules["bataille"])["verifier_le_carnet"] = _renvoyer_au_bouton
    sys.stdin, sys.argv = terminal, [programme.principal]
    os.chdir((dossier / programme.principal).parent)
    with redirect_stdout(terminal), redirect_stderr(terminal):
        try:
            print(f"$ python {programme.principal}")
            with Modules(programme, dossier).installes():
                _lancer(programme, str(dossier / programme.principal), terminal.boucles)
        except SystemExit as sortie:
            if isinstance(sortie.code, str):
                terminal.envoyer(f"{sortie.code}\n")
        except Empechement as raison:
            terminal.envoyer(f"Le programme ne peut pas tourner ici : {raison}\n")
        except BaseException as erreur:
            terminal.envoyer(_trace(erreur, f"{dossier}{os.sep}"))
            if isinstance(erreur, MemoryError):  # une boucle sans fin qui remplit une liste
                terminal.envoyer(terminal.nommer(terminal.boucles.annoncee))
    terminal.envoyer()


def _renvoyer_au_bouton(**_options: object) -> None:
    print("Dans cette page, c'est le bouton Vérifier qui dit où en est chaque étape.")


def _lancer(programme: Programme, chemin: str, boucles: Boucles) -> None:
    texte = programme.sources[programme.principal]
    linecache.cache[chemin] = (len(texte), None, texte.splitlines(True), chemin)  # pour un carnet
    module = sys.modules["__main__"] = ModuleType("__main__")
    module.__file__ = chemin
    for cellule in cellules(texte):
        executer_dans(module, boucles.compiler(cellule, chemin))


def _trace(erreur: BaseException, dossier: str) -> str:
    """Ce que Python afficherait, réduit aux lignes de l'élève."""
    trace = traceback.TracebackException.from_exception(erreur)
    trace.stack[:] = [appel for appel in trace.stack if appel.filename.startswith(dossier)]
    return "".join(trace.format()).replace(dossier, "")
