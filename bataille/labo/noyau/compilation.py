"""Compiler une fonction avec Numba, et garder le résultat d'une fois sur l'autre."""

from __future__ import annotations

from typing import Any, Callable, TypeVar, cast

import numba

from ..cache import dossier_du_cache

F = TypeVar("F", bound=Callable[..., Any])

# nogil : plusieurs fils d'exécution jouent en même temps, chacun sur son cœur.
_OPTIONS: dict[str, Any] = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}


def point_d_entree(fonction: F) -> F:
    """Pour une fonction appelée depuis Python."""
    config = vars(numba.config)
    habituel, config["CACHE_DIR"] = config["CACHE_DIR"], str(dossier_du_cache())
    try:
        return cast(F, numba.njit(cache=True, **_OPTIONS)(fonction))
    except (RuntimeError, OSError):  # aucun dossier où écrire, ou des sources dans une archive
        return cast(F, numba.njit(**_OPTIONS)(fonction))
    finally:
        config["CACHE_DIR"] = habituel


def interne(fonction: F) -> F:
    """Pour une fonction que seul le code compilé appelle : elle se fond dans l'appelante."""
    return cast(F, numba.njit(no_cpython_wrapper=True, forceinline=True, **_OPTIONS)(fonction))
