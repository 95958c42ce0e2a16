"""La date qu'un PDF dit être la sienne."""

from __future__ import annotations

import io


def date_de_creation(contenu: bytes) -> float:
    """En secondes depuis 1970 ; 0 s'il n'en a pas."""
    from pypdf import PdfReader

    try:
        proprietes = PdfReader(io.BytesIO(contenu)).metadata
        date = proprietes.creation_date if proprietes else None
        return date.timestamp() if date else 0
    except Exception:  # sur un fichier abîmé, pypdf en lève de toutes sortes
        return 0
