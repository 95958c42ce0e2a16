"""L'étape 6, dans des parties entières : elles finissent, ou l'on sait ce qui les arrête."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ...constats import Constat, Exemple, Nature, doute, remarque
from ...execution.tas.plis import PartieSuivie
from ...source.squelette import PARTIE
from .contradictions import LIMITE_LARGE, est_une_limite
from .observations import Observations
from .questions import question_en_cause

_PARTIES_PROBANTES = 5  # avec moins, on ne dit pas qu'une limite arrête « la plupart » des parties


def constater_les_fins(observations: Observations) -> list[Constat]:
    """Le bilan de parties sans faute, et ce qui leur manque pour dire le programme correct."""
    suivies = observations.suivies
    remarques = [*_du_nombre_de_parties(observations), *_des_fins(observations)]
    if not any(suivi.verifies or suivi.contradiction for suivi in suivies):
        return [doute("aucun_pli_verifie"), *remarques]
    mesures = {
        "parties": len(suivies),
        "plis": sum(suivi.verifies for suivi in suivies),
        "batailles": sum(suivi.batailles for suivi in suivies),
    }
    bilan = Constat(Nature.JUSTE, "bilan", None, (), Exemple(suivies[0].partie, 0, suivies[0]))
    en_rond = [suivi for suivi in observations.tirees if _tourne(suivi)]
    doutes = [*_des_contradictions(suivies), *_des_arrets(observations)]
    if not en_rond and not any(map(_est_allee_au_bout, suivies)):
        doutes.append(doute("aucune_fin"))
    constats = [bilan._replace(details=mesures), *doutes, *_sans_fin(en_rond), *remarques]
    return constats if doutes else [*constats, Constat(Nature.JUSTE, etape=PARTIE)]


def _tourne(suivi: PartieSuivie) -> bool:
    a_court = suivi.issue == "penurie" and suivi.partie.fin.genre == "normale"
    return suivi.partie.tourne and not (suivi.issue == "victoire" or a_court)


def _est_allee_au_bout(suivi: PartieSuivie) -> bool:
    if suivi.partie.fin.genre == "empechee":
        return False
    return suivi.issue == "victoire" or (suivi.issue == "penurie" and bool(suivi.plis))


def _sans_fin(en_rond: Sequence[PartieSuivie]) -> Iterator[Constat]:
    if en_rond:
        suivi = min(en_rond, key=lambda une: len(une.plis))
        debuts = [pli.avant for pli in reversed(suivi.plis)]
        periode = debuts.index(debuts[0], 1) if debuts and debuts[0] in debuts[1:] else 0
        details = {"parties": len(en_rond), "periode": periode}
        cause = "sans_fin_periodique" if periode else "sans_fin"
        yield Constat(Nature.SANS_FIN, cause, details=details)


def _des_contradictions(suivies: Sequence[PartieSuivie]) -> Iterator[Constat]:
    """Celles dont on n'a pas pu faire une faute empêchent de dire le programme correct."""
    contredites = [(suivi, suivi.contradiction) for suivi in suivies if suivi.contradiction]
    if any(not contradiction.faits.fin for _suivi, contradiction in contredites):
        yield doute("valeurs_inconnues")
    if any(not (suivi.partie.choisie or suivi.partie.tourne) for suivi, _une in contredites):
        yield doute("erreur_de_ce_python")


def _arretees(observations: Observations) -> list[PartieSuivie]:
    return [s for s in observations.tirees if s.issue == "arret" and not s.partie.tourne]


def _des_arrets(observations: Observations) -> Iterator[Constat]:
    arretees, suivies = _arretees(observations), observations.suivies
    precoces = [suivi.partie for suivi in arretees if not est_une_limite(suivi, suivies)]
    if precoces and precoces[0].devinee:
        yield question_en_cause(precoces[0], Nature.DOUTE)
    elif precoces:
        yield doute("arret_par_une_cellule" if precoces[0].cellules else "aucune_fin")
    tirees = len(observations.tirees)
    if tirees >= _PARTIES_PROBANTES and 2 * len(arretees) > tirees:
        limite = max(len(suivi.plis) for suivi in arretees)
        if limite < LIMITE_LARGE:
            yield doute("limite_basse", plis=limite)._replace(etape=PARTIE)
    annoncees = observations.affichage.resultats
    for place, annoncee in annoncees.items():
        if not annoncee and any(annoncees.values()) and not observations.exigences.fins_essayees:
            yield doute("victoire_non_annoncee", joueur=place + 1)


def _du_nombre_de_parties(observations: Observations) -> Iterator[Constat]:
    tirees = observations.tirees
    a_melange = len({suivi.donne for suivi in tirees}) > 1
    if a_melange and len(tirees) < observations.options.parties:
        yield remarque("programme_lent", parties=len(tirees))
    if len(tirees) == len(observations.suivies) and not observations.exigences.fins_essayees:
        yield remarque("donnes_non_imposees")


def _des_fins(observations: Observations) -> Iterator[Constat]:
    suivies = observations.suivies
    limites = [len(s.plis) for s in _arretees(observations) if est_une_limite(s, suivies)]
    if limites:
        yield remarque("limite", plis=max(limites), parties=len(limites))
    ecourtees = [s for s in observations.tirees if not (s.issue or _tourne(s) or s.contradiction)]
    if ecourtees:
        yield remarque("parties_ecourtees", parties=len(ecourtees))
    yield from _des_interruptions(suivies)


def _des_interruptions(suivies: Sequence[PartieSuivie]) -> Iterator[Constat]:
    """Une de chaque genre, parmi celles dont le jeu n'est pas la cause."""
    fins = {
        suivi.partie.fin.genre: suivi.partie.fin for suivi in suivies if suivi.partie.fin.appels
    }
    fins.pop("normale", None)
    if fins.pop("question", None):
        bloquees = (suivi.partie for suivi in suivies if suivi.partie.fin.genre == "question")
        yield question_en_cause(next(bloquees), Nature.REMARQUE)
    if all(suivi.partie.tourne for suivi in suivies if suivi.contradiction):
        fins.pop("plantage", None)  # une récursion qui tourne en rond : c'est déjà dit
    for genre, fin in fins.items():
        yield Constat(Nature.REMARQUE, f"fin_{genre}", fin=fin)
