"""Le jeu de la bataille.

Les noms de `__all__` forment l'interface stable ; les modules sont internes.
"""

from .affichage.card import Card
from .cartes import CARTES, Donne, distribuer, melanger
from .erreurs import ErreurBataille
from .evenements import (
    Bataille,
    Cycle,
    Elimination,
    Penurie,
    Pose,
    Ramassage,
    Resultat,
    Retournement,
)
from .notation import ecrire_donne, lire_donne
from .partie import Partie
from .regles import Regles
from .structures import File, Pile

__version__ = "1.0.0"

__all__ = [
    "CARTES",
    "Bataille",
    "Card",
    "Cycle",
    "Donne",
    "Elimination",
    "ErreurBataille",
    "File",
    "Partie",
    "Penurie",
    "Pile",
    "Pose",
    "Ramassage",
    "Regles",
    "Resultat",
    "Retournement",
    "distribuer",
    "ecrire_donne",
    "lire_donne",
    "melanger",
]


def _illustrer(classe: type, dessinateur: str) -> None:
    """Un carnet appelle `_repr_svg_` : on l'ajoute d'ici, pour que le cœur ignore les écrans."""

    def _repr_svg_(objet: object) -> object:
        from .affichage import carnet

        return getattr(carnet, dessinateur)(objet)

    classe._repr_svg_ = _repr_svg_  # type: ignore[attr-defined]


_illustrer(Pile, "image_de_pile")
_illustrer(File, "image_de_file")
_illustrer(Partie, "image_de_partie")
