"""Distribuer pour le noyau vectoriel : une donne par colonne."""

from __future__ import annotations

import numpy as np

from .compilation import interne, point_d_entree
from .donnes import FLUX_DONNE, PAS, donne_suivante, donner, etat_initial, tirer, u64
from .formats import ENUMERER, TOUT_MELANGER, Enregistrement, Entier, Tableau
from .pas import CARTES_PAR_VOIE
from .vecteurs import VOIES, ecrire, lire, si

_BROUILLON = CARTES_PAR_VOIE  # une ligne de travail, sous celles des cartes


@point_d_entree
def distribuer(
    plan: Enregistrement, debut: int, mains: Tableau, fiches: Tableau, table: Enregistrement
) -> None:
    """Chaque bloc de parties remplit `plan.lignes` lignes de `mains` : un tas, puis l'autre."""
    jeux, etats = np.empty((CARTES_PAR_VOIE + 1, VOIES), np.uint8), np.empty(VOIES, np.uint64)
    ligne = 0
    for premiere in range(0, len(fiches), VOIES):
        parties = min(VOIES, len(fiches) - premiere)
        if plan.mode == TOUT_MELANGER:
            _melanger(plan, debut + premiere, jeux, etats)
            # Le joueur 1 reçoit la dernière carte du jeu, puis une sur deux.
            dessous, ecart = (plan.cartes - 1, plan.cartes - 2), 2
        else:
            _donner_une_a_une(plan, debut + premiere, parties, jeux, table, premiere > 0)
            dessous, ecart = (plan.tailles[0] - 1, plan.cartes - 1), 1

        for joueur in range(2):
            for k in range(0, plan.tailles[joueur], 2):
                carte = dessous[joueur] - k * ecart
                ecrire(mains, ligne, lire(jeux, carte) | lire(jeux, max(carte - ecart, 0)) << 4)
                ligne += 1
        ses_as = lire(jeux, 0) & 0
        for k in range(plan.tailles[0]):
            ses_as = si(lire(jeux, dessous[0] - k * ecart) == plan.rang_de_l_as, ses_as + 1, ses_as)
        ecrire(jeux, _BROUILLON, ses_as)
        for v in range(parties):
            fiches[u64(premiere + v)].as_du_premier = jeux[_BROUILLON, v]


@interne
def _melanger(plan: Enregistrement, debut: Entier, jeux: Tableau, etats: Tableau) -> None:
    """Fisher et Yates : chaque voie tire sa propre ligne, et on les parcourt toutes."""
    flux, cartes = plan.flux, plan.cartes
    for v in range(VOIES):
        etats[v] = etat_initial(flux, debut + v, FLUX_DONNE)
    for i in range(cartes):
        ecrire(jeux, i, plan.jeu[i])
    for i in range(cartes - 1, 0, -1):
        for v in range(VOIES):
            jeux[_BROUILLON, v] = tirer(etats[v] + u64(cartes - i) * PAS, i + 1)
        tirage, carte = lire(jeux, _BROUILLON), lire(jeux, i)
        tiree = carte
        for j in range(i):
            autre, ici = lire(jeux, j), tirage == 0
            ecrire(jeux, j, si(ici, carte, autre))
            tiree, tirage = si(ici, autre, tiree), tirage - 1
        ecrire(jeux, i, tiree)


@interne
def _donner_une_a_une(
    plan: Enregistrement,
    debut: Entier,
    parties: Entier,
    jeux: Tableau,
    table: Enregistrement,
    a_la_suite: bool,
) -> None:
    for v in range(parties):
        if plan.mode == ENUMERER and (a_la_suite or v):
            donne_suivante(table.donne, plan.cartes)
        else:
            donner(plan, debut + v, table.donne, table.paquet)
        for i in range(plan.cartes):
            jeux[i, v] = table.donne[i]
