"""Écrire sans rien perdre, lire un fichier du paquet, et dire pourquoi un accès échoue."""

from __future__ import annotations

import errno
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import Callable

from ..coeur.erreurs import ErreurBataille
from .brouillons import insister, installer, installer_en_gardant, rediger
from .francais import inoffensif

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
_SORTIE_STANDARD = 1  # son descripteur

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


def fichier_d_exemple(nom: str) -> bytes:
    """Le contenu de ce fichier d'exemples/."""
    try:  # l'installation et l'archive rangent les exemples dans le paquet
        return ressource(f"exemples/{nom}")
    except OSError:  # dans le dépôt, ils sont à côté de lui
        return ressource(f"../exemples/{nom}")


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


def verifier_destination(chemin: str) -> None:
    """Refuse avant un long calcul un fichier que `ecrire_fichier` refuserait après."""
    _refuser_une_entree(chemin)
    verifier_l_acces(chemin)


def verifier_l_acces(chemin: str) -> None:
    """Refuse avant un long calcul un fichier que `remplacer_fichier` refuserait après."""
    with _expliquer_le_refus(chemin):
        if not _est_un_flux(chemin):
            with rediger(_cible(chemin), []):
                pass  # sous Windows, seul un essai dit si un dossier accepte un fichier


def ecrire_fichier(chemin: str, contenu: bytes | Iterable[bytes]) -> None:
    """Écrit, tout ou rien, un fichier que l'utilisateur a nommé et que la commande ne lit pas.

    Ce que nous avions écrit là est remplacé. Tout autre contenu est mis de côté, sous un nom que
    donne la sortie d'erreur.
    """
    from . import registre  # une partie ordinaire démarre plus vite sans lui

    def prevenir(voisin: str) -> None:
        if sys.stderr is not None:  # sinon, `print` écrirait au milieu des résultats
            with suppress(OSError):
                print(inoffensif(dire_la_mise_de_cote(chemin, voisin)), file=sys.stderr, flush=True)

    morceaux = [contenu] if isinstance(contenu, bytes) else contenu
    _refuser_une_entree(chemin)
    with _expliquer_le_refus(chemin):
        if _est_un_flux(chemin):
            _ecrire_dans_le_flux(chemin, morceaux)
            return
        cible = _cible(chemin)
        with rediger(cible, morceaux) as brouillon:
            somme = registre.somme_du_fichier(brouillon)
            remplacables = (somme, registre.somme_notee(cible))
            if _a_un_contenu(cible) and registre.somme_du_fichier(cible) not in remplacables:
                installer_en_gardant(brouillon, cible, prevenir)
            else:
                installer(brouillon, cible)
        registre.noter_la_somme(cible, somme)


def remplacer_fichier(chemin: str, contenu: bytes) -> None:
    """Écrit tout ou rien, sans garder l'ancien fichier : l'appelant sait qu'il est de nous."""
    with _expliquer_le_refus(chemin):
        if _est_un_flux(chemin):
            _ecrire_dans_le_flux(chemin, [contenu])
            return
        cible = _cible(chemin)
        with rediger(cible, [contenu]) as brouillon:
            installer(brouillon, cible)


def remplacer_en_gardant(chemin: str, contenu: bytes, prevenir: Callable[[str], object]) -> None:
    """Écrit tout ou rien. L'ancien fichier, s'il n'est pas vide, est mis de côté sous le nom que
    reçoit `prevenir` : l'appelant sait qu'il n'est pas de nous."""
    if not _a_un_contenu(chemin):
        remplacer_fichier(chemin, contenu)
        return
    with _expliquer_le_refus(chemin):
        cible = _cible(chemin)
        with rediger(cible, [contenu]) as brouillon:
            installer_en_gardant(brouillon, cible, prevenir)


def dire_la_mise_de_cote(chemin: str, voisin: str) -> str:
    return f"« {chemin} » existait déjà : l'ancien fichier est gardé sous le nom « {voisin} »."


def creer_fichier(chemin: str, contenu: bytes) -> None:
    """Écrit tout ou rien, et ne remplace jamais rien."""
    with _expliquer_le_refus(chemin):
        open(chemin, "xb").close()  # « x » : le système lui-même refuse d'écraser
        try:
            with rediger(chemin, [contenu]) as brouillon:
                installer(brouillon, chemin)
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
    """Un tube, un terminal, /dev/null, le fichier où va déjà la sortie : rien ne s'y remplace."""
    return os.path.exists(chemin) and (not os.path.isfile(chemin) or _recoit_la_sortie(chemin))


def _recoit_la_sortie(chemin: str) -> bool:
    return os.path.isfile(chemin) and _est_le_meme(_SORTIE_STANDARD, os.path.realpath(chemin))


def _ecrire_dans_le_flux(chemin: str, morceaux: Iterable[bytes]) -> None:
    if _recoit_la_sortie(chemin):  # le rouvrir effacerait ce qui y est déjà
        sys.stdout.flush()
        with open(_SORTIE_STANDARD, "wb", closefd=False) as flux:
            flux.writelines(morceaux)
    else:
        with open(chemin, "wb") as flux:
            flux.writelines(morceaux)


def _cible(chemin: str) -> str:
    """Le fichier à écrire, au bout du lien s'il y en a un. Protégé en écriture, il est refusé."""
    cible = os.path.realpath(chemin) if os.path.islink(chemin) else chemin
    with suppress(FileNotFoundError), insister(lambda: open(cible, "r+b"), os.name == "nt"):
        pass  # sous Windows, l'essai échoue aussi si un autre programme l'a ouvert
    return cible


def _a_un_contenu(chemin: str) -> bool:
    return os.path.isfile(chemin) and os.path.getsize(chemin) > 0


def _refuser_une_entree(chemin: str) -> None:
    if os.path.isfile(chemin):
        cible = os.path.realpath(chemin)
        if any(_est_le_meme(entree, cible) for entree in set().union(*_entrees.values())):
            raise _refus(chemin, "la commande lit ce fichier ; choisissez un autre nom")


def _est_le_meme(fichier: str | int, cible: str) -> bool:
    if fichier == cible:
        return True
    try:
        numerote = os.stat(cible).st_ino != 0  # sur certains disques en réseau, tous portent le 0
        return numerote and os.path.samefile(fichier, cible)
    except OSError:
        return False
