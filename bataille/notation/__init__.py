"""Les donnes en texte : « A♠ 10♥ Q♦ / 7♣ K♠ 9♥ »."""

from __future__ import annotations

from ..coeur.cartes import Donne
from .ecriture import ecrire_carte, ecrire_donne, ecrire_main, nommer_carte

__all__ = ["ecrire_carte", "ecrire_donne", "ecrire_main", "lire_donne", "nommer_carte"]


def lire_donne(texte: str) -> Donne:
    """Lit une donne ; ce qui mérite un avertissement passe par le module `warnings`."""
    import warnings

    from .lecture import lire  # importé tard : une partie ordinaire démarre plus vite

    lecture = lire(texte)
    for avertissement in lecture.avertissements:
        warnings.warn(avertissement, stacklevel=2)
    return lecture.donne
