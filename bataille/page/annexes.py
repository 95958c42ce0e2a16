"""Les bibliothèques du Markdown, que la page ne déplie qu'à la première demande."""

from __future__ import annotations

import shutil
import sys
from functools import lru_cache
from pathlib import Path

from . import fichiers_en_memoire

ANNEXE = Path("/rapport.zip")


@lru_cache(maxsize=None)
def deplier_les_bibliotheques() -> None:
    """latex2mathml ouvre un de ses fichiers : il ne s'importe pas depuis un zip."""
    if ANNEXE.is_file():
        dossier = fichiers_en_memoire.nouveau_dossier()
        shutil.unpack_archive(ANNEXE, dossier)
        sys.path.append(str(dossier))
