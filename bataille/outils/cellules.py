"""Lire le code d'un carnet Jupyter."""

from __future__ import annotations

import json

from ..coeur.erreurs import ErreurBataille

CELLULE = "# [cellule "  # ce qui précède chacune, dans un carnet mis à plat


def cellules_de_code(texte: str, nom: str) -> list[str]:
    try:
        cellules = json.loads(texte)["cells"]
        return ["".join(c["source"]) for c in cellules if c["cell_type"] == "code"]
    except (ValueError, LookupError, TypeError, RecursionError):
        raise ErreurBataille(f"« {nom} » n'est pas un carnet Jupyter, ou il est abîmé") from None
