"""Ce que reçoit reception.js : une question de plus, ou le projet à afficher."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import Dict, NamedTuple

from .projet import Fichier, est_un_programme, renumeroter
from .travail import Travail

Suite = Dict[str, object]


class Choix(NamedTuple):
    libelle: str
    reponse: Mapping[str, object]  # elle s'ajoute aux précédentes
    detail: str = ""


def demander(question: str, choix: Sequence[Choix]) -> Suite:
    return {"question": question, "choix": [un._asdict() for un in choix]}


def conclure(
    travail: Travail,
    fichiers: Sequence[Fichier] | None,
    action: str,
    annonce: str,
    verifier: bool = False,
) -> Suite:
    """Sans `fichiers`, le projet ne change pas. `action` nomme ce changement dans les versions."""
    a_du_code = any(est_un_programme(f["nom"]) for f in fichiers or travail.fichiers)
    return {
        "projet": {"fichiers": renumeroter(fichiers)} if fichiers else None,
        "fiche": asdict(travail.fiche) if travail.fiche else None,
        "action": action,
        "annonce": annonce,
        "a_verifier": "programme" if verifier and a_du_code else None,
    }
