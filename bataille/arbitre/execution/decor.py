"""Ce que voit le programme de l'élève : ses modules, un écran, un clavier, et aucune attente."""

from __future__ import annotations

import builtins
import io
import os
import random
import re
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType
from typing import Any, Callable

from .programme import Programme

_FENETRES = re.compile(
    r"[tT]kinter|customtkinter|turtle|pygame|pyxel|pyglet|Py(Qt|Side)\d|kivy|wx|arcade|curses"
)
_EFFACER = re.compile(r"\W*(?:(?:cls|clear|pause|color|title|mode|chcp)\b|$)")


class _Incolore(str):
    """Tout ce qu'offre une bibliothèque de couleurs, sans les couleurs."""

    def __getattr__(self, nom: str) -> _Incolore:
        return self

    def __call__(self, texte: object = "", *_suite: object, **_options: object) -> str:
        return str(texte)


class Modules:
    """Charge les modules de l'élève avec leurs sondes, et remplace ceux qui ne font que décorer."""

    def __init__(self, programme: Programme, charger: Callable[[str, ModuleType], None]) -> None:
        self._programme, self._charger = programme, charger
        self._fichiers: dict[str, str | None] = {}
        self.fenetre = ""  # la bibliothèque graphique que le programme importe

    def fichier(self, nom: str) -> str | None:
        """Un simple dossier ne masque pas un module de Python."""
        if nom not in self._fichiers:
            tete = nom.partition(".")[0]
            fichier = (
                self._programme.module(nom)
                if tete == nom or self.fichier(tete) is not None
                else None
            )
            dossier = fichier is not None and fichier not in self._programme.sources
            masque = tete == nom != "bataille" and dossier and PathFinder.find_spec(nom)
            self._fichiers[nom] = None if masque or nom in sys.builtin_module_names else fichier
        return self._fichiers[nom]

    def find_spec(self, nom: str, _chemin: object = None, _cible: object = None) -> Any:
        fichier, tete = self.fichier(nom), nom.partition(".")[0]
        if fichier is not None:
            paquet = fichier not in self._programme.sources or fichier.endswith("__init__.py")
            return ModuleSpec(nom, self, origin=fichier, is_package=paquet)  # type: ignore[arg-type]
        if _FENETRES.fullmatch(tete) or tete in ("termcolor", "colorama", "IPython"):
            return ModuleSpec(nom, self, is_package=True)  # type: ignore[arg-type]
        return None

    def create_module(self, _spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        fichier, tete = self.fichier(module.__name__), module.__name__.partition(".")[0]
        if fichier in self._programme.sources:
            self._charger(str(fichier), module)
        elif fichier is None and _FENETRES.fullmatch(tete):
            self.fenetre = tete  # le module reste vide : seul un programme qui s'en sert s'arrête
        elif fichier is None:
            noms = ["colored", "cprint", "init", "Fore", "Back", "Style", "clear_output"]
            vars(module).update(
                __all__=noms,
                __getattr__=lambda _nom: _Incolore(),
                __file__=None,
                cprint=lambda texte, *_couleurs, **_options: print(texte),
            )

    @contextmanager
    def installes(self) -> Iterator[None]:
        """Le « bataille.py » d'un élève doit masquer notre paquet, le temps d'une exécution."""

        def retirer() -> dict[str, ModuleType]:
            noms = [nom for nom in sys.modules if self.find_spec(nom.partition(".")[0])]
            return {nom: sys.modules.pop(nom) for nom in {*noms, "__main__"} & {*sys.modules}}

        masques = retirer()
        sys.meta_path.insert(0, self)
        try:
            yield
        finally:
            sys.meta_path.remove(self)
            retirer()
            sys.modules.update(masques)


class Console(io.TextIOBase):
    """L'écran et le clavier."""

    encoding = "utf-8"

    def __init__(self, ecrire: Callable[[str], object], lire: Callable[[object], str]) -> None:
        self._ecrire, self._lire = ecrire, lire

    def write(self, texte: str) -> int:
        self._ecrire(texte)
        return len(texte)

    def readline(self, _taille: int = -1) -> str:  # type: ignore[override]
        return self._lire("") + "\n"

    def reconfigure(self, **_options: object) -> None:
        """Tout caractère s'affiche déjà."""


@contextmanager
def planter_le_decor(
    graine: int, principal: str, console: Console, fonctions: Mapping[str, object]
) -> Iterator[None]:
    """`fonctions` s'ajoutent à celles de Python, ou les remplacent."""
    semer = random.Random.seed

    def sauf_effacer(lancer: Callable[..., object], rendu: object) -> Callable[..., object]:
        def remplacante(commande: object, *suite: object, **options: object) -> object:
            return rendu if _EFFACER.match(str(commande)) else lancer(commande, *suite, **options)

        return remplacante

    remplacements: dict[object, Mapping[str, object]] = {
        builtins: {**fonctions, "exit": sys.exit, "quit": sys.exit, "display": print},
        sys: {"stdin": console, "stdout": console, "stderr": console, "argv": [principal]},
        time: {"sleep": lambda _secondes: None},
        os: {
            "system": sauf_effacer(os.system, 0),
            "_exit": sys.exit,
            "get_terminal_size": lambda *_flux: os.terminal_size((80, 24)),
        },
        subprocess: {
            "call": sauf_effacer(subprocess.call, 0),
            "run": sauf_effacer(subprocess.run, subprocess.CompletedProcess("", 0)),
        },
        random: {"seed": lambda *_graine: None, "SystemRandom": random.Random},
        random.Random: {"seed": lambda hasard, *_graine: semer(hasard, graine)},
    }
    with ExitStack() as pile:
        pile.callback(random.setstate, random.getstate())
        pile.callback(sys.setrecursionlimit, sys.getrecursionlimit())
        random.seed(graine)
        for objet, attributs in remplacements.items():
            for nom, valeur in attributs.items():
                if hasattr(objet, nom):
                    pile.callback(setattr, objet, nom, getattr(objet, nom))
                else:
                    pile.callback(delattr, objet, nom)
                setattr(objet, nom, valeur)
        yield
