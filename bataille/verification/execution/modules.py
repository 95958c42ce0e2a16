"""Les importations de l'élève : celles de Python, sauf pour un module qui manque ici."""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from importlib.machinery import ModuleSpec
from pathlib import Path, PurePosixPath
from types import ModuleType
from typing import Any

from ..source.programme import Programme
from .gardes import Empechement
from .incidents import noter_un_incident

_FENETRES = re.compile(
    r"[tT]kinter|customtkinter|turtle|pygame|pyxel|pyglet|Py(Qt|Side)\d|kivy|wx|arcade|curses"
)
# Sans eux, le jeu reste le même : ils colorent, font du bruit ou règlent un carnet.
_ORNEMENTS = re.compile(r"termcolor|colorama|winsound|playsound|IPython|basthon|capytale")
_DE_WINDOWS = ("msvcrt", "winreg", "msilib")
USUELS = ("random", "time", "math", "collections", "itertools", "copy")
_DEJA_CHARGES = ("os", "io", "abc", "stat", "site", "codecs", "encodings")  # par tout Python
_RESSEMBLANCE_MIN = 0.8  # pour difflib : une lettre fausse sur cinq


class _Ornement(str):
    def __getattr__(self, nom: str) -> _Ornement:
        return self

    def __call__(self, texte: object = "", *_suite: object, **_options: object) -> str:
        return str(texte)


class _Absent:
    """Un nom tiré d'un module absent : l'importer ne fait rien, s'en servir arrête tout."""

    def __init__(self, raison: str) -> None:
        self._raison = raison

    def __call__(self, *_arguments: object, **_options: object) -> Any:
        raise Empechement(self._raison)

    __getattr__ = __getitem__ = __iter__ = __mro_entries__ = __call__


def module_voisin(nom: str, programme: Programme) -> str | None:
    """Le module que l'élève voulait sans doute écrire à la place de ce nom."""
    connus = {n.lower(): n for n in (*USUELS, *(PurePosixPath(f).stem for f in programme.sources))}
    proches = get_close_matches(nom.lower(), connus, n=1, cutoff=_RESSEMBLANCE_MIN)
    return next((connus[proche] for proche in proches if connus[proche] != nom), None)


def _expliquer_l_absence(module: str) -> str:
    if _FENETRES.fullmatch(module):
        return (
            f"c'est un programme graphique ({module}), et le vérificateur n'ouvre pas de fenêtre. "
            "Donnez-lui un fichier qui joue une partie dans la console"
        )
    if module in _DE_WINDOWS:
        return f"le module « {module} » n'existe que sous Windows"
    absence = f"le module « {module} » est introuvable ici"
    conseil = "Ajoutez son fichier au dossier du programme"
    if sys.platform == "emscripten":
        return (
            f"{absence}, où il n'y a que ceux de Python. {conseil} ; si c'est une bibliothèque "
            "à installer, employez la commande « verifier »"
        )
    return f"{absence}. {conseil}, ou installez-le"


class Modules:
    def __init__(self, programme: Programme, racine: Path) -> None:
        self._programme, self._racine = programme, racine
        self._dossier = (racine / programme.principal).parent
        self._absents: set[str] = set()
        self.manque = ""  # ce qu'il faut dire du dernier module importé à vide

    def suppleer(self, nom: str) -> bool:
        """Vrai si ce module introuvable sera fourni vide ; un nom mal écrit reste une erreur."""
        connu = self._programme.module(nom) or module_voisin(nom, self._programme)
        if connu or nom in self._absents or not nom.isidentifier():
            return False
        self._absents.add(nom)
        if sys.platform != "emscripten" and not (nom in _DE_WINDOWS or _ORNEMENTS.fullmatch(nom)):
            noter_un_incident()  # on peut encore l'installer
        return True

    def find_spec(self, nom: str, _chemin: object = None, _cible: object = None) -> Any:
        tete = nom.partition(".")[0]
        if tete in self._absents or (
            _FENETRES.fullmatch(tete) and not self._programme.module(tete)
        ):
            return ModuleSpec(nom, self, is_package=True)  # type: ignore[arg-type]
        return None

    def create_module(self, _spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        tete = module.__name__.partition(".")[0]
        vars(module).update(__all__=[], __file__=None)
        if _ORNEMENTS.fullmatch(tete):
            vars(module).update(
                __all__=["colored", "cprint", "init", "Fore", "Back", "Style", "clear_output"],
                __getattr__=lambda _nom: _Ornement(),
                cprint=lambda text, *_couleurs, **_options: print(text),
            )
            return
        self.manque = raison = _expliquer_l_absence(tete)
        vars(module)["__getattr__"] = lambda _nom: _Absent(raison)

    @contextmanager
    def installes(self) -> Iterator[None]:
        """Comme chez lui, le « random.py » ou le « bataille.py » de l'élève masque l'autre."""
        siens = {f.stem for f in self._dossier.glob("*.py")} | {"__main__"} | self._absents
        siens |= {f.parent.name for f in self._dossier.glob("*/__init__.py")}
        siens -= {*sys.builtin_module_names, *_DEJA_CHARGES}
        masques = {n: sys.modules.pop(n) for n in [*sys.modules] if n.partition(".")[0] in siens}
        avant, chemins, chercheurs = set(sys.modules), sys.path[:], sys.meta_path[:]
        sys.path[:] = [str(self._dossier), *chemins, str(self._racine), str(self._racine.parent)]
        sys.meta_path.insert(0, self)
        try:
            yield
        finally:
            sys.path[:], sys.meta_path[:] = chemins, chercheurs
            for nom in [nom for nom in set(sys.modules) - avant if self._est_a_recharger(nom)]:
                del sys.modules[nom]
            sys.modules.update(masques)

    def _est_a_recharger(self, nom: str) -> bool:
        """Faux pour une bibliothèque : certaines ne supportent pas d'être chargées deux fois."""
        specification = getattr(sys.modules[nom], "__spec__", None)
        origine = getattr(specification, "origin", None)
        if origine is None:
            return nom == "__main__" or specification is not None
        if origine.startswith(f"{self._racine}{os.sep}"):  # inutile d'interroger le disque
            return True
        return os.path.isabs(origine) and self._racine in Path(origine).resolve().parents
