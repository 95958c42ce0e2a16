"""Écrire tout ou rien : un brouillon ne prend la place de sa cible qu'une fois complet."""

from __future__ import annotations

import os
import stat
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import Callable, TypeVar

_PATIENCE = (0.05, 0.1, 0.2, 0.4, 0.8, 1.5, 2)  # secondes entre deux essais

T = TypeVar("T")


@contextmanager
def rediger(cible: str, morceaux: Iterable[bytes]) -> Iterator[str]:
    """Donne le chemin du brouillon, voisin de la cible. S'il n'est pas installé, il est effacé."""
    brouillon = os.path.join(os.path.dirname(cible), f".bataille-{os.urandom(6).hex()}.tmp")
    open(brouillon, "xb").close()
    try:
        with open(brouillon, "wb") as flux:
            with suppress(OSError):  # il n'y a pas d'ancien fichier, ou ce disque ignore les droits
                os.chmod(brouillon, stat.S_IMODE(os.stat(cible).st_mode))
            flux.writelines(morceaux)
            flux.flush()
            os.fsync(flux.fileno())
        yield brouillon
    finally:
        with suppress(OSError):
            insister(lambda: os.remove(brouillon))


def installer(brouillon: str, cible: str) -> None:
    insister(lambda: os.replace(brouillon, cible))


def installer_en_gardant(brouillon: str, cible: str, prevenir: Callable[[str], object]) -> None:
    """La cible, qui ne doit pas être vide, change d'abord de nom : `prevenir` reçoit le nouveau.

    Après un échec ou un Ctrl-C, elle reprend sa place.
    """
    voisin = _reserver_un_voisin(cible)
    try:
        insister(lambda: os.replace(cible, voisin))
        installer(brouillon, cible)
    finally:
        # Ctrl-C peut tomber entre deux lignes : seul le disque dit où l'on en est.
        with suppress(OSError):
            if os.path.getsize(voisin) == 0:
                insister(lambda: os.remove(voisin))
            elif not os.path.lexists(cible):
                insister(lambda: os.replace(voisin, cible))
        if os.path.exists(voisin) and os.path.getsize(voisin) > 0:
            prevenir(voisin)


def _reserver_un_voisin(cible: str) -> str:
    """Rend le premier nom libre, « r (ancien).pdf » ou « r (ancien 2).pdf », où il crée un vide."""
    debut, extension = os.path.splitext(cible)
    voisin, rang = f"{debut} (ancien){extension}", 1
    while True:
        if not os.path.lexists(voisin):
            with suppress(FileExistsError):  # un autre programme vient de le prendre
                open(voisin, "xb").close()
                return voisin
        rang += 1
        voisin = f"{debut} (ancien {rang}){extension}"


def insister(action: Callable[[], T], patient: bool = True) -> T:
    """Sous Windows, l'antivirus retient un instant tout fichier qui vient de changer."""
    for pause in _PATIENCE if patient else ():
        with suppress(PermissionError):
            return action()
        time.sleep(pause)
    return action()
