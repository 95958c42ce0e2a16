"""Trouver dans les variables du programme les suites qui peuvent être un tas, et les lire."""

from __future__ import annotations

import re
from collections import deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from types import CodeType, FrameType
from typing import Any, NamedTuple

from .cartes import SANS_CARTES, SUITES, Acces, enfants, traits
from .traceur import Fonction

TAS_MAX = 200  # un tas qui enfle à ce point n'a plus rien à nous apprendre
_CHAINE_MIN, _PROFONDEUR_MAX = 3, 6


class Methodes(NamedTuple):
    """Les noms de celles d'une pile ou d'une file ; "" pour celle qui manque."""

    ajouter: str
    retirer: str
    est_vide: str
    longueur: str


class Chemin(NamedTuple):
    """Le chemin d'une variable à une suite de cartes ; il survit à « tas = tas[1:] »."""

    fonction: Fonction
    variable: str  # ou une expression
    acces: tuple[Acces, ...] = ()
    # Pour une liste chaînée : d'un maillon au suivant, et à sa carte (None : il est la carte).
    suivant: Acces | None = None
    contenu: Acces | None = None
    methodes: Methodes | None = None  # pour une file que l'on ne lit qu'en la faisant tourner

    def lire(
        self, cadres: Mapping[Fonction, FrameType], avant: Sequence[Any]
    ) -> Sequence[Any] | None:
        """Une copie de la suite ; None si elle vaut toujours `avant`, ou si elle n'existe pas."""
        try:
            objet = self.atteindre(cadres)
            if type(objet) is list and objet == avant:  # le cas de presque toutes les lignes
                return None
            cartes = self.lire_dans(objet)
            return None if cartes == avant else cartes
        except RecursionError:
            raise
        except Exception:
            return None

    def atteindre(self, cadres: Mapping[Fonction, FrameType]) -> Any:
        cadre = cadres[self.fonction]
        try:
            objet = cadre.f_locals[self.variable]
        except KeyError:
            objet = eval(_compiler(self.variable), cadre.f_globals, cadre.f_locals)
        for attribut, cle in self.acces:
            objet = getattr(objet, cle) if attribut else objet[cle]
        return objet

    def lire_dans(self, objet: Any) -> Sequence[Any] | None:
        if self.methodes:
            return remplacer(objet, self.methodes)
        if not self.suivant:
            return list(objet) if isinstance(objet, SUITES) else None
        maillons = _maillons(objet, self.suivant)
        cartes = [_suivre(m, self.contenu) for m in maillons] if self.contenu else maillons
        return [carte for carte in cartes if carte is not None]

    def ecrire(self, cadres: Mapping[Fonction, FrameType], cartes: Sequence[Any]) -> None:
        """Remplace les cartes une à une ; TypeError si la suite ne se modifie pas."""
        objet = self.atteindre(cadres)
        if self.methodes:
            remplacer(objet, self.methodes, cartes)
        elif not self.suivant:
            for rang, carte in enumerate(cartes):
                objet[rang] = carte
        elif self.contenu:
            attribut, cle = self.contenu
            maillons = _maillons(objet, self.suivant)
            pleins = [m for m in maillons if _suivre(m, self.contenu) is not None]
            for maillon, carte in zip(pleins, cartes):
                (vars(maillon) if attribut else maillon)[cle] = carte
        else:
            raise TypeError

    def noms(self) -> set[str]:
        """Les variables et les attributs dont l'affectation peut changer cette suite."""
        acces = [*self.acces, *filter(None, [self.suivant, self.contenu])]
        attributs = [_sans_prefixe(cle) for attribut, cle in acces if attribut]
        return {*re.findall(r"\w+", self.variable), *attributs}

    def __str__(self) -> str:
        acces = (f".{_sans_prefixe(cle)}" if a else f"[{cle!r}]" for a, cle in self.acces)
        return self.variable + "".join(acces)


def _sans_prefixe(attribut: str) -> str:
    """« _File__cartes » s'écrit « __cartes » dans le programme."""
    return re.sub(r"^_[^\W_]\w*?(?=__[^\W_])", "", attribut)


@lru_cache(maxsize=None)
def _compiler(expression: str) -> CodeType:
    return compile(expression.strip(), "tas", "eval")


def remplacer(structure: Any, methodes: Methodes, cartes: Sequence[Any] | None = None) -> list[Any]:
    """Rend ce qui sort de cette structure, puis y met ces cartes ou, à défaut, les mêmes."""
    ajouter, retirer = (getattr(structure, nom) for nom in methodes[:2])
    mesurer = getattr(structure, methodes.est_vide or methodes.longueur)
    sorties: list[Any] = []
    while bool(mesurer()) != bool(methodes.est_vide) and len(sorties) <= 2 * TAS_MAX:
        sorties.append(retirer())
    for carte in sorties if cartes is None else cartes:
        ajouter(carte)
    return sorties


def _suivre(objet: Any, acces: Acces) -> Any:
    return getattr(objet, acces[1]) if acces[0] else objet[acces[1]]


def _maillons(premier: Any, suivant: Acces) -> list[Any]:
    maillons: list[Any] = []
    maillon, sorte = premier, type(premier)
    with suppress(LookupError, AttributeError, TypeError):  # au bout de la chaîne
        while type(maillon) is sorte and len(maillons) <= TAS_MAX:
            ensuite = _suivre(maillon, suivant)
            maillons.append(maillon)
            if ensuite is premier:
                break
            maillon = ensuite
    return maillons


def explorer(
    racines: Iterable[tuple[Chemin, Any]], files: Mapping[str, Methodes]
) -> Iterator[Chemin]:
    """Les suites non vides que l'on atteint depuis ces objets, chacune par son premier chemin.

    `files` nomme les classes dont le contenu ne se lit que par leurs méthodes.
    """
    vus: dict[int, object] = {}
    for racine in racines:
        a_voir = deque([racine])
        while a_voir:
            chemin, objet = a_voir.popleft()
            if isinstance(objet, SANS_CARTES) or id(objet) in vus:
                continue
            vus[id(objet)] = objet
            siens = dict(enfants(objet))
            if methodes := files.get(type(objet).__name__):
                yield chemin._replace(methodes=methodes)
            elif chaines := list(_chaines(chemin, objet, siens)):
                # Dans une fonction, une variable qui est un maillon ne fait que parcourir la liste.
                if chemin.acces or chemin.fonction[2] == "<module>" or isinstance(objet, SUITES):
                    yield from chaines
                for lien in filter(None, (chaine.suivant for chaine in chaines)):
                    vus.update((id(maillon), maillon) for maillon in _maillons(objet, lien))
            else:
                assez = len(objet) > 4 * (type(objet) is tuple) if isinstance(objet, SUITES) else 0
                if assez and traits(objet[0]):
                    yield chemin
                if len(chemin.acces) < _PROFONDEUR_MAX:
                    a_voir += [
                        (chemin._replace(acces=(*chemin.acces, acces)), enfant)
                        for acces, enfant in siens.items()
                        if not isinstance(enfant, SANS_CARTES)
                    ]


def _chaines(chemin: Chemin, objet: Any, siens: dict[Acces, Any]) -> Iterator[Chemin]:
    for lien in [acces for acces, enfant in siens.items() if type(enfant) is type(objet)]:
        maillons = _maillons(objet, lien)
        if len(maillons) >= (2 * _CHAINE_MIN if isinstance(objet, SUITES) else _CHAINE_MIN):
            second = dict(enfants(maillons[1]))  # le premier peut être une sentinelle vide
            contenus = [acces for acces in second if acces != lien and traits(second[acces])]
            if not isinstance(objet, SUITES):
                contenus = [acces for acces in contenus if type(second[acces]) is not type(objet)]
            yield chemin._replace(suivant=lien, contenu=contenus[0] if len(contenus) == 1 else None)
