"""Compiler, et garder le résultat d'une fois sur l'autre."""

from __future__ import annotations

import pickle
from functools import lru_cache, partial
from typing import Any, Callable, TypeVar, cast

import numba
from llvmlite import ir
from numba.core import caching, compiler, compiler_lock, registry, serialize

from .. import cache
from .vecteurs import Memoire, dicter

F = TypeVar("F", bound=Callable[..., Any])

# nogil : plusieurs fils d'exécution jouent en même temps, chacun sur son cœur.
# Sans _nrt, le code compilé ne peut rien allouer : il se compile d'autant plus vite.
_OPTIONS = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True, "_nrt": False}


def point_d_entree(fonction: F) -> F:
    """Pour une fonction appelée depuis Python."""
    compilee = numba.njit(**_OPTIONS)(fonction)
    compilee._cache = _Cache(f"{fonction.__module__.rpartition('.')[2]}.{fonction.__name__}")
    return cast(F, compilee)


def interne(fonction: F) -> F:
    """Pour une fonction que seul le code compilé appelle : elle se fond dans l'appelante."""
    return cast(F, numba.njit(no_cpython_wrapper=True, forceinline=True, **_OPTIONS)(fonction))


class _Cache(caching.NullCache):  # type: ignore[misc]
    """Celui de Numba exécuterait un fichier abîmé ; le nôtre vérifie ce qu'il relit."""

    def __init__(self, nom: str) -> None:
        self._nom = nom

    def load_overload(self, signature: Any, contexte: Any) -> Any:
        contexte.refresh()
        garde = cache.relire(self._nom, _variante(signature))
        return garde and compiler.CompileResult._rebuild(contexte, *pickle.loads(garde))

    def save_overload(self, signature: Any, resultat: Any) -> None:
        cache.garder(self._nom, _variante(signature), serialize.dumps(resultat._reduce()))


def _variante(details: object) -> str:
    processeur = registry.cpu_target.target_context.codegen().magic_tuple()
    return f"{numba.__version__} {processeur} {details}"


def adresse_de(fonction: Callable[[Any, Memoire], None], forme: object, format: Any) -> int:
    """Compile, pour cette forme, une fonction écrite avec des vecteurs. `appeler` l'exécute."""
    with compiler_lock.global_compiler_lock:
        bibliotheque, symbole = _compiler(fonction, forme, format)
        return int(bibliotheque.get_pointer_to_function(symbole))


@lru_cache(maxsize=None)
def _compiler(fonction: Callable[[Any, Memoire], None], forme: object, format: Any) -> Any:
    generateur = registry.cpu_target.target_context.codegen()
    nom, variante = fonction.__name__, _variante(forme)
    symbole = f"bataille_{nom}_{cache.empreinte(variante)}"
    if garde := cache.relire(nom, variante):
        return generateur.unserialize_library(pickle.loads(garde)), symbole
    bibliotheque = generateur.create_library(symbole)
    bibliotheque.enable_object_caching()
    module = bibliotheque.create_ir_module(symbole)
    dicter(module, symbole, format, partial(fonction, forme))
    bibliotheque.add_ir_module(module)
    cache.garder(nom, variante, pickle.dumps(bibliotheque.serialize_using_object_code()))
    return bibliotheque, symbole


def _typer_l_appel(_contexte: Any, adresse: Any, enregistrement: Any) -> Any:
    def traduire(_contexte: Any, code: Any, _signature: Any, valeurs: Any) -> None:
        genre = ir.FunctionType(ir.VoidType(), [valeurs[1].type])
        code.call(code.inttoptr(valeurs[0], genre.as_pointer()), [valeurs[1]])

    return numba.void(adresse, enregistrement), traduire


appeler: Callable[[int, Any], None] = numba.extending.intrinsic(_typer_l_appel)
