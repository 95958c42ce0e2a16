"""Écrire du code vectoriel en Python : une opération s'y fait sur VOIES nombres à la fois.

Le compilateur sait vectoriser seul une boucle simple, mais pas une pose : il en change les
choix en branchements. Une fonction écrite avec ces vecteurs ne calcule donc rien : on l'exécute
une seule fois, et chacune de ses opérations dicte une instruction à LLVM. Ses `if` et ses `for`
ordinaires, qui portent sur les règles, ne laissent aucune trace dans le code machine.
"""

from __future__ import annotations

import operator
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import reduce
from typing import Any, Callable, Union

import numpy as np
from llvmlite import binding, ir
from numba import config
from numba.core import cgutils


def _octets_par_registre() -> int:
    jeux = vars(config)["CPU_FEATURES"]  # NUMBA_CPU_FEATURES peut viser un autre processeur
    if jeux is None:
        try:
            jeux = binding.get_host_cpu_features().flatten()
        except RuntimeError:  # LLVM ne reconnaît pas tous les processeurs
            jeux = ""
    return 64 if "+avx512bw" in jeux else 32 if "+avx2" in jeux else 16


VOIES = _octets_par_registre()
CONDITION = "i1"  # en mémoire, elle vaut 0 ou -1
_I32, _I64 = ir.IntType(32), ir.IntType(64)
_code: ContextVar[Any] = ContextVar("code")  # là où s'écrivent les instructions

Operande = Union["Vecteur", int]


def _operateur(instruction: str) -> Callable[[Vecteur, Operande], Vecteur]:
    def ecrire(a: Vecteur, b: Operande) -> Vecteur:
        operandes = a.valeur, _convertir(b, a.valeur.type)
        if instruction.isidentifier():
            return Vecteur(getattr(_code.get(), instruction)(*operandes))
        return Vecteur(_code.get().icmp_signed(instruction, *operandes))

    return ecrire


class Vecteur:
    """Un entier ou une condition par voie. Un nombre seul vaut pour toutes les voies."""

    def __init__(self, valeur: Any) -> None:
        self.valeur = valeur

    __add__, __sub__, __mul__ = map(_operateur, ("add", "sub", "mul"))
    __and__, __or__, __xor__ = map(_operateur, ("and_", "or_", "xor"))
    __lshift__, __rshift__, __lt__, __gt__ = map(_operateur, ("shl", "lshr", "<", ">"))
    __eq__, __ne__ = map(_operateur, ("==", "!="))  # type: ignore[assignment]

    def __invert__(self) -> Vecteur:
        return self ^ -1

    def __bool__(self) -> bool:
        raise TypeError("la valeur d'un vecteur n'est connue qu'à l'exécution : employez si()")

    def sur(self, bits: int) -> Vecteur:
        """Les mêmes nombres, plus larges ou plus étroits."""
        return Vecteur(_convertir(self, ir.VectorType(ir.IntType(bits), VOIES)))

    def avec_son_signe(self, bits: int) -> Vecteur:
        return Vecteur(_code.get().sext(self.valeur, ir.VectorType(ir.IntType(bits), VOIES)))

    def par_moities(self, instruction: str, autre: Operande) -> Vecteur:
        """Une opération faite à part, sur 32 bits, dans chaque moitié d'un nombre de 64 bits."""
        code, genre, moities = _code.get(), self.valeur.type, ir.VectorType(_I32, 2 * VOIES)
        operandes = (code.bitcast(_convertir(x, genre), moities) for x in (self, autre))
        return Vecteur(code.bitcast(getattr(code, instruction)(*operandes), genre))

    def bit(self, k: int) -> Vecteur:
        """Le bit k d'un octet, amené à la place du signe : le processeur choisit d'après lui."""
        return self << 7 - k < 0

    def en_bits(self) -> Vecteur:
        """Un nombre seul : un bit par voie, à 1 là où la condition est vraie."""
        return Vecteur(_code.get().bitcast(self.valeur, ir.IntType(VOIES)))


def _convertir(x: Operande, genre: Any) -> Any:
    code, element = _code.get(), getattr(genre, "element", genre)
    if not isinstance(x, Vecteur):
        nombre = element(int(x) % 2**element.width)
        return nombre if genre is element else genre([nombre] * VOIES)
    if genre is not element and not isinstance(x.valeur.type, ir.VectorType):
        une = code.insert_element(genre(None), _convertir(x, element), _I32(0))
        return code.shuffle_vector(une, une, ir.VectorType(_I32, VOIES)(None))
    largeur = getattr(x.valeur.type, "element", x.valeur.type).width
    return (code.zext if largeur < element.width else code.trunc)(x.valeur, genre)


def si(condition: Vecteur, oui: Operande, sinon: Operande) -> Vecteur:
    """Voie par voie, `oui` ou `sinon`."""
    modele = next((x for x in (oui, sinon) if isinstance(x, Vecteur)), condition.sur(8))
    choix = (_convertir(x, modele.valeur.type) for x in (oui, sinon))
    return Vecteur(_code.get().select(condition.valeur, *choix))


def parmi(rang: Vecteur, choix: Sequence[Vecteur], saut: int = 0) -> Vecteur:
    """Chaque voie veut son propre élément, `choix[rang >> saut]` : on les parcourt donc tous."""
    bits = [rang.bit(saut + k) for k in range((len(choix) - 1).bit_length())]

    def entre(debut: int, k: int) -> Vecteur:
        if k < 0:
            return choix[debut]
        bas, milieu = entre(debut, k - 1), debut + 2**k
        return si(bits[k], entre(milieu, k - 1), bas) if milieu < len(choix) else bas

    return entre(0, len(bits) - 1)


def ou(vecteurs: Iterable[Vecteur]) -> Vecteur:
    return reduce(operator.or_, vecteurs)


def compter(conditions: Iterable[Vecteur]) -> Vecteur:
    return reduce(operator.add, (condition.sur(8) for condition in conditions))


def _extremum(nom: str) -> Callable[[Vecteur, Operande], Vecteur]:
    def ecrire(a: Vecteur, b: Operande) -> Vecteur:
        code, genre = _code.get(), a.valeur.type
        signature = ir.FunctionType(genre, [genre, genre])
        fonction = cgutils.get_or_insert_function(code.module, signature, f"llvm.{nom}.v{VOIES}i8")
        return Vecteur(code.call(fonction, [a.valeur, _convertir(b, genre)]))

    return ecrire


maximum, minimum = _extremum("smax"), _extremum("smin")


def repeter(fois: Operande) -> Iterator[Vecteur]:
    """Une boucle du code machine : son corps n'est dicté qu'une fois."""
    with cgutils.for_range(_code.get(), _convertir(fois, _I64)) as boucle:
        yield Vecteur(boucle.index)


@contextmanager
def si_quelque_part(condition: Vecteur) -> Iterator[None]:
    """Un bloc que le code machine saute si la condition est fausse dans toutes les voies."""
    with _code.get().if_then((condition.en_bits() != 0).valeur):
        yield


def selon(condition: Vecteur, quelque_part: int, nulle_part: int) -> Iterator[int]:
    """Dicte le corps pour chacun des deux nombres ; le code machine n'en exécute qu'un."""
    with _code.get().if_else((condition.en_bits() != 0).valeur, likely=False) as branches:
        for branche, nombre in zip(branches, (quelque_part, nulle_part)):
            with branche:
                yield nombre


class Memoire:
    """Un enregistrement ou un tableau de NumPy, dont la dernière dimension fait un vecteur."""

    def __init__(self, adresse: Any, format: Any) -> None:
        vars(self).update(_adresse=adresse, _format=format)

    def _partie(self, cle: str | Operande) -> tuple[Any, Any, Any]:
        """Son adresse, son format, et son type pour LLVM si elle se lit d'un coup."""
        if isinstance(cle, str):
            format, decalage = self._format.fields[cle]
        else:
            format = np.dtype((self._format.base, self._format.shape[1:]))
            decalage = cle * format.itemsize
        adresse = _code.get().gep(self._adresse, [_convertir(decalage, _I64)])
        if format.base.names or format.ndim > 1:
            return adresse, format, None
        element = ir.IntType(8 * format.base.itemsize)
        genre = ir.VectorType(element, VOIES) if format.ndim else element
        return _code.get().bitcast(adresse, genre.as_pointer()), format, genre

    def __getitem__(self, cle: str | Operande) -> Any:
        adresse, format, genre = self._partie(cle)
        if not genre:
            return Memoire(adresse, format)
        vecteur = Vecteur(_code.get().load(adresse, align=format.base.itemsize))
        return vecteur < 0 if format.base == CONDITION else vecteur

    def __setitem__(self, cle: str | Operande, vecteur: Operande) -> None:
        adresse, format, genre = self._partie(cle)
        if format.base == CONDITION and isinstance(vecteur, Vecteur):
            vecteur = si(vecteur, -1, 0)
        # Une instruction vide, pour que LLVM ne fonde pas « lire, choisir, écrire » en une
        # écriture masquée : le processeur est lent à relire ce qui est écrit ainsi.
        _code.get().asm(ir.FunctionType(ir.VoidType(), []), "", "", [], side_effect=True)
        _code.get().store(_convertir(vecteur, genre), adresse, align=format.base.itemsize)

    def __getattr__(self, nom: str) -> Any:
        return self[nom]

    def __setattr__(self, nom: str, vecteur: Operande) -> None:
        self[nom] = vecteur


def dicter(nom: str, format: Any, fonction: Callable[[Memoire], None]) -> str:
    """Le texte d'une fonction de LLVM, dont l'argument est l'adresse d'un tel enregistrement."""
    genre = ir.FunctionType(ir.VoidType(), [ir.IntType(8).as_pointer()])
    machine = ir.Function(ir.Module(), genre, nom)
    machine.attributes.add("nounwind")
    code = ir.IRBuilder(machine.append_basic_block())
    _code.set(code)
    fonction(Memoire(machine.args[0], format))
    code.ret_void()
    return str(machine.module)
