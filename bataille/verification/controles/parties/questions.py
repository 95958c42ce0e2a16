"""Les questions d'un programme : celle qui l'a peut-être arrêté, et tout ce qu'on lui a répondu."""

from __future__ import annotations

from ...constats import Constat, Nature, remarque
from ...execution.mouvements import PartieJouee


def question_en_cause(partie: PartieJouee, nature: Nature) -> Constat:
    """La dernière question dont la réponse a été refusée ou, sinon, devinée."""
    echange = partie.dialogue[-1]
    if partie.fin.genre != "question" or partie.fin.erreur:
        echange = next((un for un in reversed(partie.dialogue) if un.devinee), echange)
    details = {"question": echange.question, "reponse": echange.reponse}
    return Constat(nature, "reponse_incertaine", lieux=[echange.lieu], details=details)


def reponses_donnees(partie: PartieJouee) -> list[Constat]:
    return [remarque("reponses", dialogue=partie.dialogue)] if partie.dialogue else []
