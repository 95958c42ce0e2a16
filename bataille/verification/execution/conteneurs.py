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
from .traceur import Fonction, est_un_module

TAS_MAX = 200  # un tas qui enfle à ce point n'a plus rien à nous apprendre
_PROFONDEUR_MAX = 6  # une borne de coût, en attributs et en indices depuis une variable
# Quelques objets qui se désignent l'un l'autre ne font pas encore une liste chaînée, et des listes
# emboîtées encore moins : on y manquerait les tas (corpus : menu_et_revanche.py).
_OBJETS_CHAINES_MIN = 3
_LISTES_CHAINEES_MIN = 6
_CHAMPS_MAX = 4  # jusque-là, un tuple est pris pour une carte, et non pour un tas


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
            if type(objet) is list and not self.suivant:  # le cas de presque toutes les lignes
                return None if objet == avant else objet.copy()
            cartes = self.lire_dans(objet)
            return None if cartes == avant else cartes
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

    def lire_dans(self, objet: Any) -> Sequence[Any] | None:
        """Les cartes de l'objet qui est au bout de ce chemin ; None si ce n'est plus une suite."""
        if self.methodes:
            return remplacer(objet, self.methodes)
        if not self.suivant:
            return list(objet) if isinstance(objet, SUITES) else None
        cartes = _maillons(objet, self.suivant)
        if self.contenu:
            cartes = [suivre(maillon, self.contenu) for maillon in cartes]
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
            _remplir(_maillons(objet, self.suivant), self.contenu, cartes)
        else:
            raise TypeError

    def noms(self) -> set[str]:
        """Les variables et les attributs dont l'affectation peut changer cette suite."""
        acces = [*self.acces, *filter(None, [self.suivant, self.contenu])]
        attributs = [_sans_prefixe(cle) for attribut, cle in acces if attribut]
        return {*re.findall(r"\w+", self.variable), *attributs}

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


def remplacer(structure: Any, methodes: Methodes, cartes: Sequence[Any] | None = None) -> list[Any]:
    """Rend ce qui sort de cette structure, puis y met ces cartes ou, à défaut, les mêmes."""
    ajouter = getattr(structure, methodes.ajouter)
    retirer = getattr(structure, methodes.retirer)
    sorties: list[Any] = []
    # Une structure fausse peut ne jamais se vider.
    while not _est_vide(structure, methodes) and len(sorties) <= 2 * TAS_MAX:
        sorties.append(retirer())
    for carte in sorties if cartes is None else cartes:
        ajouter(carte)
    return sorties


def _est_vide(structure: Any, methodes: Methodes) -> bool:
    if methodes.est_vide:
        return bool(getattr(structure, methodes.est_vide)())
    return not getattr(structure, methodes.longueur)()


def suivre(objet: Any, acces: Acces) -> Any:
    attribut, cle = acces
    return getattr(objet, cle) if attribut else objet[cle]


def _remplir(maillons: list[Any], contenu: Acces, cartes: Sequence[Any]) -> None:
    """Met ces cartes dans ceux des maillons qui en tiennent une."""
    attribut, cle = contenu
    pleins = [maillon for maillon in maillons if suivre(maillon, contenu) is not None]
    for maillon, carte in zip(pleins, cartes):
        champs = vars(maillon) if attribut else maillon
        champs[cle] = carte


def _maillons(premier: Any, suivant: Acces) -> list[Any]:
    """Ceux de la liste chaînée qui commence ici ; si elle est circulaire, un seul tour."""
    maillons: list[Any] = []
    maillon, sorte = premier, type(premier)
    with suppress(LookupError, AttributeError, TypeError):  # au bout de la chaîne
        while type(maillon) is sorte and len(maillons) <= TAS_MAX:
            ensuite = suivre(maillon, suivant)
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
    vus: dict[int, object] = {}  # par id ; on garde l'objet, qui céderait son id en mourant
    for racine in racines:
        yield from _explorer_depuis(racine, files, vus)


def _explorer_depuis(
    racine: tuple[Chemin, Any], files: Mapping[str, Methodes], vus: dict[int, object]
) -> Iterator[Chemin]:
    a_voir = deque([racine])
    while a_voir:
        chemin, objet = a_voir.popleft()
        if isinstance(objet, SANS_CARTES) or id(objet) in vus:
            continue
        vus[id(objet)] = objet
        siens = dict(enfants(objet))
        if methodes := files.get(type(objet).__name__):
            yield chemin._replace(methodes=methodes)
        elif liens := _liens(objet, siens):
            yield from _chaines(chemin, objet, liens, vus)
        else:
            if _peut_etre_un_tas(objet):
                yield chemin
            a_voir += _plus_loin(chemin, siens)


def _peut_etre_un_tas(objet: Any) -> bool:
    if not isinstance(objet, SUITES) or len(objet) == 0:
        return False
    if type(objet) is tuple and len(objet) <= _CHAMPS_MAX:
        return False
    return bool(traits(objet[0]))


def _plus_loin(chemin: Chemin, siens: Mapping[Acces, Any]) -> list[tuple[Chemin, Any]]:
    """Ceux de ces enfants qui restent à fouiller, chacun avec son chemin."""
    if len(chemin.acces) >= _PROFONDEUR_MAX:
        return []
    return [
        (chemin._replace(acces=(*chemin.acces, acces)), enfant)
        for acces, enfant in siens.items()
        if not isinstance(enfant, SANS_CARTES)
    ]


def _liens(objet: Any, siens: Mapping[Acces, Any]) -> list[Acces]:
    """Les accès par lesquels cet objet commence une liste chaînée."""
    minimum = _LISTES_CHAINEES_MIN if isinstance(objet, SUITES) else _OBJETS_CHAINES_MIN
    return [
        acces
        for acces, enfant in siens.items()
        if type(enfant) is type(objet) and len(_maillons(objet, acces)) >= minimum
    ]


def _chaines(
    chemin: Chemin, premier: Any, liens: list[Acces], vus: dict[int, object]
) -> Iterator[Chemin]:
    """Les listes chaînées qui commencent à ce maillon ; leurs maillons sont ajoutés à `vus`."""
    # Dans une fonction, une variable qui est un maillon ne fait que parcourir la liste.
    est_une_tete = chemin.acces or est_un_module(chemin.fonction) or isinstance(premier, SUITES)
    for lien in liens:
        maillons = _maillons(premier, lien)
        vus.update((id(maillon), maillon) for maillon in maillons)
        if est_une_tete:
            second = maillons[1]  # le premier peut être une sentinelle vide
            yield chemin._replace(suivant=lien, contenu=_acces_a_la_carte(second, lien))


def _acces_a_la_carte(maillon: Any, lien: Acces) -> Acces | None:
    """None si le maillon a plusieurs traits, ou aucun : il est alors lui-même la carte."""
    possibles = []
    for acces, enfant in enfants(maillon):
        est_un_voisin = type(enfant) is type(maillon) and not isinstance(maillon, SUITES)
        if acces != lien and not est_un_voisin and traits(enfant):
            possibles.append(acces)
    return possibles[0] if len(possibles) == 1 else None
