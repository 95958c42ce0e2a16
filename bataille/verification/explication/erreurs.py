"""Dire en français une erreur de Python, et à quelle ligne elle se corrige."""

from __future__ import annotations

import re
from collections.abc import Iterable

from ..execution.mouvements import Erreur
from ..source.lieux import Lieu
from ..source.programme import Programme
from .erreurs_connues import ERREURS_CONNUES
from .origine_des_erreurs.appels import parentheses_oubliees
from .origine_des_erreurs.contexte import Contexte, Explication
from .selon_le_devoir import avec_les_noms


def expliquer(erreur: Erreur, programme: Programme) -> Explication | None:
    """Celle de la première erreur connue qui s'applique."""
    for connue in ERREURS_CONNUES:
        lu = re.search(connue.motif, f"{erreur.exception}: {erreur.message}")
        if not lu:
            continue
        nom = lu[lu.lastindex] if lu.lastindex else ""
        details = connue.chercher(Contexte(nom, erreur, programme))
        if details is None or (details.lieu and details.lieu.fichier in programme.fournis):
            continue
        modele = avec_les_noms(connue.texte, programme.noms)
        texte = modele.format(nom=nom, mot=details.mot, classe=details.classe)
        return Explication(texte, details.lieu, machine=connue.machine)
    return None


def expliquer_au_mieux(
    erreur: Erreur | None, executees: Iterable[Lieu], programme: Programme
) -> Explication | None:
    """Celle de l'erreur si elle sait sa ligne ; sinon, des parenthèses oubliées passent devant."""
    explication = expliquer(erreur, programme) if erreur else None
    if explication and explication.lieu:
        return explication
    return parentheses_oubliees(executees, programme) or explication
