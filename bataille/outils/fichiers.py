"""Écrire sans rien perdre, lire un fichier du paquet, et dire pourquoi un accès échoue."""

from __future__ import annotations

import errno
import os
from contextlib import suppress

from ..coeur.erreurs import ErreurBataille

_CAUSES = {
    errno.ENOENT: "ce fichier ou ce dossier n'existe pas",
    errno.EACCES: "accès refusé (droits insuffisants, ou fichier ouvert ailleurs)",
    errno.EPERM: "opération interdite",
    errno.EISDIR: "c'est un dossier",
    errno.ENOTDIR: "un élément du chemin n'est pas un dossier",
    errno.EEXIST: "ce fichier existe déjà",
    errno.ENOSPC: "le disque est plein",
    errno.EROFS: "le disque est en lecture seule",
    errno.ENAMETOOLONG: "le nom est trop long",
}


def expliquer(erreur: OSError) -> str:
    code = erreur.errno or 0
    return _CAUSES.get(code, f"erreur du système ({errno.errorcode.get(code, erreur)})")


def ressource(chemin: str) -> bytes:
    """Un fichier livré avec le paquet, même quand celui-ci est dans une archive."""
    import pkgutil  # une partie ordinaire démarre plus vite sans lui

    contenu = pkgutil.get_data("bataille", chemin)
    assert contenu is not None
    return contenu


def verifier_destination(chemin: str) -> None:
    """Refuse avant un long calcul un fichier qu'on ne pourrait pas écrire après."""
    dossier = os.path.dirname(os.path.abspath(chemin))
    if os.path.isdir(chemin or "."):
        raise _refus(chemin, _CAUSES[errno.EISDIR])
    if not os.path.isdir(dossier):
        raise _refus(chemin, "son dossier n'existe pas")
    if not os.access(chemin if os.path.exists(chemin) else dossier, os.W_OK):
        raise _refus(chemin, _CAUSES[errno.EACCES])


def ecrire_fichier(chemin: str, contenu: bytes) -> None:
    """Écrit tout ou rien : en cas d'échec, l'ancien fichier reste intact."""
    verifier_destination(chemin)
    cible = os.path.realpath(chemin)
    brouillon = f"{cible}.{os.getpid()}.tmp"
    try:
        if os.path.exists(chemin) and not os.path.isfile(chemin):  # un tube, /dev/stdout...
            with open(chemin, "wb") as flux:
                flux.write(contenu)
            return
        with open(brouillon, "wb") as flux:
            flux.write(contenu)
            flux.flush()
            os.fsync(flux.fileno())
        os.replace(brouillon, cible)
    except OSError as erreur:
        raise _refus(chemin, expliquer(erreur)) from None
    finally:
        with suppress(OSError):
            os.remove(brouillon)


def _refus(chemin: str, cause: str) -> ErreurBataille:
    return ErreurBataille(f"impossible d'écrire « {chemin} » : {cause}")
