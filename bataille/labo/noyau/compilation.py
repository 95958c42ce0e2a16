"""Compiler, et garder le résultat d'une fois sur l'autre."""

from __future__ import annotations

import pickle
from functools import lru_cache, partial
from typing import Any, Callable, TypeVar, cast

import llvmlite
import numba
from llvmlite import binding, ir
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


def recopiee(fonction: F) -> F:
    """De même, si elle est longue et n'a qu'une appelante : elle ne se compile pas deux fois."""
    return cast(F, numba.njit(inline="always", **_OPTIONS)(fonction))


class _Cache(caching.NullCache):  # type: ignore[misc]
    """Celui de Numba exécuterait un fichier abîmé ; le nôtre vérifie ce qu'il relit."""

    def __init__(self, nom: str) -> None:
        self._nom = nom

    def load_overload(self, signature: Any, contexte: Any) -> Any:
        contexte.refresh()
        garde = cache.relire(self._nom, _variante(signature))
        if not garde and cache.annonces:
            cache.annonces.pop()()
        return garde and compiler.CompileResult._rebuild(contexte, *pickle.loads(garde))

    def save_overload(self, signature: Any, resultat: Any) -> None:
        cache.garder(self._nom, _variante(signature), serialize.dumps(resultat._reduce()))


def _processeur() -> tuple[str, str, str]:
    """Le système, le modèle et les jeux d'instructions pour lesquels Numba compile."""
    systeme, modele, jeux = registry.cpu_target.target_context.codegen().magic_tuple()
    return systeme, modele, jeux


def _variante(details: object) -> str:
    return f"{numba.__version__} {llvmlite.__version__} {_processeur()} {details}"


def adresse_de(fonction: Callable[[Any, Memoire], None], forme: object, format: Any) -> int:
    """Compile, pour cette forme, une fonction écrite avec des vecteurs. `appeler` l'exécute."""
    with compiler_lock.global_compiler_lock:
        return int(_charger(fonction, forme, format).get_function_address(fonction.__name__))


@lru_cache(maxsize=None)
def _charger(fonction: Callable[[Any, Memoire], None], forme: object, format: Any) -> Any:
    """Sans les optimisations de Numba : ici, elles allongent la compilation, et le code aussi."""
    systeme, modele, jeux = _processeur()
    cible = binding.Target.from_triple(systeme).create_target_machine(modele, jeux, jit=True)
    nom, variante = fonction.__name__, _variante(forme)
    code = cache.relire(nom, variante)
    if not code:
        module = binding.parse_assembly(dicter(nom, format, partial(fonction, forme)))
        module.triple, module.data_layout = cible.triple, str(cible.target_data)
        code = cible.emit_object(module)
        cache.garder(nom, variante, code)
    chargeur = binding.create_mcjit_compiler(binding.parse_assembly(""), cible)
    chargeur.add_object_file(binding.ObjectFileRef.from_data(code))
    chargeur.finalize_object()
    return chargeur


def _typer_l_appel(_contexte: Any, adresse: Any, enregistrement: Any) -> Any:
    def traduire(_contexte: Any, code: Any, _signature: Any, valeurs: Any) -> None:
        genre = ir.FunctionType(ir.VoidType(), [valeurs[1].type])
        code.call(code.inttoptr(valeurs[0], genre.as_pointer()), [valeurs[1]])

    return numba.void(adresse, enregistrement), traduire


appeler: Callable[[int, Any], None] = numba.extending.intrinsic(_typer_l_appel)
