"""Garder le code compilé. Ce module répond sans importer Numba, qui est long à charger."""

from __future__ import annotations

import hashlib
import pkgutil
import sys
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Callable

from ..coeur.erreurs import ErreurBataille
from ..outils.cache import dossier_du_cache
from ..outils.fichiers import remplacer_fichier, ressource

# À appeler une fois, avant la prochaine longue compilation : le terminal y met de quoi l'annoncer.
annonces: list[Callable[[], None]] = []


@lru_cache(maxsize=None)
def _dossier_du_noyau() -> Path:
    """Son nom dépend de toutes les sources du noyau : un code périmé n'est jamais relu."""
    modules = pkgutil.iter_modules([str(Path(__file__).parent / "noyau")])
    sources = [ressource(f"labo/noyau/{module.name}.py") for module in modules]
    return dossier_du_cache() / empreinte((sys.version, sys.prefix, __file__, sources))


def empreinte(objet: object) -> str:
    return hashlib.sha256(ascii(objet).encode()).hexdigest()[:16]


def deja_compile() -> bool:
    return any(_dossier_du_noyau().glob("comptage*"))  # il se compile en dernier


def garder(nom: str, variante: str, code: bytes) -> None:
    """Sans dossier où écrire, tant pis : on recompilera."""
    with suppress(OSError, ErreurBataille):
        _dossier_du_noyau().mkdir(parents=True, exist_ok=True)
        remplacer_fichier(str(_fichier(nom, variante)), hashlib.sha256(code).digest() + code)


def relire(nom: str, variante: str) -> bytes | None:
    """None si le fichier manque, ou s'il a perdu ou changé un seul octet."""
    with suppress(OSError):
        contenu = _fichier(nom, variante).read_bytes()
        controle, code = contenu[:32], contenu[32:]
        if controle == hashlib.sha256(code).digest():
            return code
    return None


def _fichier(nom: str, variante: str) -> Path:
    return _dossier_du_noyau() / f"{nom}-{empreinte(variante)}.bin"
