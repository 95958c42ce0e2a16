"""Reconnaître le devoir, quand le professeur le dépose là où vont les rendus."""

from __future__ import annotations

import re
from collections.abc import Sequence
from pathlib import Path

from ...classe.questions import Question
from ...devoir.devoir import Devoir
from ..preparation.fichiers import lire_le_devoir

_APPLIQUER, _RENDU = "appliquer-le-devoir", "c-est-un-rendu"
# Les noms de ce que télécharge « Préparer le devoir », et de leurs copies.
_NOM_D_UN_DEVOIR = re.compile(r"(?i).*\.ini(\.txt)?|bataille.*\.html|(sujet|reglages).*\.zip")


def devoir_depose(dossier: Path, reponses: Sequence[str]) -> Devoir | None:
    """Le devoir à donner à la classe, ou None. Un élève a pu rendre son sujet.zip : on demande."""
    noms = [chemin.name for chemin in dossier.iterdir()]
    if len(noms) != 1 or not _NOM_D_UN_DEVOIR.fullmatch(noms[0]) or _RENDU in reponses:
        return None
    devoir = lire_le_devoir(dossier)
    if devoir and _APPLIQUER not in reponses:
        choix = {_APPLIQUER: "oui : corriger cette classe d'après lui"}
        if noms[0].lower().endswith(".zip"):
            choix[_RENDU] = "non : c'est le rendu d'un élève"
        raise Question(f"« {noms[0]} » est-il le devoir que vous avez distribué ?", choix)
    return devoir
