"""Ce que la page demande à Python. Questions et réponses ne sont que du JSON."""

from __future__ import annotations

import json
from typing import Callable

from ..bac_a_sable.rendu import repondre as examiner_un_rendu
from ..classe.questions import Question
from ..coeur.erreurs import ErreurBataille
from ..devoir.transport import deballer
from ..verification.modules_du_professeur import essayer_les_modules
from ..web.api_de_la_table import donner_la_partie, donner_un_avis
from . import fichiers_en_memoire
from .eleve import (
    console,
    groupe,
    lecon,
    projet,
    rapport,
    reception,
    rendu,
    sujet,
    travail,
    verdict,
)
from .preparation import fichiers, formulaire
from .professeur.bureau import Bureau, poser

_QUESTIONS: dict[str, Callable[..., object]] = {
    "verifier": donner_un_avis,
    "partie": donner_la_partie,
    "enonce": sujet.enonce,
    "lecon": lecon.lire,
    "depart": travail.depart,
    "changer_de_fiche": groupe.changer_de_fiche,
    "renommer": travail.renommer_dans_le_rapport,
    "ouvrir": projet.ouvrir,
    "recevoir": reception.recevoir,
    "renumeroter": projet.renumeroter,
    "controler": rendu.controler,
    "exporter": rendu.exporter,
    "arbitrer": verdict.juger_le_texte,
    "rediger": verdict.rediger,
    "rapport": rapport.composer,
    "longueur": rapport.juger_la_longueur,
    "preparation.remplir": formulaire.remplir,
    "preparation.relire": formulaire.relire,
    "preparation.ouvrir": fichiers.ouvrir,
    "preparation.exemple": fichiers.exemple,
    "preparation.pour_la_page": fichiers.pour_la_page,
    "preparation.exporter": fichiers.exporter,
}
_bureau = Bureau()


def repondre(question: str, arguments: str, suivre: Callable[..., object]) -> str:
    if question == "examiner":
        return examiner_un_rendu(question, arguments, suivre)
    try:
        if question == "juger":
            return json.dumps(verdict.juger(suivre, *json.loads(arguments)))
        if question == "essayer_les_modules":
            essayer_les_modules(deballer(*json.loads(arguments)), suivre)
            return "null"
        if question == "executer":
            console.executer(suivre, *json.loads(arguments))
            return "null"
        if question == "essayer_la_lecon":
            lecon.executer(suivre, *json.loads(arguments))
            return "null"
        de_la_classe = question.partition("classe.")[2]
        fonction = getattr(_bureau, de_la_classe) if de_la_classe else _QUESTIONS[question]
        return json.dumps(fonction(*json.loads(arguments)))
    except Question as a_poser:
        return json.dumps(poser(a_poser))
    except ErreurBataille as erreur:
        return json.dumps({"refus": fichiers_en_memoire.sans_chemin(str(erreur))})
