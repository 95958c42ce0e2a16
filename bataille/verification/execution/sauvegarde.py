"""Sauvegarder un objet du programme, pour le vider puis le remettre exactement comme il était.

`copy.deepcopy` ne convient pas : il copierait aussi les cartes, que l'on reconnaît à leur identité,
et ne dirait pas si l'objet a changé depuis.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable
from typing import Any

from .cartes import SANS_CARTES, sont_les_memes_objets

_OBJETS_MAX = 2000  # une borne de coût ; une file chaînée de 54 cartes en a le double au plus
_COLLECTIONS = (list, deque, dict, tuple)
_SANS_CONTENU = frozenset({*SANS_CARTES, bool, type})


def sorte_a_ne_pas_fouiller(carte: object) -> str:
    """Le nom de sa classe ; rien pour une liste ou un dictionnaire, qui servent aussi de tas."""
    return "" if isinstance(carte, (list, dict)) else type(carte).__name__


class Sauvegarde:
    """Les listes, les dictionnaires et les attributs que l'on atteint depuis un objet."""

    def __init__(self, objet: object, sorte_des_cartes: str) -> None:
        """Les objets dont la classe s'appelle `sorte_des_cartes` ne sont pas fouillés."""
        self.objet = objet
        self._conteneurs = _conteneurs(objet, sorte_des_cartes)
        self._copies = list(map(_copier, self._conteneurs))

    def __len__(self) -> int:
        return len(self._conteneurs)

    def est_a_jour(self) -> bool:
        """Vrai si l'objet n'a pas changé depuis."""
        try:
            return self._conteneurs == self._copies
        except Exception:  # le __eq__ d'une carte a reçu autre chose qu'une carte : elle a bougé
            return False

    def remettre(self) -> None:
        """Ne vide pas ce qui n'a pas changé : le programme le parcourt peut-être."""
        for conteneur, copie in zip(self._conteneurs, self._copies):
            if isinstance(conteneur, list):
                conteneur[:] = copie
            elif isinstance(conteneur, dict):
                if conteneur.keys() != copie.keys():
                    conteneur.clear()
                conteneur.update(copie)
            elif not sont_les_memes_objets(conteneur, copie):
                conteneur.clear()
                conteneur.extend(copie)


def _copier(conteneur: Any) -> Any:
    """Sans sa méthode `copy`, qui rappellerait le constructeur d'une classe de l'élève."""
    if isinstance(conteneur, deque):
        return deque(conteneur)
    return dict(conteneur) if isinstance(conteneur, dict) else list(conteneur)


def _conteneurs(racine: object, sorte_des_cartes: str) -> list[Any]:
    """Tout ce qui peut changer dans cet objet ; les attributs d'un objet sont son `__dict__`."""
    conteneurs: list[Any] = []
    objets, vus = [racine], {id(racine)}
    for objet in objets:  # la liste s'allonge pendant qu'on la parcourt
        enfants: list[Any] = []
        attributs = getattr(objet, "__dict__", None)
        if type(attributs) is dict:
            conteneurs.append(attributs)
            enfants += attributs.values()
        if isinstance(objet, _COLLECTIONS):
            enfants += _elements_a_fouiller(objet, sorte_des_cartes)
            if not isinstance(objet, tuple):
                conteneurs.append(objet)
        for enfant in enfants:
            sorte = type(enfant)
            if sorte in _SANS_CONTENU or sorte.__name__ == sorte_des_cartes:
                continue
            identite = id(enfant)
            if identite not in vus and len(vus) < _OBJETS_MAX:
                vus.add(identite)
                objets.append(enfant)
    return conteneurs


def _elements_a_fouiller(collection: Any, sorte_des_cartes: str) -> Iterable[Any]:
    """Aucun s'il n'y a là que des cartes et des cases vides : un tableau en a des milliers."""
    elements = collection.values() if isinstance(collection, dict) else collection
    sortes = set(map(type, elements)) - _SANS_CONTENU
    return elements if any(sorte.__name__ != sorte_des_cartes for sorte in sortes) else ()
