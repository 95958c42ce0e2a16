"""Ce qui tient lieu d'une étape fausse ou absente, pour essayer les autres."""

from __future__ import annotations

import ast
from collections import deque
from collections.abc import Sequence
from difflib import get_close_matches
from typing import Any, Callable

from ...coeur.cartes import NOMBRES, Carte, Donne
from ...coeur.regles import Regles
from ...coeur.table import Table
from ...devoir.devoir import SYNONYMES, Devoir, Noms
from ..source.blocs import Bloc, noeuds_de_sorte
from ..source.squelette import RESSEMBLANCE_MIN
from .gardes import Empechement
from .structures.methodes import methodes_de, remplacer

# Celles qu'appelle Python lui-même, pour len, for ou les crochets.
_SPECIALES = ("__len__", "__iter__", "__getitem__", "__contains__", "__bool__", "__add__")


def remplacante(nom: str, vraie: Sequence[Bloc], noms: Noms) -> type:
    """Une classe juste, qui n'offre que les méthodes du sujet.

    `vraie` est la classe qu'elle remplace, puis ses parentes. Lui demander ce que seule la vraie
    peut avoir lève `Empechement` : ce n'est pas une faute.
    """
    siens = _membres(vraie) | {noms.longueur}  # bien des cours en donnent une à la pile
    contenus: dict[object, deque[Any]] = {}

    def empecher(_objet: object = None, membre: object = None, *_autres: object) -> Any:
        quoi = f"« {membre} »" if isinstance(membre, str) else "une possibilité"
        raise Empechement(
            f"ce code emploie {quoi}, que la {nom} du sujet n'a pas : il lui faut la vôtre, juste"
        )

    def creer(objet: object, *arguments: object) -> None:
        if arguments and _accepte_un_argument(vraie):
            empecher()
        if arguments:
            recus = len(arguments) + 1
            raise TypeError(f"{nom}.__init__() takes 1 positional argument but {recus} were given")
        contenus[objet] = deque()

    def attribut(_objet: object, demande: str) -> Any:
        if demande in siens or not _est_une_meprise(demande, noms):
            empecher(_objet, demande)
        raise AttributeError(f"'{nom}' object has no attribute '{demande}'")

    def retirer(objet: object) -> Any:
        if not contenus[objet]:
            raise IndexError(f"la {nom.lower()} est vide")
        return contenus[objet].pop() if nom == "Pile" else contenus[objet].popleft()

    gestes: list[Callable[..., object]] = [
        lambda objet, element: contenus[objet].append(element),
        retirer,
        lambda objet: not contenus[objet],
        lambda objet: len(contenus[objet]),
    ]
    membres = {"__init__": creer, "__getattr__": attribut, "__setattr__": empecher}
    membres.update(dict.fromkeys(siens.intersection(_SPECIALES), empecher))
    for methode, geste in zip(noms.de(nom), gestes):
        geste.__name__, geste.__qualname__ = methode, f"{nom}.{methode}"
        membres[methode] = geste
        membres.setdefault(SYNONYMES.get(methode, methode), geste)
    return type(nom, (), membres)


def _membres(vraie: Sequence[Bloc]) -> set[str]:
    """Les méthodes et les attributs de la vraie classe."""
    membres = set()
    for noeud in noeuds_de_sorte(ast.AST, vraie):
        if isinstance(noeud, ast.FunctionDef):
            membres.add(noeud.name)
        elif isinstance(noeud, ast.Attribute) and isinstance(noeud.ctx, ast.Store):
            membres.add(noeud.attr)
    return membres


def _accepte_un_argument(vraie: Sequence[Bloc]) -> bool:
    if not (vraie and vraie[0].noeud):
        return True  # rien ne dit le contraire
    methodes = noeuds_de_sorte(ast.FunctionDef, vraie)
    return any(une.name == "__init__" and len(une.args.args) > 1 for une in methodes)


def _est_une_meprise(attribut: str, noms: Noms) -> bool:
    """Vrai pour une méthode des listes, ou pour une méthode du sujet mal écrite ou mal placée."""
    return hasattr(list, attribut) or bool(get_close_matches(attribut, noms, 1, RESSEMBLANCE_MIN))


Trouver = Callable[[str], Any]  # ce que le programme appelle ainsi


def debut_de_pli(trouver: Trouver, en_paires: bool, devoir: Devoir) -> Callable[[Any, Any], object]:
    """Un `jouer_pli` pour des tas à égalité : il ne fait que mener à la bataille de l'élève."""

    def jouer_pli(*tas: Any) -> object:
        paire = tuple(
            getattr(un, methodes_de(type(un), "file", devoir.noms).retirer)() for un in tas
        )
        if "card" in devoir.exige:
            gauche, droite = (trouver("Card")(*carte) for carte in paire)
            gauche.affiche_bataille(droite)
        return trouver("jouer_bataille")(*tas, [paire] if en_paires else list(paire))

    return jouer_pli


def pli_du_moteur(noms: Noms, *tas: Any) -> None:
    """Un `jouer_pli` muet, que joue le moteur."""
    methodes = [methodes_de(type(un), "file", noms) for un in tas]
    for un, siennes in zip(tas, methodes):
        if not siennes.retirer:
            raise AttributeError(f"'{type(un).__name__}' object has no attribute '{noms.defiler}'")
    mains = tuple(tuple(remplacer(un, siennes, ())) for un, siennes in zip(tas, methodes))
    if not all(mains):
        raise IndexError("la file est vide")
    table = Table(Donne(mains, NOMBRES), Regles(), 0)
    for _evenement in table.jouer_pli():
        pass
    for un, siennes, file in zip(tas, methodes, table.tas.values()):
        remplacer(un, siennes, list(file))


def donne_du_moteur(trouver: Trouver, cartes: Sequence[Carte], noms: Noms) -> dict[str, object]:
    """Les trois fonctions de la distribution, par leur nom."""

    def fabriquer(nom: str, elements: Sequence[object]) -> object:
        structure = trouver(nom)()
        remplacer(structure, methodes_de(type(structure), nom.lower(), noms), elements)
        return structure

    def vider(pile: object) -> list[object]:
        methodes = methodes_de(type(pile), "pile", noms)
        if not methodes.retirer:
            raise AttributeError(
                f"'{type(pile).__name__}' object has no attribute '{noms.depiler}'"
            )
        return remplacer(pile, methodes, ())

    def partager(jeu: object) -> tuple[object, ...]:
        toutes = vider(jeu)
        return tuple(fabriquer("Pile", toutes[premiere::2]) for premiere in (0, 1))

    return {
        "creer_jeu": lambda: fabriquer("Pile", cartes),
        "distribuer": partager,
        "en_file": lambda pile: fabriquer("File", vider(pile)),
    }
