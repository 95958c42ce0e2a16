"""Jouer un lot de parties avec les noyaux, par tranches : la mémoire ne dépend pas du lot."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from ...cartes import cartes_du_jeu
from ...hasard import FLUX_SIMULATION, Hasard
from ...regles import PENURIES, RAMASSAGES
from ..experience import Experience
from ..totaux import Totaux
from . import duel, general, mots
from .comptage import Compteur
from .formats import (
    A_JOUER,
    DECROISSANT,
    ENUMERER,
    FICHE,
    HASARD,
    MELANGER_LES_MAINS,
    PLAN,
    TOUT_MELANGER,
    Enregistrement,
    Tableau,
)

_TRANCHE = 256 * duel.VOIES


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
    mot = _type_des_mots(plan) if vectoriel else None
    if mot:
        mains = np.empty((8, len(toutes_les_fiches) + duel.VOIES), mot)
        voies = _aligner(np.zeros(duel.TAILLE + 16, mot))
        finies = np.empty(2 * duel.VOIES, np.int32)
    for premier in range(debut, fin, _TRANCHE):
        fiches = toutes_les_fiches[: fin - premier]
        if mot:
            mots.distribuer(plan, premier, mains, fiches, table)
            duel.jouer(plan, mains, fiches, voies, finies)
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
    plan["ramassage"] = RAMASSAGES.index(regles.ramassage)
    plan["penurie"] = PENURIES.index(regles.penurie)
    plan["cartes"] = len(cartes)
    plan["rang_de_l_as"] = rangs.get(experience.valeur_de_l_as, -1)
    plan["tailles"][: regles.joueurs] = [len(main) for main in experience.modele.mains]
    plan["jeu"][: len(cartes)] = [rangs[valeur] for valeur, _couleur in cartes]
    return plan


def _type_des_mots(plan: Enregistrement) -> str | None:
    """None si ces parties ne sont pas pour le noyau vectoriel."""
    if plan["joueurs"] == 2 and plan["ramassage"] not in (DECROISSANT, HASARD):
        for mot, cartes, valeurs in (("uint32", 32, 8), ("uint64", 64, 16)):
            if plan["cartes"] <= cartes and plan["jeu"].max() < valeurs:
                return mot
    return None


def _aligner(tableau: Tableau) -> Tableau:
    """Un vecteur à cheval sur deux lignes de cache (64 octets) coûte deux accès."""
    return tableau[-tableau.ctypes.data % 64 // tableau.itemsize :]
