"""Trouver dans les variables du programme les suites qui peuvent être un tas, et les lire."""

from __future__ import annotations

import re
from collections import deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from types import CodeType, FrameType
from typing import Any, NamedTuple

from .cartes import SANS_CARTES, SUITES, Acces, enfants, sont_les_memes_objets, traits
from .comportement import Comportement, Structures
from .maillons import Chaine, chaines_de
from .traceur import Fonction, est_un_module

_PROFONDEUR_MAX = 6  # une borne de coût, en attributs et en indices depuis une variable
_CHAMPS_MAX = 4  # jusque-là, un tuple est pris pour une carte, et non pour un tas


class Chemin(NamedTuple):
    """Le chemin d'une variable à une suite de cartes ; il survit à « tas = tas[1:] »."""

    fonction: Fonction
    variable: str  # ou une expression
    acces: tuple[Acces, ...] = ()
    comportement: Comportement | None = None  # pour une pile ou une file qui se lit en se vidant
    chaine: Chaine | None = None  # pour des maillons que le programme manie sans pile ni file

    def lire(
        self, cadres: Mapping[Fonction, FrameType], avant: Sequence[Any]
    ) -> Sequence[Any] | None:
        """Une copie de la suite ; None si elle vaut toujours `avant`, ou si elle n'existe pas."""
        try:
            objet = self.atteindre(cadres)
            if self.comportement:
                cartes = self.comportement.lire(objet, avant)
                return None if cartes is avant or not (cartes or avant) else cartes
            if type(objet) is list and not self.chaine:  # le cas de presque toutes les lignes
                return None if sont_les_memes_objets(objet, avant) else objet.copy()
            suite = self._lire_dans(objet)
            return None if suite is None or sont_les_memes_objets(suite, avant) else suite
        except RecursionError:
            raise
        except Exception:
            return None

    def atteindre(self, cadres: Mapping[Fonction, FrameType]) -> Any:
        """L'objet qui est au bout de ce chemin."""
        cadre = cadres[self.fonction]
        try:
            objet = cadre.f_locals[self.variable]
        except KeyError:
            objet = eval(_compiler(self.variable), cadre.f_globals, cadre.f_locals)
        for attribut, cle in self.acces:
            objet = getattr(objet, cle) if attribut else objet[cle]
        return objet

    def _lire_dans(self, objet: Any) -> Sequence[Any] | None:
        """Les cartes de l'objet qui est au bout de ce chemin ; None si ce n'est plus une suite."""
        if self.chaine:
            return self.chaine.lire(objet)
        return list(objet) if isinstance(objet, SUITES) else None

    def ecrire(self, cadres: Mapping[Fonction, FrameType], cartes: Sequence[Any]) -> None:
        """Remplace les cartes une à une ; TypeError si la suite ne se modifie pas."""
        objet = self.atteindre(cadres)
        if self.comportement:
            self.comportement.ecrire(objet, cartes)
        elif self.chaine:
            self.chaine.ecrire(objet, cartes)
        else:
            for rang, carte in enumerate(cartes):
                objet[rang] = carte

    def noms(self) -> set[str]:
        """Les variables et les attributs dont l'affectation peut changer cette suite."""
        acces = [*self.acces, *(self.chaine or ())]
        attributs = [_sans_prefixe(cle) for attribut, cle in acces if attribut]
        return {*re.findall(r"\w+", self.variable), *attributs}

    def passe_par(self, autre: Chemin) -> bool:
        meme_depart = (self.fonction, self.variable) == (autre.fonction, autre.variable)
        return meme_depart and self.acces[: len(autre.acces)] == autre.acces

    def __str__(self) -> str:
        texte = self.variable
        for attribut, cle in self.acces:
            texte += f".{_sans_prefixe(cle)}" if attribut else f"[{cle!r}]"
        return texte


def _sans_prefixe(attribut: str) -> str:
    """« _File__cartes » s'écrit « __cartes » dans le programme."""
    return re.sub(r"^_[^\W_]\w*?(?=__[^\W_])", "", attribut)


@lru_cache(maxsize=None)
def _compiler(expression: str) -> CodeType:
    return compile(expression.strip(), "tas", "eval")


def explorer(racines: Iterable[tuple[Chemin, Any]], structures: Structures) -> Iterator[Chemin]:
    """Les suites que l'on atteint depuis ces objets, chacune par son premier chemin."""
    vus: dict[int, object] = {}  # par id ; on garde l'objet, qui céderait son id en mourant
    for racine in racines:
        yield from (chemin for chemin, _objet in _explorer_depuis(racine, structures, vus))


def suites_de(objet: object, structures: Structures) -> dict[Chemin, Sequence[Any]]:
    """Le contenu de chaque liste, et de chaque structure connue, dont cet objet est fait."""
    suites = {}
    for chemin, suite in _explorer_depuis((Chemin(("", 0, ""), ""), objet), structures, {}):
        if not chemin.chaine:
            suites[chemin] = chemin.comportement.lire(suite) if chemin.comportement else list(suite)
    return suites


def _explorer_depuis(
    racine: tuple[Chemin, Any], structures: Structures, vus: dict[int, object]
) -> Iterator[tuple[Chemin, Any]]:
    a_voir = deque([racine])
    while a_voir:
        chemin, objet = a_voir.popleft()
        if isinstance(objet, SANS_CARTES) or id(objet) in vus:
            continue
        vus[id(objet)] = objet
        if comportement := structures.comportement_de(objet):
            yield chemin._replace(comportement=comportement), objet
        elif chaines := chaines_de(objet):
            vus.update((id(un), un) for chaine in chaines for un in chaine.maillons(objet))
            # Dans une fonction, une variable qui est un maillon ne fait que parcourir la liste.
            if chemin.acces or est_un_module(chemin.fonction) or isinstance(objet, SUITES):
                yield from ((chemin._replace(chaine=chaine), objet) for chaine in chaines)
        else:
            if _peut_etre_un_tas(objet):
                yield chemin, objet
            a_voir += _plus_loin(chemin, objet)


def _peut_etre_un_tas(objet: Any) -> bool:
    if not isinstance(objet, SUITES) or len(objet) == 0:
        return False
    if type(objet) is tuple and len(objet) <= _CHAMPS_MAX:
        return False
    return bool(traits(objet[0]))


def _plus_loin(chemin: Chemin, objet: Any) -> list[tuple[Chemin, Any]]:
    """Ceux de ses enfants qui restent à fouiller, chacun avec son chemin."""
    if len(chemin.acces) >= _PROFONDEUR_MAX:
        return []
    return [
        (chemin._replace(acces=(*chemin.acces, acces)), enfant)
        for acces, enfant in enfants(objet)
        if not isinstance(enfant, SANS_CARTES)
    ]
