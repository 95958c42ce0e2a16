"""Ce qui entoure le jeu : pourquoi aucun pli n'a été vu, les cellules en échec, les questions."""

from __future__ import annotations

import re

from ...arbitre.causes import dit_vide
from ..causes import Indice, reconnaitre
from ..constats import Constat, Exemple, Nature, doute, remarque
from ..execution.mouvements import PartieJouee
from ..execution.tas.faits import Faits
from ..source.squelette import DONNE
from .parties.fautes import situer_sans_les_tas
from .parties.observations import Observations
from .parties.questions import question_en_cause, reponses_donnees

_RAISE_DU_SUJET = re.compile(r"étape ([1-6])\b")


def observer(observations: Observations) -> list[Constat]:
    constats = []
    if observations.a_plusieurs:
        constats.append(doute("plus_de_deux_joueurs"))
    elif not (observations.suivies or observations.lues):
        constats += _sans_partie(observations)
    partie = observations.suivies[0].partie if observations.suivies else observations.premiere
    if partie.cellules:
        constats.append(Constat(Nature.REMARQUE, "cellule_en_echec", fin=partie.cellules[0]))
    return [*constats, *reponses_donnees(partie)]


def _sans_partie(observations: Observations) -> list[Constat]:
    """Ce qui arrête un programme sans tas ni pli, ou ce qui manque à sa donne."""
    partie, manque = observations.premiere, observations.parties.executeur.modules.manque
    fin = partie.fin
    if observations.est_illisible:
        return [Constat(Nature.DOUTE, "syntaxe", fin=fin)]
    if fin.genre == "normale" and manque:
        return [
            Constat(Nature.DOUTE, "empechee", fin=fin._replace(genre="empechee", raison=manque))
        ]
    if fin.genre == "normale":
        return _sans_donne(observations)
    if fin.genre == "empechee":
        return [Constat(Nature.DOUTE, "empechee", fin=fin)]
    if fin.genre == "question" or (partie.devinee and fin.genre != "coupee"):
        arret = [Constat(Nature.REMARQUE, "fin_question", fin=fin)] if fin.erreur else []
        return [question_en_cause(partie, Nature.DOUTE), *arret]
    if fin.genre == "coupee":
        interrompue = [doute("aucune_partie"), Constat(Nature.REMARQUE, "fin_coupee", fin=fin)]
        return interrompue if fin.appels else _sans_tas(observations)
    if faute := faute_de_l_arret(partie, 1, observations):
        return [faute, remarque("aucun_pli")]
    return [Constat(Nature.DOUTE, "machine", fin=fin)]


def _sans_donne(observations: Observations) -> list[Constat]:
    """Une faute s'il a formé un jeu, et que rien n'explique qu'il ne l'ait pas partagé."""
    parties, partie = observations.parties, observations.premiere
    if partie.devinee and not (parties.jeu and parties.a_pu_jouer):
        return [question_en_cause(partie, Nature.DOUTE)]
    faute = None
    if parties.jeu and not (parties.a_pu_jouer or observations.options.tas):
        faits = Faits(donne_fausse=True)
        exemple = Exemple(partie, 1)
        faute = situer_sans_les_tas(reconnaitre(faits), faits, exemple, parties, parties.jeu)
    if faute:
        faute = faute._replace(etape=DONNE, details={"cartes": len(parties.jeu)})
        return [faute, remarque("aucun_pli")]
    return _sans_tas(observations)


def _sans_tas(observations: Observations) -> list[Constat]:
    pourquoi = tas_introuvables(observations)
    if observations.parties.non_confirmes:
        return [pourquoi._replace(nature=Nature.DOUTE)]
    return [doute("aucune_partie"), pourquoi]


def faute_de_l_arret(partie: PartieJouee, fois: int, observations: Observations) -> Constat | None:
    """Celle d'une partie qui plante ou qui boucle ; None si elle tient à ce Python."""
    parties, erreur = observations.parties, partie.fin.erreur
    faits = Faits(fin=partie.fin.genre)
    if erreur:
        vide = bool(parties.jeu) and dit_vide(erreur.message)
        faits = faits._replace(exception=erreur.exception, sur_le_vide=vide)
    cause = reconnaitre(faits)
    if faits.sur_le_vide:  # sans aucun pli, c'est la donne qui l'a laissé vide
        cause = cause._replace(indices=(Indice.OUBLI, Indice.DONNE, Indice.TIRAGE_IMPOSSIBLE))
    return situer_sans_les_tas(cause, faits, Exemple(partie, fois), parties, parties.jeu)


def tas_introuvables(observations: Observations) -> Constat:
    if observations.parties.non_confirmes:
        return remarque("tas_non_confirmes", suites=observations.parties.non_confirmes)
    if observations.options.tas:
        return remarque("tas_mal_nommes", noms=observations.options.tas)
    return remarque("tas_introuvables")


def est_a_ecrire(constat: Constat) -> Constat:
    """Ce constat ou, s'il n'a fait que rencontrer un « raise » du sujet, l'étape à écrire."""
    erreur = constat.fin.erreur if constat.fin else None
    if not (erreur and erreur.exception == "NotImplementedError"):
        return constat
    etape = _RAISE_DU_SUJET.match(erreur.message)
    if not etape:
        return constat
    return Constat(Nature.A_FAIRE, "raise_rencontre", int(etape[1]), erreur.appels[:1])
