"""Les noms sous lesquels un programme appelle les méthodes de sa Pile et de sa File.

Un « rôle » est notre nom d'une méthode, comme « defiler » ; `Noms` donne celui du devoir.
"""

from __future__ import annotations

from ...devoir.devoir import SYNONYMES, Noms

AJOUTER, RETIRER = ("empiler", "enfiler"), ("depiler", "defiler")
MESURER = ("est_vide", "longueur")


def avec_son_synonyme(nom: str) -> set[str]:
    """Ce nom, et celui que l'on accepte à sa place. C'est par `len` que s'appelle `__len__`."""
    return {nom, "len" if nom == "__len__" else SYNONYMES.get(nom, nom)}


def noms_possibles(noms: Noms, *roles: str) -> frozenset[str]:
    """Ceux du devoir et les nôtres : de quoi reconnaître un appel, mais non le conseiller."""
    tous = [*roles, *(getattr(noms, role) for role in roles)]
    return frozenset().union(*map(avec_son_synonyme, tous))
