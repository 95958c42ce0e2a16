"""Jouer un lot de parties avec les noyaux, par tranches : la mémoire ne dépend pas du lot."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import numpy as np

from ...coeur.cartes import cartes_du_jeu
from ...coeur.hasard import FLUX_SIMULATION, Hasard
from ..criteres import Criteres, Fiche
from ..experience import Experience
from ..totaux import Totaux
from . import PENURIES_JOUEES, RAMASSAGES_JOUES, general, vectoriel
from .compilation import adresse_de
from .comptage import Compteur
from .donnes_vectorielles import distribuer
from .enregistrements import (
    A_JOUER,
    FICHE,
    INFINIE,
    INTERROMPUE,
    NULLE,
    PLAN,
    Enregistrement,
    Tableau,
)
from .memoire_vectorielle import (
    CARTES_PAR_VOIE,
    JOUEURS_PAR_VOIE,
    MEMOIRE,
    VALEURS_MAX,
    Forme,
    memoire_vide,
)
from .tour import jouer_un_tour

_TRANCHE = 24_576
_ISSUES = {"nulle": NULLE, "infinie": INFINIE, "interrompue": INTERROMPUE}


def echauffer(experience: Experience) -> None:
    """Compile ce qui servira. Le noyau général, le plus long à compiler, est souvent inutile."""
    plan, aucune = _planifier(experience), np.empty(0, FICHE)
    if _forme(plan):
        next(tranches(experience, 0, min(experience.parties, 256)))
    else:  # sans jouer : avec tant de cartes, une seule partie peut être très longue
        general.jouer(plan, 0, aucune, np.zeros(2, general.TABLE))
    Compteur(0).compter(0, aucune)


def jouer_lot(experience: Experience, debut: int, fin: int) -> Totaux:
    compteur, criteres = Compteur(len(experience.cartes)), experience.criteres
    retenues: list[Fiche] = []
    for premier, fiches in tranches(experience, debut, fin):
        compteur.compter(premier, fiches)
        if criteres:
            retenues += _retenir(criteres, premier, fiches, criteres.combien - len(retenues))
            if experience.suffisent(retenues):
                break
    totaux = compteur.totaux()
    totaux.retenues = retenues
    return totaux


def tranches(
    experience: Experience, debut: int, fin: int, de_front: bool = True
) -> Iterator[tuple[int, Tableau]]:
    """Le numéro de la première partie de chaque tranche, et une fiche par partie."""
    plan, tables = _planifier(experience), np.zeros(2, general.TABLE)
    toutes_les_fiches = np.empty(min(_TRANCHE, fin - debut), FICHE)
    forme = _forme(plan) if de_front else None
    outils = _preparer(plan, forme) if forme else None
    for premier in range(debut, fin, _TRANCHE):
        fiches = toutes_les_fiches[: fin - premier]
        if not outils:
            fiches["issue"] = A_JOUER
        if not outils or vectoriel.jouer(plan, premier, fiches, *outils):
            general.jouer(plan, premier, fiches, tables)
        yield premier, fiches


def _retenir(criteres: Criteres, premier: int, fiches: Tableau, combien: int) -> list[Fiche]:
    """`Criteres.retient`, pour toute une tranche."""
    bonnes = np.ones(len(fiches), bool)
    if criteres.gagnant:
        bonnes &= fiches["issue"] == criteres.gagnant - 1
    elif criteres.issue == "victoire":
        bonnes &= fiches["issue"] < NULLE
    elif criteres.issue:
        bonnes &= fiches["issue"] == _ISSUES[criteres.issue]
    if criteres.plis_min:
        bonnes &= fiches["plis"] >= criteres.plis_min
    if criteres.plis_max:
        bonnes &= fiches["plis"] <= criteres.plis_max
    if criteres.batailles_de_suite:
        bonnes &= fiches["de_suite"] >= criteres.batailles_de_suite
    rangs = np.flatnonzero(bonnes)[:combien]
    noms = {code: nom for nom, code in _ISSUES.items()}
    return [
        Fiche(k, noms.get(issue, "victoire"), None if issue in noms else issue + 1, *comptes)
        for k, (issue, *comptes) in zip((rangs + premier).tolist(), fiches[rangs].tolist())
    ]


def _planifier(experience: Experience) -> Enregistrement:
    regles, plan = experience.regles, np.zeros(1, PLAN)[0]
    cartes = experience.cartes if experience.donne else cartes_du_jeu(regles.jeu)
    tailles, paquets = [len(main) for main in experience.modele.mains], experience.paquets
    places = list(range(len(cartes)))
    if experience.graine is None:
        plan["donnes"] = experience.parties
    else:
        plan["flux"] = Hasard(experience.graine, FLUX_SIMULATION).etat
        if not experience.donne:  # le jeu se dépile par la fin ; la dernière reçue est dessus
            recues = (places[::-1][j :: regles.joueurs] for j in range(regles.joueurs))
            places = [place for main in recues for place in reversed(main)]
    for nom in ("joueurs", "cachees", "max_plis"):
        plan[nom] = getattr(regles, nom)
    plan["ramassage"] = RAMASSAGES_JOUES.index(regles.ramassage)
    plan["penurie"] = PENURIES_JOUEES.index(regles.penurie)
    plan["exact"] = bool(experience.criteres and experience.criteres.mesure_les_boucles)
    plan["de_suite"] = experience.criteres is not None
    plan["cartes"] = len(cartes)
    plan["tailles"][: len(tailles)], plan["paquets"][: len(paquets)] = tailles, paquets
    plan["places"][: len(cartes)] = places

    # Le rang 0 reste libre, s'il se peut : il note une carte absente.
    valeurs = sorted({valeur for valeur, _couleur in cartes})
    rangs = {valeur: rang for rang, valeur in enumerate(valeurs, len(valeurs) < VALEURS_MAX)}
    plan["rang_de_l_as"] = rangs.get(experience.valeur_de_l_as, -1)
    plan["jeu"][: len(cartes)] = [rangs[valeur] for valeur, _couleur in cartes]
    return plan


def _forme(plan: Enregistrement) -> Forme | None:
    """None si ces parties ne conviennent pas au noyau vectoriel."""
    forme = Forme(
        tailles=tuple(filter(None, plan["tailles"].tolist())),
        paquets=tuple(filter(None, plan["paquets"].tolist())),
        places=tuple(plan["places"][: plan["cartes"]].tolist()),
        cachees=int(plan["cachees"]),
        ramassage=RAMASSAGES_JOUES[plan["ramassage"]],
        penurie=PENURIES_JOUEES[plan["penurie"]],
        de_suite=bool(plan["de_suite"]),
    )
    jeu = plan["jeu"][: forme.cartes]
    if forme.cartes > CARTES_PAR_VOIE or len(forme.tailles) > JOUEURS_PAR_VOIE:
        return None
    return forme if jeu.max() < VALEURS_MAX and (forme.par_paires or jeu.min() > 0) else None


def _preparer(plan: Enregistrement, forme: Forme) -> tuple[Any, int, int]:
    memoire = memoire_vide()
    memoire["prochaines"]["neuf"][0, :CARTES_PAR_VOIE] = plan["jeu"][:CARTES_PAR_VOIE, None]
    memoire["prochaines"]["rang_de_l_as"] = plan["rang_de_l_as"] % 256
    # Des règles, la distribution ne connaît que le hasard : inutile de la recompiler pour le reste.
    donne = forme._replace(
        cachees=0, penurie="", de_suite=False, ramassage="hasard" * (forme.ramassage == "hasard")
    )
    return (
        memoire,
        adresse_de(distribuer, donne, MEMOIRE),
        adresse_de(jouer_un_tour, forme, MEMOIRE),
    )
