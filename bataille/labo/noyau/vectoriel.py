"""Le noyau vectoriel : il mène jusqu'à 128 parties de front, et remplace celles qui s'arrêtent.

Il laisse au noyau général, sous la marque A_JOUER, celles qu'il ne sait pas conclure.
"""

from __future__ import annotations

from numba.cpython.unsafe.numbers import trailing_zeros as premiere_de

from .compilation import appeler, interne, point_d_entree
from .donnes import PAS, donne_de_rang, donne_suivante, u64
from .enregistrements import A_JOUER, INFINIE, Enregistrement, Entier, Tableau
from .memoire_vectorielle import BLOCS
from .vecteurs import VOIES

_LIBRE = -1  # le numéro d'une voie sans partie
_TOUTES = u64(2**VOIES - 1)  # un bit par voie


@point_d_entree
def jouer(
    plan: Enregistrement,
    debut: int,
    fiches: Tableau,
    memoires: Tableau,
    distribuer: int,
    jouer_un_tour: int,
) -> int:
    """Joue une partie par fiche, et rend le nombre de celles qui restent A_JOUER.

    Les deux derniers arguments sont des fonctions compilées par `adresse_de`.
    """
    memoire = memoires[0]  # Numba reconnaît plus vite un tableau qu'un enregistrement seul
    prochaines = memoire.prochaines
    for v in range(VOIES):
        prochaines.simulation[v] = plan.flux + u64(debut + v + 1) * PAS
        for k in range(BLOCS):
            memoire.blocs[k].numero[v], memoire.blocs[k].arretees = _LIBRE, _TOUTES
    lancees = finies = a_jouer = 0
    while True:
        for k in range(BLOCS):
            bloc = memoire.blocs[k]
            arretees = bloc.arretees
            while arretees:
                voie = u64(premiere_de(arretees))
                arretees &= arretees - u64(1)
                if bloc.numero[voie] != _LIBRE:
                    a_jouer += _conclure(plan, bloc, voie, fiches[u64(bloc.numero[voie])])
                    bloc.numero[voie], finies = _LIBRE, finies + 1
                if lancees < len(fiches):
                    colonne = u64(lancees % VOIES)
                    if not colonne:
                        if plan.donnes:
                            _enumerer(plan, prochaines, debut, lancees, len(fiches))
                        appeler(distribuer, memoire)
                    _lancer(plan, prochaines, colonne, bloc, voie)
                    fiches[u64(lancees)].as_du_premier = prochaines.as_du_premier[colonne]
                    bloc.numero[voie], lancees = lancees, lancees + 1
        if finies == len(fiches):
            return a_jouer
        appeler(jouer_un_tour, memoire)


@interne
def _enumerer(
    plan: Enregistrement, prochaines: Enregistrement, debut: Entier, premiere: Entier, fin: Entier
) -> None:
    for n in range(premiere, fin if fin < premiere + VOIES else premiere + VOIES):
        if n:
            donne_suivante(prochaines.donne, plan.cartes)
        else:
            donne_de_rang(plan, debut, prochaines.donne)
        for i in range(plan.cartes):
            prochaines.neuf[i, u64(n - premiere)] = prochaines.donne[i]


@interne
def _lancer(
    plan: Enregistrement,
    prochaines: Enregistrement,
    colonne: Entier,
    bloc: Enregistrement,
    v: Entier,
) -> None:
    for joueur in range(plan.joueurs):
        for groupe in range((plan.tailles[joueur] + 7) >> 3):
            for k in range(4):  # une boucle que le compilateur déroule
                ligne = u64(4 * groupe + k)
                bloc.tas[joueur, ligne, v] = prochaines.mains[joueur, ligne, colonne]
    bloc.neuve[v], bloc.hasard[v] = 1, prochaines.ramassage[colonne]


@interne
def _conclure(
    plan: Enregistrement, bloc: Enregistrement, v: Entier, fiche: Enregistrement
) -> Entier:
    issue, plis = bloc.issue[v], bloc.totaux[0, v]
    a_rejouer = (plis > plan.max_plis) | (issue == INFINIE) & (plan.exact != 0)
    fiche.issue, fiche.plis = A_JOUER if a_rejouer else issue, plis
    fiche.poses, fiche.batailles = bloc.totaux[1, v], bloc.totaux[2, v]
    fiche.enchainees, fiche.de_suite = bloc.totaux[3, v], bloc.de_suite[v]
    return fiche.issue == A_JOUER
