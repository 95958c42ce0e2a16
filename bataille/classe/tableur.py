"""Lire et écrire un CSV qui passe par un tableur."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterable, Sequence

from ..coeur.erreurs import ErreurBataille
from ..outils.lecteur import decoder

# Ce qu'un tableur prendrait pour une formule, un nombre ou une date.
_PAS_DU_TEXTE = re.compile(r"'*\s*[=+\-@]|'*\s*\d[\d\WeE]*$")


def lire(contenu: bytes, nom: str) -> list[list[str]]:
    """Ses lignes, toutes de la même longueur. La première désigne le séparateur."""
    texte = re.sub(r"\Asep=.\s*", "", decoder(contenu).lstrip("\ufeff\r\n"))
    separateur = max(";,\t", key=re.split(r"[\r\n]", texte)[0].count)
    try:
        lues = csv.reader(io.StringIO(texte, None), delimiter=separateur, skipinitialspace=True)
        lignes = [ligne for ligne in lues if "".join(ligne).strip()]
    except csv.Error:
        lignes = []
    if "\0" in texte or not lignes:
        raise ErreurBataille(f"« {nom} » n'est pas un tableau CSV : enregistrez-le dans ce format")
    largeur = max(map(len, lignes))
    return [ligne + [""] * (largeur - len(ligne)) for ligne in lignes]


def ecrire(lignes: Iterable[Sequence[str | int]], separateur: str) -> bytes:
    texte = io.StringIO()
    csv.writer(texte, delimiter=separateur, quoting=csv.QUOTE_NONNUMERIC).writerows(lignes)
    return texte.getvalue().encode("utf-8-sig", "replace")  # sans la marque, Excel lit du cp1252


def proteger(texte: str) -> str:
    """Le texte, après une apostrophe si le tableur risque d'y voir autre chose."""
    return f"'{texte}" if _PAS_DU_TEXTE.match(texte) else texte


def sans_protection(texte: str) -> str:
    return texte[1:] if texte.startswith("'") and _PAS_DU_TEXTE.match(texte[1:]) else texte
