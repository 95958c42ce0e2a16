"""Reconnaître une carte de l'élève, quelle que soit sa forme, et lui donner un numéro."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator, Sequence
from enum import Enum
from operator import is_
from types import BuiltinFunctionType, FunctionType, MethodType, ModuleType
from typing import Any, Tuple, Union

from .mouvements import Tas

Traits = Tuple[Union[str, float], ...]
Acces = Tuple[bool, Any]  # vers un attribut (True, nom), ou vers un élément (False, clé)

SUITES = (list, deque, tuple)
SANS_CARTES = (
    *(str, int, float, type(None)),
    *(ModuleType, FunctionType, MethodType, BuiltinFunctionType),
)
# Deux bornes de coût : on ne fouille pas un à un les éléments d'un tas, ni un très gros objet.
_ELEMENTS_MAX = 8
_ATTRIBUTS_MAX = 60
_PROFONDEUR_DES_TRAITS = 2  # les attributs d'une carte, puis ceux de sa valeur et de sa couleur
_PROFONDEUR_DE_RECHERCHE = 4  # une borne de coût : on cherche à chaque ligne d'un pli rejoué


def enfants(objet: Any) -> list[tuple[Acces, Any]]:
    """Les attributs d'un objet, ou les éléments d'une petite collection."""
    if isinstance(objet, (dict, *SUITES)) and not getattr(objet, "__dict__", None):
        return _elements(objet)
    return _attributs(objet)


def suivre(objet: Any, acces: Acces) -> Any:
    attribut, cle = acces
    return getattr(objet, cle) if attribut else objet[cle]


def _elements(collection: Any) -> list[tuple[Acces, Any]]:
    if len(collection) > _ELEMENTS_MAX:
        return []
    elements = collection.items() if isinstance(collection, dict) else enumerate(collection)
    return [((False, cle), element) for cle, element in elements]


def _attributs(objet: Any) -> list[tuple[Acces, Any]]:
    attributs = dict(getattr(objet, "__dict__", {}))
    for nom in getattr(type(objet), "__slots__", ()):
        attributs[nom] = getattr(objet, nom, None)
    if isinstance(objet, type):
        attributs = {nom: valeur for nom, valeur in attributs.items() if not nom.startswith("__")}
    if len(attributs) > _ATTRIBUTS_MAX:
        return []
    return [((True, nom), valeur) for nom, valeur in attributs.items()]


def traits(carte: Any, profondeur: int = _PROFONDEUR_DES_TRAITS) -> Traits:
    """Les nombres et les textes dont une carte est faite."""
    if isinstance(carte, Enum):
        return (carte.name, *traits(carte.value, 0))
    if isinstance(carte, (str, int, float)):
        return () if isinstance(carte, bool) else (carte,)
    if carte is None and profondeur < _PROFONDEUR_DES_TRAITS:
        return ("",)  # la couleur d'un joker
    if not profondeur or isinstance(carte, (*SANS_CARTES, type)):
        return ()
    if type(carte).__module__ == "numpy" and not carte.shape:
        return traits(carte.item())
    return _traits_des_enfants(carte, profondeur - 1)


def _traits_des_enfants(carte: Any, profondeur: int) -> Traits:
    return tuple(trait for _acces, enfant in enfants(carte) for trait in traits(enfant, profondeur))


def sont_les_memes_objets(cartes: Sequence[Any], autres: Sequence[Any]) -> bool:
    """On ne se fie pas à ==, qui ne verrait pas deux rois échanger leurs places."""
    return len(cartes) == len(autres) and all(map(is_, cartes, autres))


def _a_une_egalite_fiable(carte: object) -> bool:
    """Faux si l'élève a écrit un __eq__, pour qui deux rois sont sans doute égaux."""
    sorte = type(carte)
    if sorte is int or sorte is str:
        return True
    if isinstance(carte, tuple) and sorte.__eq__ is tuple.__eq__:
        return all(map(_a_une_egalite_fiable, carte))
    return sorte.__eq__ is object.__eq__


class Catalogue:
    """Deux objets faits des mêmes traits ont le même numéro."""

    def __init__(self) -> None:
        self.traits: list[Traits] = []
        self._par_traits: dict[Traits, int] = {}
        self._sortes: set[tuple[int, str]] = set()  # une file d'une carte a aussi ses traits
        self._par_valeur: dict[object, int] = {}
        self._par_id: dict[int, tuple[int, object]] = {}  # un objet détruit céderait son id

    def numeroter(self, cartes: Sequence[Any]) -> Tas:
        """Le numéro de chaque carte ; une carte inconnue en reçoit un."""
        # `id` réveille les garde-fous à chaque appel : on s'en passe quand on le peut.
        if cartes and _a_une_egalite_fiable(cartes[0]):
            try:
                return tuple(map(self._par_valeur.__getitem__, cartes))
            except (KeyError, TypeError):
                pass
        return tuple(map(self._numero, cartes))

    def renumeroter(self, avant: Sequence[Any], numeros: Tas, apres: Sequence[Any]) -> Tas:
        """Comme `numeroter(apres)`, mais vite si `avant` n'a changé que par un bout."""
        ecart = len(apres) - len(avant)
        if all(map(is_, avant, apres)):  # seule la fin a changé
            if ecart > 0:
                return numeros + self.numeroter(apres[len(avant) :])
            return numeros[: len(apres)]
        if all(map(is_, reversed(avant), reversed(apres))):  # seul le début a changé
            if ecart > 0:
                return self.numeroter(apres[:ecart]) + numeros
            return numeros[-ecart:]
        return self.numeroter(apres)

    def _numero(self, carte: Any) -> int:
        if connue := self._par_id.get(id(carte)):
            return connue[0]
        numero = self._par_traits.setdefault(traits(carte), len(self.traits))
        if numero == len(self.traits):
            self.traits.append(traits(carte))
        self._sortes.add((numero, type(carte).__name__))
        if _a_une_egalite_fiable(carte):
            self._par_valeur[carte] = numero
        self._par_id[id(carte)] = numero, carte
        return numero

    def chercher(
        self, objet: Any, jeu: frozenset[int], nom: str, profondeur: int = _PROFONDEUR_DE_RECHERCHE
    ) -> Iterator[tuple[str, int]]:
        """Les cartes de ce jeu que contient cet objet, chacune avec l'attribut qui la tient.

        Le nom de celles qui sont dans une suite finit par « [] ».
        """
        numero = self._reconnaitre(objet)
        if numero is not None and numero in jeu:
            yield nom, numero
        elif profondeur and isinstance(objet, SUITES):
            for element in objet:
                yield from self.chercher(element, jeu, f"{nom.rstrip('[]')}[]", profondeur - 1)
        elif profondeur and not isinstance(objet, (*SANS_CARTES, type)):
            for (_attribut, cle), enfant in enfants(objet):
                yield from self.chercher(enfant, jeu, f"{nom}.{cle}", profondeur - 1)

    def _reconnaitre(self, objet: Any) -> int | None:
        """Son numéro, si c'est une carte déjà vue ; une liste d'une carte n'en est pas une."""
        if isinstance(objet, SUITES) and len(objet) == 1:
            return None
        connue = self._par_id.get(id(objet))
        numero = connue[0] if connue else self._par_traits.get(traits(objet))
        return numero if (numero, type(objet).__name__) in self._sortes else None
