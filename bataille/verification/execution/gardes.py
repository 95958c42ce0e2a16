"""Les garde-fous : contre les accidents, pas contre la malveillance, qui sait les contourner."""

from __future__ import annotations

import os
import site
import sys
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any, Callable
from urllib.parse import unquote, urlsplit

# En octets. Un programme qui s'emballe ne doit remplir ni la mémoire de la machine, ni son disque.
MEMOIRE_MAX = 2**30
FICHIER_MAX = 2**26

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
_LISTENT = ("os.listdir", "os.scandir")
_permis: list[str] = []
_lisibles: list[str] = []
_modules: list[str] = []  # les autres dossiers de sys.path : on n'y lit que des modules


class Empechement(Exception):
    """Ce qui arrête le programme tient au vérificateur ou à cette machine, et non à l'élève."""


class Refus(Empechement, PermissionError):
    pass


class Introuvable(Empechement, FileNotFoundError):
    """Pour le programme, ce qu'il ne peut pas lire n'existe pas : comme dans le bac à sable."""


def poser_les_gardes(dossier: str) -> None:
    """Jusqu'à `lever_les_gardes`, ce processus n'écrit que sous ce dossier, et n'en lit guère plus.

    Le dossier doit être seul dans son parent, d'où un programme peut s'importer.
    """
    _installer()
    paquet = Path(__file__).resolve().parents[2]
    projet = paquet.parent  # il peut contenir le corrigé, des rendus, des notes
    installes = [sys.base_prefix, *site.getsitepackages(), site.getusersitepackages()]
    lisibles = [os.path.dirname(dossier), str(projet if projet.is_file() else paquet), *installes]
    _lisibles[:] = [_prefixe(chemin) for chemin in lisibles if chemin]
    _modules[:] = {_prefixe(chemin) for chemin in sys.path if chemin} - {_prefixe(projet)}
    _permis[:] = [_prefixe(dossier)]


def _prefixe(chemin: str | Path) -> str:
    """Le vrai chemin, fini par une barre : celui d'un fichier commence par celui de son dossier."""
    return os.path.join(os.path.normcase(os.path.realpath(chemin)), "")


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
        raise Refus("il se sert du réseau, ce que le vérificateur refuse")
    if evenement.startswith(_PROCESSUS):
        raise Refus("il lance un autre programme, ce que le vérificateur refuse")
    if evenement in _LISTENT or (evenement == "open" and not arguments[2] & _ECRITURE):
        _surveiller_la_lecture(arguments[0] or ".", est_un_dossier=evenement != "open")
    else:
        for chemin in arguments[: _MODIFIENT.get(evenement, 0)]:
            _surveiller_l_ecriture(chemin, est_une_base=evenement == "sqlite3.connect")


def _surveiller_l_ecriture(chemin: Any, est_une_base: bool) -> None:
    if isinstance(chemin, int) or chemin == os.devnull:
        return
    nom = os.fsdecode(chemin)
    if est_une_base and nom.startswith("file:"):
        nom = unquote(urlsplit(nom).path)
    if not _prefixe(nom).startswith(_permis[0]):
        fichier = os.path.basename(nom)
        raise Refus(f"il écrit « {fichier} » hors de son dossier, ce que le vérificateur refuse")


def _surveiller_la_lecture(chemin: Any, est_un_dossier: bool) -> None:
    if isinstance(chemin, int) or chemin == os.devnull:
        return
    nom = os.fsdecode(chemin)
    dossiers = _lisibles
    if est_un_dossier or nom.endswith((".py", ".pyc")):
        dossiers = [*_lisibles, *_modules]
    if not _prefixe(nom).startswith(tuple(dossiers)):
        fichier = os.path.basename(nom)
        raise Introuvable(
            f"il lit « {fichier} » hors de son dossier, ce que le vérificateur refuse"
        )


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
