"""Les donnes en texte : « A♠ 10♥ Q♦ / 7♣ K♠ 9♥ »."""

from __future__ import annotations

import os
import re
import warnings

from ..coeur.cartes import Donne
from ..coeur.erreurs import ErreurBataille, citer, usage, verifier_type
from .ecriture import ecrire_carte, ecrire_donne, ecrire_main, nommer_carte

__all__ = ["ecrire_carte", "ecrire_donne", "ecrire_main", "lire_donne", "nommer_carte"]


@usage('lire_donne("A K / 7 8")')
def lire_donne(texte: str | os.PathLike[str]) -> Donne:
    """Lit une donne, ou le fichier d'un `Path` ; les avertissements passent par `warnings`."""
    # Importés tard : une partie ordinaire démarre plus vite.
    from ..outils.lecteur import lire_texte
    from .lecture import lire

    verifier_type("texte", texte, (str, os.PathLike), 'un texte, comme "A K / 7 8", ou un Path')
    if not isinstance(texte, str):
        texte = lire_texte(os.fsdecode(texte))
    elif re.fullmatch(r"[^#\n]*\.(txt|csv)", texte, re.IGNORECASE):
        raise ErreurBataille(
            f"{citer(texte)} est un nom de fichier : écrivez lire_donne(Path(...))"
        )
    lecture = lire(texte)
    for avertissement in lecture.avertissements:
        warnings.warn(avertissement, stacklevel=3)
    return lecture.donne
