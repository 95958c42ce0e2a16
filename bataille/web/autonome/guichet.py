"""Ce que la page demande à Python. Questions et réponses ne sont que du JSON."""

from __future__ import annotations

import json
from typing import Callable

from ...coeur.erreurs import ErreurBataille
from ..reponses import donner_la_partie, donner_un_avis
from . import classe, disque, eleve

_QUESTIONS: dict[str, Callable[..., object]] = {
    "verifier": donner_un_avis,
    "partie": donner_la_partie,
    "ouvrir": eleve.ouvrir,
    "deballer": classe.deballer_la_classe,
    "extraire": classe.extraire,
    "examiner": classe.examiner_a_part,
    "noter": classe.noter,
    "conclure": classe.conclure,
}


def repondre(question: str, arguments: str, suivre: Callable[[int, int], object]) -> str:
    try:
        if question == "juger":
            return json.dumps(eleve.juger(suivre, *json.loads(arguments)))
        return json.dumps(_QUESTIONS[question](*json.loads(arguments)))
    except ErreurBataille as erreur:
        return json.dumps({"refus": disque.sans_chemin(str(erreur))})
