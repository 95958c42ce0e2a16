"""Écrire sans rien perdre, lire un fichier du paquet, et dire pourquoi un accès échoue."""

from __future__ import annotations

import errno
import os
import re
import stat
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import Callable, NamedTuple, TypeVar

from ..coeur.erreurs import ErreurBataille

NUMERO_DE_COPIE = r" ?\(\d+\)"  # celui de « jeu (1).py », téléchargé deux fois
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
    errno.ELOOP: "ce lien tourne en rond",
}
_PATIENCE = (0.05, 0.1, 0.2, 0.4, 0.8, 1.5, 2)  # secondes entre deux essais

T = TypeVar("T")


class _Genre(NamedTuple):
    nom: str
    extensions: tuple[str, ...]
    debut: bytes  # une expression régulière


_GENRES = {
    "html": _Genre("une page HTML", (".html", ".htm"), rb"(?i)<!doctype html"),
    "pdf": _Genre("un PDF", (".pdf",), rb"%PDF-"),
    "png": _Genre("une image PNG", (".png",), rb"\x89PNG"),
    "svg": _Genre("une image SVG", (".svg",), rb"(<[?!][^>]*>\s*)*<svg"),
    "csv": _Genre("un tableau CSV", (".csv",), rb"(\w+[,;])*plis[,;]\w"),
    "zip": _Genre("une archive", (".zip", ".pyz"), rb"(?s)PK\x03\x04.{,26}__main__\.py"),
    "reprise": _Genre(
        "un fichier de reprise", (), rb'\{\s*"(format"\s*:\s*"bataille-reprise|controle)"'
    ),
}

# Les fichiers lus (chemins ou descripteurs), pour chaque bloc `proteger_les_entrees` en cours.
_entrees: dict[object, set[str | int]] = {}


def expliquer(erreur: OSError) -> str:
    code = erreur.errno or 0
    if code == errno.EINVAL and erreur.filename:  # sous Windows : ?, * ou <
        return "ce nom de fichier n'est pas permis"
    return _CAUSES.get(code, f"erreur du système ({errno.errorcode.get(code, erreur)})")


def ressource(chemin: str) -> bytes:
    """Un fichier livré avec le paquet, même quand celui-ci est dans une archive."""
    import pkgutil  # une partie ordinaire démarre plus vite sans lui

    contenu = pkgutil.get_data("bataille", chemin)
    assert contenu is not None
    return contenu


@contextmanager
def proteger_les_entrees() -> Iterator[None]:
    """Le temps d'une commande, aucun fichier lu ne peut être remplacé ; ensuite, on l'oublie."""
    bloc = object()
    _entrees[bloc] = set()
    try:
        yield
    finally:
        del _entrees[bloc]


def declarer_entree(fichier: str | os.PathLike[str] | int) -> None:
    """Le lecteur le fait de lui-même : ceci sert aux fichiers lus autrement, ou plus tard."""
    for lus in list(_entrees.values()):
        lus.add(fichier if isinstance(fichier, int) else os.path.realpath(fichier))


def verifier_destination(chemin: str, genre: str) -> None:
    """Refuse avant un long calcul un fichier qu'on ne pourrait pas écrire après."""
    with _expliquer_le_refus(chemin):
        if not _est_un_flux(chemin):
            _verifier_l_ancien(chemin, genre)
            with _brouillon(os.path.realpath(chemin)):
                pass  # sous Windows, seul un essai dit si un dossier accepte un fichier


def ecrire_fichier(chemin: str, contenu: bytes | Iterable[bytes], genre: str | None) -> None:
    """Écrit tout ou rien, et ne remplace qu'un fichier du même `genre` qui n'est pas une entrée.

    None est le genre d'un fichier dont l'utilisateur ne choisit pas le nom, comme le cache.
    """
    morceaux = [contenu] if isinstance(contenu, bytes) else contenu
    with _expliquer_le_refus(chemin):
        if _est_un_flux(chemin):
            with open(chemin, "wb") as flux:
                flux.writelines(morceaux)
        else:
            _verifier_l_ancien(chemin, genre)
            _remplacer(os.path.realpath(chemin), morceaux)


def creer_fichier(chemin: str, contenu: bytes) -> None:
    """Écrit tout ou rien, et ne remplace jamais rien."""
    with _expliquer_le_refus(chemin):
        open(chemin, "xb").close()  # « x » : le système lui-même refuse d'écraser
        try:
            _remplacer(os.path.abspath(chemin), [contenu])
        except BaseException:
            os.remove(chemin)
            raise


@contextmanager
def _expliquer_le_refus(chemin: str) -> Iterator[None]:
    if os.path.isdir(chemin or "."):
        raise _refus(chemin, _CAUSES[errno.EISDIR])
    if not os.path.isdir(os.path.dirname(chemin) or "."):
        raise _refus(chemin, "son dossier n'existe pas")
    try:
        yield
    except OSError as erreur:
        raise _refus(chemin, expliquer(erreur)) from None


def _refus(chemin: str, cause: str) -> ErreurBataille:
    return ErreurBataille(f"impossible d'écrire « {chemin} » : {cause}")


def _est_un_flux(chemin: str) -> bool:
    """Un tube, un terminal, /dev/null : rien ne s'y remplace."""
    return os.path.exists(chemin) and not os.path.isfile(chemin)


def _verifier_l_ancien(chemin: str, genre: str | None) -> None:
    cible = os.path.realpath(chemin)
    # Seul un fichier de reprise est fait pour être lu, puis réécrit.
    if genre != "reprise" and os.path.exists(cible) and _est_une_entree(cible):
        raise _refus(chemin, "la commande lit ce fichier ; choisissez un autre nom")
    try:
        with _insister(lambda: open(cible, "r+b"), os.name == "nt") as ancien:
            debut = ancien.read(1024)
    except FileNotFoundError:
        return
    if genre and debut and _reconnaitre(cible, debut) != genre:
        cause = f"ce fichier existe et n'est pas {_GENRES[genre].nom} ; il est laissé tel quel"
        raise _refus(chemin, cause)


def _est_une_entree(cible: str) -> bool:
    numerote = os.stat(cible).st_ino != 0  # sur certains disques en réseau, tous portent le 0
    for entree in set().union(*_entrees.values()):
        with suppress(OSError):
            if entree == cible or (numerote and os.path.samefile(entree, cible)):
                return True
    return False


def _reconnaitre(chemin: str, debut: bytes) -> str | None:
    """Le genre d'un fichier se lit à ses premiers octets et, à défaut, à son extension."""
    debut = debut.replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n")  # BOM, UTF-16
    par_le_debut = [cle for cle, genre in _GENRES.items() if re.match(genre.debut, debut)]
    par_le_nom = [cle for cle in _GENRES if chemin.lower().endswith(_GENRES[cle].extensions)]
    return next(iter(par_le_debut + par_le_nom), None)


def _remplacer(cible: str, morceaux: Iterable[bytes]) -> None:
    with _brouillon(cible) as brouillon:
        with open(brouillon, "wb") as flux:
            with suppress(OSError):  # il n'y a pas d'ancien fichier, ou ce disque ignore les droits
                os.chmod(brouillon, stat.S_IMODE(os.stat(cible).st_mode))
            flux.writelines(morceaux)
            flux.flush()
            os.fsync(flux.fileno())
        _insister(lambda: os.replace(brouillon, cible))


@contextmanager
def _brouillon(cible: str) -> Iterator[str]:
    brouillon = os.path.join(os.path.dirname(cible), f".bataille-{os.urandom(6).hex()}.tmp")
    open(brouillon, "xb").close()
    try:
        yield brouillon
    finally:
        with suppress(OSError):
            _insister(lambda: os.remove(brouillon))


def _insister(action: Callable[[], T], patient: bool = True) -> T:
    """Sous Windows, l'antivirus retient un instant tout fichier qui vient de changer."""
    for pause in _PATIENCE if patient else ():
        with suppress(PermissionError):
            return action()
        time.sleep(pause)
    return action()
