"""La valeur et le nom de chaque carte de l'élève, selon une façon de les lire."""

from __future__ import annotations

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Callable, Dict, Optional

from ....coeur.cartes import NOMBRES, Carte
from ....coeur.erreurs import ErreurBataille
from ....notation import ecrire_carte
from ..cartes import Traits
from ..mouvements import DeuxTas
from .noms_des_cartes import couleur_nommee, valeur_nommee

AS, JOKER = 12, 13  # leur valeur dans le jeu de 54
AS_FAIBLE = -1  # quand il vaut moins que le deux
VALEURS_MAX = 15  # treize valeurs et deux jokers
_LONGUEUR_D_UN_TRAIT = 12  # une borne sur ce qui est affiché
Lire = Callable[[Traits], Optional[int]]


class Valeurs(Dict[int, Optional[int]]):
    """Une façon de lire les cartes : par numéro, leur valeur, ou None si ce n'en est pas une."""

    def __init__(
        self, traits: Sequence[Traits], lire: Lire, jeu: str, sure: bool = True, largeur: int = 0
    ) -> None:
        self.traits, self.lire, self.jeu = traits, lire, jeu
        self.sure = sure  # sinon, un mauvais gagnant accuserait plutôt cette lecture
        self.largeur = largeur  # le nombre de traits d'une carte : ce qui en a plus est un intrus

    def __missing__(self, numero: int) -> int | None:
        try:
            self[numero] = self.lire(self.traits[numero])
        except (IndexError, TypeError, ValueError):
            self[numero] = None
        return self[numero]

    def inconnues(self, tas: DeuxTas) -> list[int]:
        """Les cartes de ces tas dont cette lecture ne dit pas la valeur."""
        return [numero for un in tas for numero in un if self[numero] is None]

    def carte(self, numero: int) -> Carte:
        """Sa valeur et, si elle est connue, sa couleur."""
        traits, valeur = self.traits[numero], self[numero] or 0
        if valeur < 0:
            valeur = AS
        if self.jeu != NOMBRES and _est_un_couple_de_l_enonce(traits, valeur):
            return valeur, int(traits[1])
        return valeur, _couleur(traits) if self.jeu == "54" else None

    def nommer(self, numero: int) -> str:
        """Son nom usuel ou, s'il n'est pas connu, ce dont elle est faite dans le programme."""
        traits = self.traits[numero]
        if len(traits) > self.largeur:
            return "[plusieurs cartes]"
        if self.jeu != NOMBRES and self[numero] is not None:
            with suppress(ErreurBataille):  # un nombre égaré dans un tas peut dépasser l'as
                return ecrire_carte(self.carte(numero), self.jeu)
        if not traits:
            return "None"
        texte = ",".join(str(trait)[:_LONGUEUR_D_UN_TRAIT] for trait in traits[:2])
        return texte if len(traits) == 1 else f"({texte})"

    def mots(self, numero: int) -> list[str]:
        """Les noms que le programme donne à sa valeur."""
        mots = re.findall(r"\w+", " ".join(_textes(self.traits[numero])))
        return [mot for mot in mots if valeur_nommee(mot) == self[numero]]


def _est_un_couple_de_l_enonce(traits: Traits, valeur: int) -> bool:
    """Vrai si ces traits commencent par (i, j) : cette valeur, puis le numéro d'une couleur."""
    return len(traits) >= 2 and traits[0] == valeur and traits[1] in (0, 1, 2, 3)


def _textes(traits: Traits) -> list[str]:
    return [trait for trait in traits if isinstance(trait, str)]


def _couleur(traits: Traits) -> int | None:
    for texte in _textes(traits):
        couleur = couleur_nommee(texte)
        if couleur is not None:
            return couleur
    return None
