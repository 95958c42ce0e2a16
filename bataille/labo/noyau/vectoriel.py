"""Le noyau vectoriel : il mène jusqu'à 128 parties de front, et remplace celles qui s'arrêtent.

Il laisse au noyau général, sous la marque A_JOUER, celles qu'il ne sait pas conclure.
"""

from __future__ import annotations

from numba.cpython.unsafe.numbers import trailing_zeros as premiere_de

from .bancs import BANCS
from .compilation import appeler, interne, point_d_entree
from .donnes import PAS, donne_de_rang, donne_suivante, u64
from .formats import A_JOUER, INFINIE, Enregistrement, Entier, Tableau
from .vecteurs import VOIES

_LIBRE = -1  # le numéro d'une voie sans partie
_TOUTES = u64(2**VOIES - 1)  # un bit par voie


@point_d_entree
def jouer(
    plan: Enregistrement,
    debut: int,
    fiches: Tableau,
    salles: Tableau,
    distribuer: int,
    jouer_un_tour: int,
) -> int:
    """Joue une partie par fiche, et rend le nombre de celles qui restent A_JOUER.

    Les deux derniers arguments sont des fonctions compilées par `adresse_de`.
    """
    salle = salles[0]  # Numba reconnaît plus vite un tableau qu'un enregistrement seul
    sabot = salle.sabot
    for v in range(VOIES):
        sabot.simulation[v] = plan.flux + u64(debut + v + 1) * PAS
        for k in range(BANCS):
            salle.bancs[k].numero[v], salle.bancs[k].arretees = _LIBRE, _TOUTES
    lancees = finies = a_jouer = 0
    while True:
        for k in range(BANCS):
            banc = salle.bancs[k]
            arretees = banc.arretees
            while arretees:
                voie = u64(premiere_de(arretees))
                arretees &= arretees - u64(1)
                if banc.numero[voie] != _LIBRE:
                    a_jouer += _conclure(plan, banc, voie, fiches[u64(banc.numero[voie])])
                    banc.numero[voie], finies = _LIBRE, finies + 1
                if lancees < len(fiches):
                    colonne = u64(lancees % VOIES)
                    if not colonne:
                        if plan.donnes:
                            _enumerer(plan, sabot, debut, lancees, len(fiches))
                        appeler(distribuer, salle)
                    _lancer(plan, sabot, colonne, banc, voie)
                    fiches[u64(lancees)].as_du_premier = sabot.as_du_premier[colonne]
                    banc.numero[voie], lancees = lancees, lancees + 1
        if finies == len(fiches):
            return a_jouer
        appeler(jouer_un_tour, salle)


@interne
def _enumerer(
    plan: Enregistrement, sabot: Enregistrement, debut: Entier, premiere: Entier, fin: Entier
) -> None:
    for n in range(premiere, fin if fin < premiere + VOIES else premiere + VOIES):
        if n:
            donne_suivante(sabot.donne, plan.cartes)
        else:
            donne_de_rang(plan, debut, sabot.donne)
        for i in range(plan.cartes):
            sabot.neuf[i, u64(n - premiere)] = sabot.donne[i]


@interne
def _lancer(
    plan: Enregistrement, sabot: Enregistrement, colonne: Entier, banc: Enregistrement, v: Entier
) -> None:
    for joueur in range(plan.joueurs):
        for groupe in range((plan.tailles[joueur] + 7) >> 3):
            for k in range(4):  # une boucle que le compilateur déroule
                ligne = u64(4 * groupe + k)
                banc.tas[joueur, ligne, v] = sabot.mains[joueur, ligne, colonne]
    banc.neuve[v], banc.hasard[v] = 1, sabot.ramassage[colonne]


@interne
def _conclure(
    plan: Enregistrement, banc: Enregistrement, v: Entier, fiche: Enregistrement
) -> Entier:
    issue, plis = banc.issue[v], banc.totaux[0, v]
    a_rejouer = (plis > plan.max_plis) | (issue == INFINIE) & (plan.exact != 0)
    fiche.issue, fiche.plis = A_JOUER if a_rejouer else issue, plis
    fiche.poses, fiche.batailles = banc.totaux[1, v], banc.totaux[2, v]
    fiche.enchainees, fiche.de_suite = banc.totaux[3, v], banc.de_suite[v]
    return fiche.issue == A_JOUER
