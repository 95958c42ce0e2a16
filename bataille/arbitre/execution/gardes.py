"""Les garde-fous : contre les accidents, pas contre la malveillance, qui sait les contourner."""

from __future__ import annotations

import os
import sys
from contextlib import suppress
from functools import lru_cache
from typing import Any, Callable
from urllib.parse import unquote, urlsplit

MEMOIRE_MAX, FICHIER_MAX = 2**30, 2**26

_ECRITURE = os.O_WRONLY | os.O_RDWR | os.O_APPEND | os.O_CREAT | os.O_TRUNC
# Par événement d'audit, le nombre de ses premiers arguments qui sont des chemins modifiés.
_MODIFIENT = {
    **dict.fromkeys(["open", "os.remove", "os.rmdir", "os.mkdir", "os.truncate", "os.chmod"], 1),
    **dict.fromkeys(["os.chown", "os.utime", "shutil.rmtree", "sqlite3.connect"], 1),
    **dict.fromkeys(["os.rename", "os.link", "os.symlink", "shutil.move"], 2),
}
_RESEAU = ("socket.", "webbrowser.")
_PROCESSUS = (
    *("subprocess.", "_winapi.CreateProcess", "_posixsubprocess.", "os.system", "os.exec"),
    *("os.fork", "os.spawn", "os.posix_spawn", "os.startfile", "os.kill"),
)
# Les premiers reviennent à chaque ligne observée : ils passent avant tout autre test.
_ANODINS = {
    *("object.__getattr__", "builtins.id", "sys._getframe"),
    *("socket.gethostname", "socket.__new__"),
}
_ATTACH = 24  # sqlite3.SQLITE_ATTACH
_permis: list[str] = []


class Empechement(Exception):
    """Ce qui arrête le programme tient à l'arbitre ou à cette machine, et non à l'élève."""


class Refus(Empechement, PermissionError):
    pass


def poser_les_gardes(dossier: str) -> None:
    """Jusqu'à `lever_les_gardes`, ce processus ne peut plus écrire que sous ce dossier."""
    _installer()
    _permis[:] = [os.path.join(os.path.realpath(dossier), "")]


def garder_sqlite(connecter: Callable[..., Any]) -> Callable[..., Any]:
    """Ce `connect`, dont les bases refusent ATTACH : il crée un fichier sans passer par Python."""

    def autoriser(action: int, fichier: str | None, *_suite: object) -> int:
        return int(action == _ATTACH and fichier not in ("", ":memory:"))

    def connect(*arguments: Any, **options: Any) -> Any:
        base = connecter(*arguments, **options)
        base.set_authorizer(autoriser)
        return base

    return connect


def lever_les_gardes() -> None:
    _permis.clear()


@lru_cache(maxsize=None)
def _installer() -> None:
    sys.addaudithook(_surveiller)  # une seule fois : Python ne permet pas de le retirer


def _surveiller(evenement: str, arguments: tuple[Any, ...]) -> None:
    if evenement in _ANODINS or not _permis:
        return
    if evenement.startswith(_RESEAU):
        raise Refus("il se sert du réseau, ce que l'arbitre refuse")
    if evenement.startswith(_PROCESSUS):
        raise Refus("il lance un autre programme, ce que l'arbitre refuse")
    if evenement == "open" and not arguments[2] & _ECRITURE:
        return
    for chemin in arguments[: _MODIFIENT.get(evenement, 0)]:
        if isinstance(chemin, int) or chemin == os.devnull:
            continue
        nom = os.fsdecode(chemin)
        if evenement == "sqlite3.connect" and nom.startswith("file:"):
            nom = unquote(urlsplit(nom).path)
        if not os.path.join(os.path.realpath(nom), "").startswith(_permis[0]):
            fichier = os.path.basename(nom)
            raise Refus(f"il écrit « {fichier} » hors de son dossier, ce que l'arbitre refuse")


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
