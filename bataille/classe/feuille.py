"""La feuille du professeur : une ligne par groupe, pour un tableur réglé en français."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterable

from ..outils.francais import inoffensif
from . import libelles
from .correction import Correction, Groupe

_CELLULE_MAX = 2000  # caractères
# Ce qu'un tableur prendrait pour une formule, un nombre ou une date.
_PAS_DU_TEXTE = re.compile(r"\s*[=+\-@]|\s*\d[\d\WeE]*$")


def feuille(correction: Correction) -> bytes:
    lignes = [_ligne(groupe) for groupe in correction.groupes]
    texte = io.StringIO()
    plume = csv.writer(texte, delimiter=";", quoting=csv.QUOTE_NONNUMERIC)
    plume.writerows([list(lignes[0]), *(ligne.values() for ligne in lignes)])
    return texte.getvalue().encode("utf-8-sig")  # sans cette marque, Excel lit du cp1252


def _ligne(groupe: Groupe) -> dict[str, str | int]:
    enonce = groupe.programme.enonce if groupe.programme else {}
    pages = [rapport.pages for rapport in groupe.rapports if rapport.pages is not None]
    return {
        "Groupe": _texte([groupe.nom]),
        "Programme": libelles.VERDICTS[libelles.verdict(groupe)],
        "Fautes": len(groupe.programme.fautes) if groupe.programme else "",
        "Constats": _texte(libelles.constats(groupe)),
        **{
            titre: {True: "oui", False: "non", None: ""}[enonce.get(cle)]
            for cle, titre in libelles.EXIGENCES.items()
        },
        "Rapports": len(groupe.rapports),
        "Pages du plus long": max(pages) if pages else "",
        "Détail des rapports": _texte(libelles.rapports(groupe)),
        "À comparer avec": _texte(libelles.proches(groupe)),
    }


def _texte(morceaux: Iterable[str]) -> str:
    texte = inoffensif(" | ".join(morceaux))[:_CELLULE_MAX]
    return f"'{texte}" if _PAS_DU_TEXTE.match(texte) else texte
