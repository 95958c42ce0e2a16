"""Trouver dans les variables du programme ce qui peut être un tas, le lire et le réécrire."""

from __future__ import annotations

import re
from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from enum import Enum
from types import CodeType, FrameType, FunctionType, MethodType, ModuleType
from typing import Any, NamedTuple, Tuple

TAS_MAX = 200  # un tas qui enfle à ce point n'a plus rien à nous apprendre
_TAILLE_MIN, _TAILLE_MAX = 5, 120
_ENFANTS_MAX, _ATTRIBUTS_MAX, _PROFONDEUR_MAX = 8, 60, 6
_SUITES = (list, deque, tuple)
_SANS_INTERET = (str, int, float, type(None), ModuleType, FunctionType, MethodType)

Pas = Tuple[bool, Any]  # vers un attribut (True, nom), ou vers un élément (False, clé)


class Chemin(NamedTuple):
    """Le chemin d'une variable à une suite de cartes ; il survit à « tas = tas[1:] »."""

    code: CodeType | None  # la fonction ou le module de la variable ; None pour une expression
    variable: str
    pas: tuple[Pas, ...] = ()
    # Pour une liste chaînée : d'un maillon au suivant, et à sa carte (None : il est la carte).
    suivant: Pas | None = None
    contenu: Pas | None = None

    def lire(self, cadres: Mapping[CodeType, FrameType]) -> tuple[Any, ...] | None:
        """None tant que la variable n'existe pas."""
        try:
            objet = self._atteindre(cadres)
            if not self.suivant:
                return tuple(objet) if isinstance(objet, _SUITES) else None
            maillons = _maillons(objet, self.suivant)
            cartes = [_suivre(m, self.contenu) for m in maillons] if self.contenu else maillons
            return tuple([carte for carte in cartes if carte is not None])
        except (LookupError, AttributeError, TypeError):
            return None

    def ecrire(self, cadres: Mapping[CodeType, FrameType], cartes: Iterable[Any]) -> None:
        """Remplace les cartes une à une ; TypeError si la suite ne se modifie pas."""
        objet = self._atteindre(cadres)
        if not self.suivant:
            for rang, carte in enumerate(cartes):
                objet[rang] = carte
            return
        if not self.contenu:
            raise TypeError
        pleins = [m for m in _maillons(objet, self.suivant) if _suivre(m, self.contenu) is not None]
        attribut, cle = self.contenu
        for maillon, carte in zip(pleins, cartes):
            (vars(maillon) if attribut else maillon)[cle] = carte

    def porteurs(self, cadres: Mapping[CodeType, FrameType]) -> list[Any]:
        """Les objets traversés, de la variable à la suite de cartes."""
        with suppress(LookupError, AttributeError, TypeError):
            etapes = [self._replace(pas=self.pas[:n]) for n in range(len(self.pas) + 1)]
            return [etape._atteindre(cadres) for etape in etapes]
        return []

    def __str__(self) -> str:
        pas = (f".{cle}" if attribut else f"[{cle!r}]" for attribut, cle in self.pas)
        return re.sub(r"\._[^\W_]\w*?(?=__[^\W_])", ".", self.variable + "".join(pas))

    def _atteindre(self, cadres: Mapping[CodeType, FrameType]) -> Any:
        if self.code:
            objet = cadres[self.code].f_locals[self.variable]
        else:
            objet = _evaluer(self.variable, cadres)
        for attribut, cle in self.pas:
            objet = getattr(objet, cle) if attribut else objet[cle]
        return objet


def _suivre(objet: Any, pas: Pas) -> Any:
    return getattr(objet, pas[1]) if pas[0] else objet[pas[1]]


def _maillons(premier: Any, suivant: Pas) -> list[Any]:
    maillons: list[Any] = []
    maillon, sorte, (attribut, cle) = premier, type(premier), suivant
    with suppress(LookupError, AttributeError, TypeError):  # au bout de la chaîne
        while type(maillon) is sorte and len(maillons) <= TAS_MAX:
            ensuite = getattr(maillon, cle) if attribut else maillon[cle]
            maillons.append(maillon)
            if ensuite is premier:
                break
            maillon = ensuite
    return maillons


_expressions: dict[str, CodeType] = {}


def _evaluer(expression: str, cadres: Mapping[CodeType, FrameType]) -> Any:
    """Dans la dernière fonction apparue où l'expression a un sens."""
    if expression not in _expressions:
        _expressions[expression] = compile(expression.strip(), "--tas", "eval")
    for cadre in reversed(list(cadres.values())):
        with suppress(Exception):
            return eval(_expressions[expression], cadre.f_globals, cadre.f_locals)
    raise LookupError


def explorer(
    racines: Iterable[Chemin], cadres: Mapping[CodeType, FrameType]
) -> Iterator[tuple[Chemin, tuple[Any, ...]]]:
    """Les suites de cartes possibles, chacune par son premier chemin."""
    vus: dict[int, object] = {}
    for racine in racines:
        a_voir = deque((racine, objet) for objet in racine.porteurs(cadres))
        while a_voir:
            chemin, objet = a_voir.popleft()
            if id(objet) in vus or isinstance(objet, _SANS_INTERET):
                continue
            vus[id(objet)] = objet
            enfants = dict(_enfants(objet))
            chaines = list(_chaines(chemin, objet, enfants))
            for suite in [chemin] if isinstance(objet, _SUITES) and not chaines else chaines:
                cartes = suite.lire(cadres) or ()
                if _TAILLE_MIN <= len(cartes) <= _TAILLE_MAX and traits(cartes[0]):
                    yield suite, cartes
            if len(chemin.pas) < _PROFONDEUR_MAX and not chaines:
                a_voir += [(chemin._replace(pas=(*chemin.pas, p)), e) for p, e in enfants.items()]


def _chaines(chemin: Chemin, objet: Any, enfants: dict[Pas, Any]) -> Iterator[Chemin]:
    liens = [pas for pas, enfant in enfants.items() if type(enfant) is type(objet)]
    for lien in liens if len(enfants) <= _ENFANTS_MAX else ():
        if len(maillons := _maillons(objet, lien)) >= _TAILLE_MIN:
            second = dict(_enfants(maillons[1]))  # le premier peut être une sentinelle vide
            contenus = [p for p in second if p != lien and traits(second[p])]
            if not isinstance(objet, _SUITES):
                contenus = [p for p in contenus if type(second[p]) is not type(objet)]
            yield chemin._replace(suivant=lien, contenu=contenus[0] if len(contenus) == 1 else None)


def _enfants(objet: Any) -> list[tuple[Pas, Any]]:
    if isinstance(objet, (dict, *_SUITES)) and not getattr(objet, "__dict__", None):
        if len(objet) > _ENFANTS_MAX:
            return []
        elements = objet.items() if isinstance(objet, dict) else enumerate(objet)
        return [((False, cle), valeur) for cle, valeur in elements]
    attributs = dict(getattr(objet, "__dict__", {}))
    for nom in getattr(type(objet), "__slots__", ()):
        attributs[nom] = getattr(objet, nom, None)
    utiles = [((True, nom), v) for nom, v in attributs.items() if nom not in vars(type)]
    return utiles if len(utiles) <= _ATTRIBUTS_MAX else []


def traits(carte: Any, profondeur: int = 2) -> tuple[str | float, ...]:
    """Les nombres et les textes dont une carte est faite."""
    if isinstance(carte, Enum):
        return (carte.name, *traits(carte.value, 0))
    if isinstance(carte, (str, int, float)):
        return () if isinstance(carte, bool) else (carte,)
    if not profondeur or isinstance(carte, (*_SANS_INTERET, type)):
        return ("",) * (carte is None and profondeur < 2)  # la couleur d'un joker
    if hasattr(carte, "__index__"):  # un entier de NumPy
        return (int(carte),)
    return tuple(t for _pas, enfant in _enfants(carte) for t in traits(enfant, profondeur - 1))
