"""Apprendre à Numba les vecteurs : une opération s'y fait sur VOIES octets à la fois.

Le compilateur sait vectoriser seul une boucle simple, mais pas une pose : il en change les
choix en branchements. Un vecteur occupe ici deux registres, pour que l'un travaille pendant
que l'autre attend. Chacun a sa propre valeur LLVM : plus larges qu'un registre, les conditions
seraient traitées octet par octet.
"""

from __future__ import annotations

import operator
from functools import partial
from typing import Any, Callable, cast

from llvmlite import binding, ir
from numba import config, extending, types


def _octets_par_registre() -> int:
    jeux = vars(config)["CPU_FEATURES"]  # NUMBA_CPU_FEATURES peut viser un autre processeur
    if jeux is None:
        try:
            jeux = binding.get_host_cpu_features().flatten()
        except RuntimeError:  # LLVM ne reconnaît pas tous les processeurs
            jeux = ""
    return 64 if "+avx512bw" in jeux else 32 if "+avx2" in jeux else 16


REGISTRE = _octets_par_registre()
VOIES = 2 * REGISTRE
_I32, _I64 = ir.IntType(32), ir.IntType(64)


class _Vecteur(types.Type):  # type: ignore[misc]
    def __init__(self, bits: int) -> None:
        self.registre = ir.VectorType(ir.IntType(bits), REGISTRE)
        super().__init__(f"Vecteur{bits}")


extending.register_model(_Vecteur)(
    lambda modeles, genre: extending.models.PrimitiveModel(
        modeles, genre, ir.ArrayType(genre.registre, 2)
    )
)
_OCTETS, _CONDITIONS = _Vecteur(8), _Vecteur(1)


def _registres(code: Any, valeur: Any, genre: _Vecteur = _OCTETS) -> list[Any]:
    """Les deux registres d'un vecteur. Un nombre seul vaut pour toutes les voies."""
    if isinstance(valeur.type, ir.ArrayType):
        return [code.extract_value(valeur, k) for k in (0, 1)]
    nombre = code.trunc(valeur, genre.registre.element)
    une = code.insert_element(genre.registre(None), nombre, _I32(0))
    return [code.shuffle_vector(une, une, ir.VectorType(_I32, REGISTRE)(None))] * 2


def _reunir(code: Any, registres: Any) -> Any:
    bas, haut = registres
    return code.insert_value(code.insert_value(ir.ArrayType(bas.type, 2)(None), bas, 0), haut, 1)


def _definir(nom: str, instruction: str) -> None:
    """Un opérateur de Python, avec un vecteur à gauche, et un vecteur ou un nombre à droite."""
    compare = not instruction.isidentifier()

    def typer(a: Any, b: Any) -> Any:
        if isinstance(a, _Vecteur) and (a == b or isinstance(b, (types.Integer, types.Boolean))):
            return _CONDITIONS if compare else a
        return None

    def traduire(_contexte: Any, code: Any, signature: Any, valeurs: Any) -> Any:
        calculer = (
            partial(code.icmp_unsigned, instruction) if compare else getattr(code, instruction)
        )
        operandes = (_registres(code, valeur, signature.args[0]) for valeur in valeurs)
        return _reunir(code, map(calculer, *operandes))

    extending.type_callable(getattr(operator, nom))(lambda _contexte: typer)
    extending.lower_builtin(getattr(operator, nom), _Vecteur, types.Any)(traduire)


for _nom in ("add", "sub", "and_", "or_", "xor"):
    _definir(_nom, _nom)
for _paire in (("lshift", "shl"), ("rshift", "lshr"), ("eq", "=="), ("ne", "!="), ("lt", "<")):
    _definir(*_paire)


def _intrinseque(typer: Callable[..., Any]) -> Callable[..., Any]:
    """`typer` reçoit les types des arguments ; il rend la signature, et de quoi écrire le code."""
    return cast(Callable[..., Any], extending.intrinsic(typer))


@_intrinseque
def si(_contexte: Any, condition: Any, oui: Any, sinon: Any) -> Any:
    """Voie par voie, `oui` ou `sinon`."""

    def traduire(_contexte: Any, code: Any, _signature: Any, valeurs: Any) -> Any:
        return _reunir(code, map(code.select, *(_registres(code, valeur) for valeur in valeurs)))

    return _OCTETS(condition, oui, sinon), traduire


@_intrinseque
def en_bits(_contexte: Any, condition: Any) -> Any:
    """Un entier par registre : un bit par voie, à 1 là où la condition est vraie."""

    def traduire(_contexte: Any, code: Any, _signature: Any, valeurs: Any) -> Any:
        bits = (code.bitcast(r, ir.IntType(REGISTRE)) for r in _registres(code, valeurs[0]))
        return _reunir(code, [code.zext(entier, _I64) for entier in bits])

    return types.UniTuple(types.int64, 2)(condition), traduire


def _adresses(contexte: Any, code: Any, signature: Any, valeurs: Any) -> list[Any]:
    debut = contexte.make_array(signature.args[0])(contexte, code, valeurs[0]).data
    lignes = code.bitcast(debut, ir.ArrayType(_OCTETS.registre, 2).as_pointer())
    return [code.gep(lignes, [valeurs[1], _I32(k)]) for k in (0, 1)]


@_intrinseque
def lire(_contexte: Any, tableau: Any, _ligne: Any) -> Any:
    """Une ligne d'un tableau d'octets, contigu et large de VOIES."""

    def traduire(contexte: Any, code: Any, signature: Any, valeurs: Any) -> Any:
        adresses = _adresses(contexte, code, signature, valeurs)
        return _reunir(code, [code.load(adresse, align=1) for adresse in adresses])

    return _OCTETS(tableau, types.intp), traduire


@_intrinseque
def ecrire(_contexte: Any, tableau: Any, _ligne: Any, octets: Any) -> Any:
    def traduire(contexte: Any, code: Any, signature: Any, valeurs: Any) -> None:
        # Une instruction vide, pour que LLVM ne fonde pas « lire, choisir, écrire » en une
        # écriture masquée : le processeur est lent à relire ce qui est écrit ainsi.
        code.asm(ir.FunctionType(ir.VoidType(), []), "", "", [], side_effect=True)
        adresses = _adresses(contexte, code, signature, valeurs)
        for registre, adresse in zip(_registres(code, valeurs[2]), adresses):
            code.store(registre, adresse, align=1)

    return types.void(tableau, types.intp, octets), traduire
