"""Réserver un fichier de reprise à un seul calcul. Le système lève le verrou si celui-ci meurt."""

from __future__ import annotations

import errno
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import BinaryIO

from ..coeur.erreurs import ErreurBataille
from ..outils.fichiers import expliquer


@contextmanager
def reserver(chemin: str) -> Iterator[None]:
    """Le verrou porte sur un fichier voisin, car chaque sauvegarde remplace celui de reprise."""
    dossier, nom = os.path.split(os.path.realpath(chemin))
    voisin = os.path.join(dossier, f".{nom}.verrou")
    with _ouvrir(voisin, chemin) as verrou:
        if not _verrouiller(verrou, voisin):
            raise ErreurBataille(
                f"« {chemin} » sert déjà à un calcul en cours : attendez sa fin, "
                "ou choisissez un autre fichier de reprise"
            )
        try:
            yield
        finally:
            if sys.platform == "win32":  # il n'efface qu'un fichier que personne n'a ouvert
                verrou.close()
            with suppress(OSError):
                if os.path.getsize(voisin) == 0:  # sinon, il n'est pas de nous
                    os.remove(voisin)


def _ouvrir(voisin: str, chemin: str) -> BinaryIO:
    try:
        return open(voisin, "ab")
    except OSError as erreur:
        raise ErreurBataille(f"impossible de réserver « {chemin} » : {expliquer(erreur)}") from None


def _verrouiller(verrou: BinaryIO, voisin: str) -> bool:
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(verrou.fileno(), msvcrt.LK_NBLCK, 1)
        elif sys.platform != "emscripten":  # dans un navigateur, il n'y a qu'un processus
            import fcntl

            fcntl.flock(verrou, fcntl.LOCK_EX | fcntl.LOCK_NB)
            # Un calcul qui finissait a pu l'effacer, et un troisième en créer un autre.
            return os.path.samestat(os.fstat(verrou.fileno()), os.stat(voisin))
    except OSError as erreur:  # les autres erreurs viennent d'un disque qui ignore les verrous
        return erreur.errno not in (errno.EACCES, errno.EAGAIN, errno.ENOENT)
    return True
