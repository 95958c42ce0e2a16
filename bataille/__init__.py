"""Le jeu de la bataille.

>>> from bataille import Partie
>>> Partie(graine=1).jouer().issue
'victoire'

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
