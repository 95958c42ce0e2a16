"""Lire des maillons que le programme manie lui-même, sans fonction qui en fasse une file."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from .cartes import SUITES, Acces, enfants, suivre, traits
from .mouvements import TAS_MAX

# Quelques objets qui se désignent l'un l'autre ne font pas encore une liste chaînée, et des listes
# emboîtées encore moins : on y manquerait les tas (corpus : menu_et_revanche.py).
_OBJETS_CHAINES_MIN = 3
_LISTES_CHAINEES_MIN = 6


class Chaine(NamedTuple):
    suivant: Acces  # d'un maillon à l'autre
    carte: Acces  # d'un maillon à sa carte

    def maillons(self, premier: Any) -> list[Any]:
        """Ceux qui tiennent une carte : le premier peut être une sentinelle."""
        tous = _maillons(premier, self.suivant)
        return [maillon for maillon in tous if suivre(maillon, self.carte) is not None]

    def lire(self, premier: Any) -> list[Any]:
        return [suivre(maillon, self.carte) for maillon in self.maillons(premier)]

    def ecrire(self, premier: Any, cartes: Sequence[Any]) -> None:
        attribut, cle = self.carte
        for maillon, carte in zip(self.maillons(premier), cartes):
            champs = vars(maillon) if attribut else maillon
            champs[cle] = carte


def chaines_de(objet: Any) -> list[Chaine]:
    """Celles qui commencent à cet objet, et dont chaque maillon tient une seule chose.

    Une carte qui est son propre maillon garde, hors du tas, son ancien lien : on y lirait des tas
    qui n'ont jamais existé.
    """
    minimum = _LISTES_CHAINEES_MIN if isinstance(objet, SUITES) else _OBJETS_CHAINES_MIN
    chaines = []
    for lien, second in enfants(objet):
        if type(second) is type(objet) and len(_maillons(objet, lien)) >= minimum:
            cartes = _acces_aux_cartes(second, lien)
            if len(cartes) == 1:
                chaines.append(Chaine(lien, cartes[0]))
    return chaines


def _acces_aux_cartes(maillon: Any, lien: Acces) -> list[Acces]:
    possibles = []
    for acces, enfant in enfants(maillon):
        est_un_voisin = type(enfant) is type(maillon) and not isinstance(maillon, SUITES)
        if acces != lien and not est_un_voisin and traits(enfant):
            possibles.append(acces)
    return possibles


def _maillons(premier: Any, suivant: Acces) -> list[Any]:
    """Ceux de la liste qui commence ici, une fois chacun : un anneau revient sur lui-même."""
    vus: dict[int, Any] = {}
    maillon, sorte = premier, type(premier)
    with suppress(LookupError, AttributeError, TypeError):  # au bout de la chaîne
        while type(maillon) is sorte and len(vus) <= TAS_MAX and id(maillon) not in vus:
            ensuite = suivre(maillon, suivant)
            vus[id(maillon)] = maillon
            maillon = ensuite
    return list(vus.values())
