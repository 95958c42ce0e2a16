"""Les méthodes d'une classe qui se dit une pile ou une file, trouvées par leurs noms."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

from ....devoir.devoir import Noms
from ....outils.francais import sans_accents
from ..mouvements import TAS_MAX

_VIDE = ("est_vide", "estvide", "est_pile_vide", "est_file_vide", "is_empty", "isempty")
_LONGUEUR = ("longueur", "taille", "__len__", "size")
# Par début de nom de classe, les noms usuels de la méthode qui ajoute et de celle qui retire.
SORTES = {
    "pile": (("empiler", "empile"), ("depiler", "depile")),
    "file": (("enfiler", "enfile", "emfiler"), ("defiler", "defile")),
    "stack": (("push",), ("pop",)),
    "queue": (("enqueue",), ("dequeue",)),
}


class Methodes(NamedTuple):
    """Les noms de celles d'une pile ou d'une file ; "" pour celle qui manque."""

    ajouter: str
    retirer: str
    est_vide: str
    longueur: str


def methodes_de(classe: type, sorte: str, du_devoir: Noms) -> Methodes:
    """Les noms que cette classe donne à ses méthodes. `sorte` est une clé de SORTES."""
    siens = (nom for parente in classe.__mro__[:-1] for nom in vars(parente))
    noms = {(nom if nom.isascii() else sans_accents(nom)).lower(): nom for nom in siens}

    def choisir(voulu: str, usuels: tuple[str, ...]) -> str:
        proches = (sans_accents(voulu).lower(), *usuels)
        trouves = [voulu, *(noms[nom] for nom in proches if nom in noms)]
        return next((nom for nom in trouves if callable(getattr(classe, nom, None))), "")

    ajouts, retraits = SORTES[sorte]
    en_francais = sorte in ("pile", "file")
    ajouter, retirer = du_devoir.de(sorte.capitalize())[:2] if en_francais else ("", "")
    return Methodes(
        choisir(ajouter, ajouts),
        choisir(retirer, retraits),
        choisir(du_devoir.est_vide, _VIDE),
        choisir(du_devoir.longueur, _LONGUEUR),
    )


def remplacer(structure: Any, methodes: Methodes, cartes: Sequence[Any]) -> list[Any]:
    """Rend ce qui sort de cette structure, puis y met ces cartes."""
    ajouter = getattr(structure, methodes.ajouter)
    retirer = getattr(structure, methodes.retirer)
    sorties: list[Any] = []
    # Une structure fausse peut ne jamais se vider.
    while not _est_vide(structure, methodes) and len(sorties) <= 2 * TAS_MAX:
        sorties.append(retirer())
    for carte in cartes:
        ajouter(carte)
    return sorties


def _est_vide(structure: Any, methodes: Methodes) -> bool:
    if methodes.est_vide:
        return bool(getattr(structure, methodes.est_vide)())
    return not getattr(structure, methodes.longueur)()
