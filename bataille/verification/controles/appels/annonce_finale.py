"""Juger ce qu'annonce la fin d'une partie, quels que soient les mots de l'élève."""

from __future__ import annotations

import ast
import re

from ...constats import Affiche
from ...execution.trace import Ecrit
from ...source.blocs import instructions_autour, parmi
from ...source.lieux import Lieu
from ..phrases import NULLE as PARTIE_NULLE
from ..phrases import RESULTAT
from .ecran_du_pli import phrases
from .essais import Echec, Version
from .fins_choisies import JOUEUR_1, JOUEUR_2, NULLE, SANS_FIN, PartieEssayee, essayer_la_fin

_EXEMPLES = {
    JOUEUR_1: "Le joueur 1 a gagné",
    JOUEUR_2: "Le joueur 2 a gagné",
    NULLE: "Partie nulle",
    SANS_FIN: "Partie arrêtée, sans gagnant",
}
_VICTOIRES = (JOUEUR_1, JOUEUR_2)
_TOURNURE_DOUTEUSE = re.compile(r"(?i)\b(?:ne|ni|pas|aucun|personne|sans)\b|\bn['’]|joueur ?0")
_GRAND_NOMBRE = re.compile(r"\d{2,}|[3-9]")  # un nombre de plis, et non le numéro d'un joueur


def juger_l_annonce(partie: PartieEssayee, version: Version) -> Echec | None:
    """Chaque fin a son annonce, qui ne nomme pas un autre gagnant."""
    if partie.fin == NULLE and any(partie.tailles):
        return None  # son jouer_pli laisse l'appelant conclure
    chercher = _autre_resultat if partie.fin in _VICTOIRES else _victoire
    fausse = chercher(partie, version)
    if not fausse and _ce_qui_la_distingue(partie, version):
        return None
    return _echec(partie, fausse, version)


def juger_l_arret_avec_avance(version: Version) -> Echec | None:
    """L'élève peut dire qui menait une partie arrêtée, mais pas l'annoncer comme une victoire."""
    for place in (0, 1):
        partie = essayer_la_fin(version, SANS_FIN, place)
        if fausse := _comme_une_victoire(partie, version):
            return _echec(partie, fausse, version)._replace(a_retoucher=False)
    return None


def _echec(partie: PartieEssayee, fausse: Ecrit | None, version: Version) -> Echec:
    """Celui d'une annonce `fausse`, ou d'une annonce qui manque."""
    ecrits = [fausse] if fausse else _annonces(partie, version)
    cas = partie.cas()._replace(
        attendu={"écran": Affiche(_EXEMPLES[partie.fin])},
        obtenu={"écran": Affiche(" ".join(ecrit.texte.strip() for ecrit in ecrits))},
    )
    cause = f"{partie.fin}_mal_annoncee" if fausse else "fin_non_annoncee"
    if fausse and partie.fin in _VICTOIRES:
        cause = "victoire_mal_annoncee"
    lieux = _lieux(partie, fausse, version)
    return Echec(cause, cas, partie.trace, lieux, depuis=partie.lignes_avant + 1)  # sans l'appel


def _lieux(partie: PartieEssayee, fausse: Ecrit | None, version: Version) -> list[Lieu]:
    """L'affichage, puis son test ; le premier test d'abord, s'il oublie la partie nulle."""
    siens = version.essais.partie.blocs
    lignes = parmi(partie.trace.lignes()[partie.lignes_avant :], siens)
    tests = [lieu for lieu in lignes if isinstance(instructions_autour(lieu, siens)[0], ast.If)]
    affichage = parmi(fausse.appels, siens)[:1] if fausse else []
    premier_test = instructions_autour(tests[0], siens)[0] if tests else None
    teste_les_deux = isinstance(getattr(premier_test, "test", None), ast.BoolOp) and not tests[1:]
    cas_oublie = partie.fin == NULLE and not teste_les_deux
    lieux = [*tests[:1], *affichage] if cas_oublie else [*affichage, *tests[-1:]]
    return lieux or [siens[-1].lieu(siens[-1].fin)]


def _annonces(partie: PartieEssayee, version: Version) -> list[Ecrit]:
    """Ce qu'affiche la fin de la partie. Du dernier pli, seulement ce qui parle d'elle."""
    du_pli = version.essais.squelette.blocs_du_pli()
    annonces = []
    for ecrit in partie.ecrits:
        dans_le_pli = set(partie.appel[:1]) <= set(ecrit.appels) and parmi(ecrit.appels, du_pli)
        de_la_partie = RESULTAT.search(ecrit.texte) and re.search(r"(?i)partie|jeu\b", ecrit.texte)
        if not dans_le_pli or de_la_partie or PARTIE_NULLE.search(ecrit.texte):
            annonces.append(ecrit)
    return annonces


def _forme(ecrit: Ecrit) -> str:
    return _GRAND_NOMBRE.sub("#", ecrit.texte)


def _ce_qui_la_distingue(partie: PartieEssayee, version: Version) -> set[str]:
    """Ses lignes, moins celles qu'affichent les deux victoires, comme « Fin de la partie »."""
    victoires = [essayer_la_fin(version, fin) for fin in _VICTOIRES]
    siennes, une, autre = (set(map(_forme, _annonces(un, version))) for un in [partie, *victoires])
    return siennes - (une & autre)


def _autre_resultat(partie: PartieEssayee, version: Version) -> Ecrit | None:
    """La ligne qui, après une victoire, nomme le perdant comme gagnant, ou dit la partie nulle."""
    annonces = _annonces(partie, version)
    perdant = 2 if partie.fin == JOUEUR_1 else 1
    nommes = [(ecrit, phrase) for ecrit, phrase in phrases(annonces) if phrase.gagnant]
    lui_seul = {phrase.gagnant for _ecrit, phrase in nommes} == {perdant}
    for ecrit, phrase in nommes:
        sure = phrase.nette or (lui_seul and not _TOURNURE_DOUTEUSE.search(ecrit.texte))
        if phrase.gagnant == perdant and sure:
            return ecrit
    return next(filter(_dit_la_partie_nulle, annonces), None)


def _dit_la_partie_nulle(ecrit: Ecrit) -> bool:
    """Faux pour un bilan, comme « Parties nulles : 0 »."""
    return bool(PARTIE_NULLE.search(ecrit.texte)) and not re.search(r"\b0\b", ecrit.texte)


def _victoire(partie: PartieEssayee, version: Version) -> Ecrit | None:
    """La ligne qui, sans victoire, nomme un gagnant ou redit l'annonce d'une victoire."""
    for ecrit, phrase in phrases(_annonces(partie, version)):
        if phrase.gagnant and phrase.nette:
            return ecrit
    return _comme_une_victoire(partie, version)


def _comme_une_victoire(partie: PartieEssayee, version: Version) -> Ecrit | None:
    """Sa première ligne, si son annonce est mot pour mot celle d'une victoire."""
    siennes = _ce_qui_la_distingue(partie, version)
    des_victoires = [_ce_qui_la_distingue(essayer_la_fin(version, f), version) for f in _VICTOIRES]
    if siennes and siennes in des_victoires:
        return next(ecrit for ecrit in _annonces(partie, version) if _forme(ecrit) in siennes)
    return None
