"""Jouer un lot de parties avec les noyaux, par tranches : la mémoire ne dépend pas du lot."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from ...coeur.cartes import cartes_du_jeu
from ...coeur.hasard import FLUX_SIMULATION, Hasard
from ..experience import Experience
from ..totaux import Totaux
from . import PENURIES_JOUEES, RAMASSAGES_JOUES, colonnes, duel, general, pas
from .comptage import Compteur
from .formats import (
    A_JOUER,
    ENUMERER,
    FICHE,
    MELANGER_LES_MAINS,
    PLAN,
    TOUT_MELANGER,
    Enregistrement,
    Tableau,
)
from .vecteurs import VOIES

_TRANCHE = 24_576


def echauffer(experience: Experience) -> None:
    """Un seul pli d'une seule partie suffit à faire tout compiler."""
    jouer_lot(replace(experience, regles=replace(experience.regles, max_plis=1)), 0, 1)


def jouer_lot(experience: Experience, debut: int, fin: int) -> Totaux:
    compteur = Compteur(len(experience.cartes))
    for premier, fiches in tranches(experience, debut, fin):
        compteur.compter(premier, fiches)
    return compteur.totaux()


def tranches(
    experience: Experience, debut: int, fin: int, vectoriel: bool = True
) -> Iterator[tuple[int, Tableau]]:
    """Le numéro de la première partie de chaque tranche, et une fiche par partie."""
    plan, table = _planifier(experience), np.zeros(1, general.TABLE)[0]
    toutes_les_fiches = np.empty(min(_TRANCHE, fin - debut), FICHE)
    vectoriel = vectoriel and _est_un_duel(plan)
    if vectoriel:
        mains = _lignes((len(toutes_les_fiches) // VOIES + 1) * plan["lignes"])
        voies = _lignes(duel.HAUTEUR)
    for premier in range(debut, fin, _TRANCHE):
        fiches = toutes_les_fiches[: fin - premier]
        if vectoriel:
            colonnes.distribuer(plan, premier, mains, fiches, table)
            duel.jouer(plan, mains, fiches, voies)
        else:
            fiches["issue"] = A_JOUER
        general.jouer(plan, premier, fiches, table)
        yield premier, fiches


def _planifier(experience: Experience) -> Enregistrement:
    regles, plan = experience.regles, np.zeros(1, PLAN)[0]
    cartes = experience.cartes if experience.donne else cartes_du_jeu(regles.jeu)
    rangs = {valeur: rang for rang, valeur in enumerate(sorted({i for i, _j in cartes}))}
    if experience.graine is None:
        plan["mode"], plan["donnes"] = ENUMERER, experience.parties
    else:
        plan["mode"] = MELANGER_LES_MAINS if experience.donne else TOUT_MELANGER
        plan["flux"] = Hasard(experience.graine, FLUX_SIMULATION).etat
    for nom in ("joueurs", "cachees", "max_plis"):
        plan[nom] = getattr(regles, nom)
    plan["ramassage"] = RAMASSAGES_JOUES.index(regles.ramassage)
    plan["penurie"] = PENURIES_JOUEES.index(regles.penurie)
    plan["cartes"] = len(cartes)
    plan["rang_de_l_as"] = rangs.get(experience.valeur_de_l_as, -1)
    plan["tailles"][: regles.joueurs] = [len(main) for main in experience.modele.mains]
    plan["lignes"] = ((plan["tailles"] + 1) // 2).sum()
    plan["jeu"][: len(cartes)] = [rangs[valeur] for valeur, _couleur in cartes]
    return plan


def _est_un_duel(plan: Enregistrement) -> bool:
    """Ces parties conviennent-elles au noyau vectoriel ?"""
    return bool(
        plan["joueurs"] == 2
        and plan["ramassage"] in pas.RAMASSAGES_DE_FRONT
        and plan["cartes"] <= pas.CARTES_PAR_VOIE
        and plan["jeu"].max() < pas.VALEURS_MAX
    )


def _lignes(hauteur: int) -> Tableau:
    """Des lignes calées sur celles du cache : à cheval sur deux, un vecteur coûterait le double."""
    octets = np.zeros((hauteur + 1) * VOIES, np.uint8)
    return octets[-octets.ctypes.data % VOIES :][: hauteur * VOIES].reshape(hauteur, VOIES)
