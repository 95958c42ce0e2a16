"""Les garde-fous : contre les accidents, pas contre la malveillance, qui sait les contourner."""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from typing import Any

MEMOIRE_MAX, FICHIER_MAX = 2**30, 2**26

_ECRITURE = os.O_WRONLY | os.O_RDWR | os.O_APPEND | os.O_CREAT | os.O_TRUNC
# Par événement d'audit, le nombre de ses premiers arguments qui sont des chemins modifiés.
_MODIFIENT = {
    **dict.fromkeys(["os.remove", "os.rmdir", "os.mkdir", "os.truncate", "os.chmod"], 1),
    **dict.fromkeys(["os.chown", "os.utime", "shutil.rmtree", "sqlite3.connect"], 1),
    **dict.fromkeys(["os.rename", "os.link", "os.symlink", "shutil.move"], 2),
}
_RESEAU = re.compile(r"socket\.(?!gethostname|__new__)|webbrowser\.")
_PROCESSUS = re.compile(
    r"subprocess\.|_winapi\.CreateProcess|_posixsubprocess\."
    r"|os\.(?:system|exec|fork|spawn|posix_spawn|startfile|kill)"
)
_permis: list[str] = []  # le dossier de la copie, tant que le programme de l'élève tourne


class Refus(PermissionError):
    pass


@contextmanager
def gardes_en_place() -> Iterator[None]:
    """Le programme ne peut écrire que sous le dossier courant."""
    _installer()
    _permis.append(os.path.join(os.path.realpath("."), ""))
    dossier = os.getcwd()
    try:
        yield
    finally:
        _permis.clear()
        os.chdir(dossier)


@lru_cache(maxsize=None)
def _installer() -> None:
    sys.addaudithook(_surveiller)  # une seule fois : Python ne permet pas de le retirer


def _surveiller(evenement: str, arguments: tuple[Any, ...]) -> None:
    if not _permis or evenement in ("builtins.id", "sys._getframe", "object.__getattr__"):
        return
    if _RESEAU.match(evenement):
        raise Refus("il se sert du réseau, ce que l'arbitre refuse")
    if _PROCESSUS.match(evenement):
        raise Refus("il lance un autre programme, ce que l'arbitre refuse")
    ecrit = evenement == "open" and arguments[2] & _ECRITURE
    for chemin in arguments[: 1 if ecrit else _MODIFIENT.get(evenement, 0)]:
        if not isinstance(chemin, int) and chemin != os.devnull:
            reel = os.path.realpath(os.fsdecode(chemin))
            if not reel.startswith(_permis[0]):
                raise Refus(f"il écrit hors de son dossier ({reel}), ce que l'arbitre refuse")


def borner_le_processus() -> None:
    if sys.platform == "win32":
        import ctypes
        import struct

        # JOBOBJECT_EXTENDED_LIMIT_INFORMATION, où seul ProcessMemoryLimit (0x100) est rempli.
        limites = struct.pack("qqINNINII6QNNNN", 0, 0, 0x100, *[0] * 12, MEMOIRE_MAX, 0, 0, 0)
        noyau = ctypes.windll.kernel32
        groupe = ctypes.c_void_p(noyau.CreateJobObjectW(None, None))
        noyau.SetInformationJobObject(groupe, 9, limites, len(limites))
        noyau.AssignProcessToJobObject(groupe, ctypes.c_void_p(-1))  # -1 : ce processus
    else:
        import resource

        for quoi, limite in (
            (resource.RLIMIT_DATA, MEMOIRE_MAX),
            (resource.RLIMIT_FSIZE, FICHIER_MAX),
        ):
            with suppress(ValueError, OSError):  # déjà plus basse, ou refusée par macOS
                resource.setrlimit(quoi, (limite, limite))
