"""Le jeu de la bataille.

Les noms de `__all__` forment l'interface stable ; les modules sont internes.
"""

import os
import sys

if sys.version_info < (3, 8):  # noqa: UP036 (les imports suivants seraient des SyntaxError)
    _VERSION = sys.version.split()[0]
    print("Erreur : bataille demande Python 3.8 ou plus, et non Python", _VERSION, file=sys.stderr)
    sys.exit(2)

from .affichage.card import Card
from .coeur.cartes import CARTES, Donne, distribuer, melanger
from .coeur.erreurs import ErreurBataille
from .coeur.evenements import (
    Bataille,
    Cycle,
    Elimination,
    Penurie,
    Pose,
    Ramassage,
    Resultat,
    Retournement,
)
from .coeur.partie import Partie
from .coeur.regles import Regles
from .coeur.structures import File, Pile
from .notation import ecrire_donne, lire_donne

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .verification.carnet_ouvert.lancement import verifier_le_carnet
    from .verification.lancement import verifier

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
    "verifier",
    "verifier_le_carnet",
]

# Un carnet donne « bataille.pyz » par un chemin relatif, et la vérification change de dossier.
__path__[:] = map(os.path.abspath, __path__)


def __getattr__(nom: str) -> object:
    """Le vérificateur n'est chargé que pour qui s'en sert."""
    if nom == "verifier":
        from .verification.lancement import verifier

        return verifier
    if nom == "verifier_le_carnet":
        from .verification.carnet_ouvert.lancement import verifier_le_carnet

        return verifier_le_carnet
    raise AttributeError(f"le module bataille n'a pas de nom « {nom} »")


def _repr_svg_(objet: object) -> str:
    """Un carnet l'appelle : on l'ajoute d'ici, pour que le cœur ignore les écrans."""
    from .affichage.carnet import illustrer

    return illustrer(objet)


Pile._repr_svg_ = File._repr_svg_ = Partie._repr_svg_ = _repr_svg_  # type: ignore[attr-defined]
