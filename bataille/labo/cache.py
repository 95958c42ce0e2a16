"""Garder le code compilé. Ce module répond sans importer Numba, qui est long à charger."""

from __future__ import annotations

import hashlib
import os
import pkgutil
import sys
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Callable

from ..coeur.erreurs import ErreurBataille
from ..outils.fichiers import ecrire_fichier, ressource

# À appeler une fois, avant la prochaine longue compilation : le terminal y met de quoi l'annoncer.
annonces: list[Callable[[], None]] = []


@lru_cache(maxsize=None)
def dossier_du_cache() -> Path:
    """Un dossier de l'utilisateur, car celui du programme peut être en lecture seule.

    Son nom dépend de toutes les sources du noyau : un code périmé n'est jamais relu.
    """
    modules = pkgutil.iter_modules([str(Path(__file__).parent / "noyau")])
    sources = [ressource(f"labo/noyau/{module.name}.py") for module in modules]
    variables = ("NUMBA_CACHE_DIR", "XDG_CACHE_HOME", "LOCALAPPDATA")
    racine = next(filter(None, map(os.environ.get, variables)), os.path.expanduser("~/.cache"))
    return Path(racine, "bataille", empreinte((sys.version, sys.prefix, __file__, sources)))


def empreinte(objet: object) -> str:
    return hashlib.sha256(ascii(objet).encode()).hexdigest()[:16]


def deja_compile() -> bool:
    return any(dossier_du_cache().glob("comptage*"))  # il se compile en dernier


def garder(nom: str, variante: str, code: bytes) -> None:
    """Sans dossier où écrire, tant pis : on recompilera."""
    with suppress(OSError, ErreurBataille):
        dossier_du_cache().mkdir(parents=True, exist_ok=True)
        ecrire_fichier(str(_fichier(nom, variante)), hashlib.sha256(code).digest() + code, None)


def relire(nom: str, variante: str) -> bytes | None:
    """None si le fichier manque, ou s'il a perdu ou changé un seul octet."""
    with suppress(OSError):
        contenu = _fichier(nom, variante).read_bytes()
        controle, code = contenu[:32], contenu[32:]
        if controle == hashlib.sha256(code).digest():
            return code
    return None


def _fichier(nom: str, variante: str) -> Path:
    return dossier_du_cache() / f"{nom}-{empreinte(variante)}.bin"
