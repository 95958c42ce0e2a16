"""Distribuer pour le noyau vectoriel : chaque main devient quelques mots (voir `duel.py`).

`mains[p, n]` et `mains[4 + p, n]` sont les mots numéro p des deux mains de la partie n.
"""

from __future__ import annotations

import numpy as np

from .compilation import interne, point_d_entree
from .donnes import FLUX_DONNE, PAS, donne_suivante, donner, etat_initial, tirer, u64
from .duel import VOIES, plans
from .formats import ENUMERER, TOUT_MELANGER, Enregistrement, Entier, Tableau


@point_d_entree
def distribuer(
    plan: Enregistrement, debut: int, mains: Tableau, fiches: Tableau, table: Enregistrement
) -> None:
    if plan.mode == TOUT_MELANGER:
        _melanger_de_front(plan, debut, mains, len(fiches))
    else:
        _une_a_une(plan, debut, mains, len(fiches), table)
    premiere_main = (u64(1) << u64(plan.tailles[0])) - u64(1)
    for n in range(len(fiches)):
        sont_des_as = premiere_main
        for p in range(plans(mains)):
            sont_des_as &= u64(mains[p, n]) ^ u64((plan.rang_de_l_as >> p & 1) - 1)
        fiches[n].as_du_premier = _compter_les_bits(sont_des_as) * (plan.rang_de_l_as >= 0)


@interne
def _melanger_de_front(
    plan: Enregistrement, debut: Entier, mains: Tableau, parties: Entier
) -> None:
    """Le mélange de Fisher et Yates, où échanger deux cartes revient à échanger deux bits."""
    mot = mains.dtype.type
    masque = np.iinfo(mains.dtype).bits - 1
    jeux, etats = np.empty(4 * VOIES, mains.dtype), np.empty(VOIES, np.uint64)
    neuf = np.zeros(4, np.uint64)
    _inscrire(neuf, plan.jeu, 0, plan.cartes)
    flux, cartes = plan.flux, plan.cartes
    for premier in range(0, parties, VOIES):
        for v in range(VOIES):
            etats[v] = etat_initial(flux, debut + premier + v, FLUX_DONNE)
        for p in range(plans(mains)):
            for v in range(VOIES):
                jeux[p * VOIES + v] = neuf[p]
        for place in range(cartes - 1, 0, -1):
            avance, i = u64(cartes - place) * PAS, mot(place & masque)
            for v in range(VOIES):
                j = mot(tirer(etats[v] + avance, place + 1) & masque)
                les_deux = mot(mot(mot(1) << i) | mot(mot(1) << j))
                for p in range(plans(mains)):
                    jeu = jeux[p * VOIES + v]
                    differents = mot((mot(jeu >> i) ^ mot(jeu >> j)) & mot(1)) != mot(0)
                    jeux[p * VOIES + v] = jeu ^ (les_deux if differents else mot(0))
        # Le joueur 1 reçoit la dernière carte du jeu, puis une sur deux.
        for p in range(plans(mains)):
            for joueur in range(2):
                main, parite = mains[4 * joueur + p, premier:], u64(cartes - 1 - joueur & 1)
                for v in range(VOIES):
                    main[v] = _un_bit_sur_deux(u64(jeux[p * VOIES + v]) >> parite)


@interne
def _une_a_une(
    plan: Enregistrement, debut: Entier, mains: Tableau, parties: Entier, table: Enregistrement
) -> None:
    jeu, coupe = np.zeros(4, np.uint64), u64(plan.tailles[0])
    for n in range(parties):
        if plan.mode == ENUMERER and n > 0:
            change = donne_suivante(table.donne, plan.cartes)
        else:
            change = 0
            donner(plan, debut + n, table.donne, table.paquet)
        _inscrire(jeu, table.donne, change, plan.cartes)
        for p in range(plans(mains)):
            mains[p, n], mains[4 + p, n] = jeu[p] & (u64(1) << coupe) - u64(1), jeu[p] >> coupe


@interne
def _inscrire(jeu: Tableau, cartes: Tableau, debut: Entier, fin: Entier) -> None:
    """Récrit dans les mots du jeu ses cartes à partir de la place `debut`."""
    for p in range(4):
        jeu[p] &= (u64(1) << u64(debut)) - u64(1)
    for i in range(debut, fin):
        carte = cartes[u64(i)]
        for p in range(4):
            jeu[p] |= u64(carte >> p & 1) << u64(i)


@interne
def _un_bit_sur_deux(x: Entier) -> Entier:
    """Garde les bits de rang pair et les resserre, par groupes de plus en plus grands."""
    x &= u64(0x5555555555555555)
    x = (x | x >> u64(1)) & u64(0x3333333333333333)
    x = (x | x >> u64(2)) & u64(0x0F0F0F0F0F0F0F0F)
    x = (x | x >> u64(4)) & u64(0x00FF00FF00FF00FF)
    x = (x | x >> u64(8)) & u64(0x0000FFFF0000FFFF)
    return (x | x >> u64(16)) & u64(0x00000000FFFFFFFF)


@interne
def _compter_les_bits(x: Entier) -> Entier:
    n = 0
    while x:  # le compilateur y reconnaît une seule instruction
        x &= x - u64(1)
        n += 1
    return n
