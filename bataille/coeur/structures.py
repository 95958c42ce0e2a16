"""La pile et la file du cours. Ajouter, retirer ou compter prend un temps constant."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Iterator
from typing import Generic, TypeVar

from .erreurs import usage, verifier_suite

T = TypeVar("T")


class _Structure(Generic[T]):
    """Ce que la pile et la file ont en commun."""

    def __init__(self, elements: Iterable[T] = ()) -> None:
        # Une liste ne conviendrait pas à la file : pop(0) décale tous ses éléments.
        self._elements = deque(verifier_suite("elements", elements, "une liste, comme [1, 2, 3]"))

    def est_vide(self) -> bool:
        return not self._elements

    def longueur(self) -> int:
        return len(self._elements)

    taille = longueur  # le nom qu'emploient les sujets du bac

    def vider(self) -> None:
        self._elements = deque()

    def affiche(self) -> None:
        try:
            print(self)
        except UnicodeEncodeError:  # une sortie en cp1252, sous Windows
            dessin = str(self).replace("→", "->").replace("‾", "-")
            print(dessin.encode("ascii", "replace").decode())

    def __len__(self) -> int:
        return len(self._elements)

    def __eq__(self, autre: object) -> bool:
        return isinstance(autre, type(self)) and self._elements == autre._elements

    def __copy__(self) -> _Structure[T]:
        return type(self)(self._elements)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({list(self._elements)})"


@usage("Pile([1, 2, 3])")
class Pile(_Structure[T]):
    """Dernier entré, premier sorti. `Pile([1, 2, 3])` empile 1, puis 2, puis 3."""

    def empiler(self, element: T) -> None:
        self._elements.append(element)

    def depiler(self) -> T:
        if not self._elements:
            raise IndexError("impossible de dépiler : la pile est vide")
        return self._elements.pop()

    def sommet(self) -> T:
        if not self._elements:
            raise IndexError("pas de sommet : la pile est vide")
        return self._elements[-1]

    def __iter__(self) -> Iterator[T]:
        """Parcourt la pile du sommet au fond, sans la modifier."""
        return reversed(self._elements)

    def __str__(self) -> str:
        textes = [str(element) for element in self]
        largeur = max(map(len, textes), default=1)
        etages = [f"|{texte:^{largeur}}|" for texte in textes]
        return "\n".join([*etages, "‾" * (largeur + 2)])


@usage("File([1, 2, 3])")
class File(_Structure[T]):
    """Premier entré, premier sorti. `File([1, 2, 3])` enfile 1, puis 2, puis 3."""

    def enfiler(self, element: T) -> None:
        self._elements.append(element)

    def defiler(self) -> T:
        if not self._elements:
            raise IndexError("impossible de défiler : la file est vide")
        return self._elements.popleft()

    def tete(self) -> T:
        if not self._elements:
            raise IndexError("pas de tête : la file est vide")
        return self._elements[0]

    def __iter__(self) -> Iterator[T]:
        """Parcourt la file de la tête à la queue, sans la modifier."""
        return iter(self._elements)

    def __str__(self) -> str:
        return "→ " + " | ".join(map(str, reversed(self._elements))) + " →"
