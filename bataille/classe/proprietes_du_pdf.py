"""Ce qu'un PDF dit de lui-même."""

from __future__ import annotations

import io
from typing import NamedTuple


class Proprietes(NamedTuple):
    """Chacune est vide s'il ne la donne pas."""

    titre: str = ""
    auteur: str = ""
    creation: float = 0  # en secondes depuis 1970


def lire_les_proprietes(contenu: bytes) -> Proprietes:
    from pypdf import PdfReader

    try:
        lues = PdfReader(io.BytesIO(contenu)).metadata
        if not lues:
            return Proprietes()
        date = lues.creation_date
        titre, auteur = str(lues.title or ""), str(lues.author or "")
        return Proprietes(titre, auteur, date.timestamp() if date else 0)
    except Exception:  # sur un fichier abîmé, pypdf en lève de toutes sortes
        return Proprietes()
