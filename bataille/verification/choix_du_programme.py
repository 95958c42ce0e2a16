"""Examiner, dans le processus confiné, les programmes possibles d'un dossier."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from ..outils.francais import lister
from .etapes.parcours import examiner_le_squelette
from .etapes.squelette import suit_le_squelette
from .examen import Examen
from .execution.sous_processus import Avancement
from .options import Options
from .resultat import Verification, verification_vierge
from .source.programme import Programme, appels_oublies


def examiner(programmes: Sequence[Programme], options: Options, suivre: Avancement) -> Verification:
    """Le premier de ces programmes qui joue, ou qui échoue en essayant."""
    muets = []
    for programme in programmes:
        if suit_le_squelette(programme):
            return examiner_le_squelette(programme, options, suivre)
        examen = Examen(programme, options, suivre)
        verification = examen.mener()
        if not (examen.a_joue or verification.arrets):
            verification = _avec_l_appel_oublie(programme, options, suivre) or verification
        if verification.methode or verification.fautes or examen.illisible:
            return verification
        muets.append(verification)
    return muets[0]


def _avec_l_appel_oublie(
    programme: Programme, options: Options, suivre: Avancement
) -> Verification | None:
    """La vérification, jamais « correcte », d'un jeu que rien n'appelle ; None sinon."""
    appels, ou = appels_oublies(programme), f"à la fin de {programme.principal}"
    for nom, appel in [(nom, appel) for nom, appel in appels.items() if appel][:3]:
        examen = Examen(programme, options, suivre, appel or "")
        verification = examen.mener(en_entier=False)
        if examen.a_joue and (verification.fautes or examen.a_enchaine):
            oubli = (
                f"Rien n'appelle {nom}() : ajoutez « {appel} » {ou}. L'arbitre l'a fait pour vous."
            )
            verdict = "fautive" if verification.fautes else "incomplete"
            return replace(verification, verdict=verdict, resume=f"{oubli} {verification.resume}")
    if options.tas or not appels:
        return None
    noms = lister([f"{nom}()" for nom in appels][:4])
    resume = f"Aucun pli n'est joué. Rien n'appelle {noms} : appelez celle qui joue, {ou}."
    return replace(verification_vierge(programme), resume=resume)
