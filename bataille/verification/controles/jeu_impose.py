"""À l'étape 3 : le programme joue avec le jeu de cartes qu'impose le devoir, s'il en impose un."""

from __future__ import annotations

import ast
from collections.abc import Sequence

from ...coeur.cartes import VALEURS, cartes_du_jeu
from ..constats import Constat, Nature, doute, remarque
from ..execution.reponses import a_pu_regler_le_jeu
from ..execution.tas.ecarts import reunir
from ..source.lieux import Lieu
from ..source.programme import Programme
from ..source.squelette import DONNE
from .appels.essais import Essais
from .appels.petits_plis import memes_cartes
from .parties.observations import Observations


def juger_le_jeu_cree(cartes: Sequence[object], essais: Essais) -> Constat | None:
    """Une faute si ces cartes, que rend `creer_jeu`, sont tout un autre jeu."""
    squelette, impose = essais.squelette, essais.options.devoir.jeu_impose
    jeu = next((un for un in VALEURS if memes_cartes(cartes, cartes_du_jeu(un))), impose)
    if not (impose and jeu) or jeu == impose:
        return None
    siens, origine = squelette.blocs_de("creer_jeu"), squelette.origine("CARTES")
    if not (origine and any("CARTES" in bloc.lus for bloc in siens)):
        return _faute(int(jeu), impose, [bloc.lieu() for bloc in siens[:1]])
    # Si CARTES est intacte, c'est plutôt une boucle qui s'arrête trop tôt.
    return _faute(int(jeu), impose, [origine.lieu()]) if jeu == essais.jeu else None


def observer(observations: Observations) -> list[Constat]:
    """Une faute si chaque donne partage un autre jeu, que nos réponses n'ont pas choisi."""
    impose, tirees = observations.options.devoir.jeu_impose, observations.tirees
    if not impose or observations.fautes_de(DONNE):
        return []
    if not tirees:
        return [remarque("jeu_non_verifie")] if observations.lues else []
    tailles = {len(reunir(suivi.donne)) for suivi in tirees}
    if int(impose) in tailles:
        return []
    taille = max(tailles)
    est_nette = len(tailles) == 1 and str(taille) in VALEURS
    if est_nette and not _tient_a_nos_reponses(observations):
        return [_faute(taille, impose, _ligne_du_jeu(taille, observations.programme))]
    return [doute("autre_jeu_peut_etre", taille=taille, impose=impose)._replace(etape=DONNE)]


def _tient_a_nos_reponses(observations: Observations) -> bool:
    dialogue = observations.tirees[0].partie.dialogue
    return bool(observations.options.reponses) or any(map(a_pu_regler_le_jeu, dialogue))


def _faute(taille: int, impose: str, lieux: Sequence[Lieu]) -> Constat:
    details = {"taille": taille, "impose": impose, "valeurs": ", ".join(VALEURS[impose])}
    return Constat(Nature.FAUTE, "autre_jeu", DONNE, lieux, details=details)


def _ligne_du_jeu(taille: int, programme: Programme) -> list[Lieu]:
    """La première qui énumère les valeurs de ce jeu, ou qui écrit sa taille ; sinon, aucune."""
    for fichier, noeud in programme.ses_noeuds():
        enumere = isinstance(noeud, (ast.List, ast.Tuple)) and len(noeud.elts) == taille // 4
        if enumere or (isinstance(noeud, ast.Constant) and noeud.value == taille):
            return [Lieu(fichier, getattr(noeud, "lineno", 1))]
    return []
