"""Le hasard et la distribution, tels que les font `hasard.py` et `experience.py`."""

from __future__ import annotations

import numpy as np

from ...coeur import hasard
from .compilation import interne, recopiee
from .enregistrements import Enregistrement, Entier, Tableau

# Mêlé à un entier signé, un entier non signé deviendrait un flottant : d'où ces conversions.
u64 = np.uint64
PAS = u64(hasard.PAS)
_FACTEUR_1, _FACTEUR_2 = map(u64, hasard.FACTEURS)
FLUX_DONNE, FLUX_RAMASSAGE = hasard.FLUX_DONNE, hasard.FLUX_RAMASSAGE


@interne
def brasser(x: Entier) -> Entier:
    x = (x ^ x >> u64(30)) * _FACTEUR_1
    x = (x ^ x >> u64(27)) * _FACTEUR_2
    return x ^ x >> u64(31)


@interne
def tirer(etat: Entier, n: Entier) -> Entier:
    """Un entier de 0 à n - 1 ; à l'appelant d'avancer `etat` d'un PAS avant chaque tirage."""
    return np.int64((brasser(etat) >> u64(32)) * u64(np.uint32(n)) >> u64(32))


@interne
def etat_initial(simulation: Entier, k: Entier, flux: Entier) -> Entier:
    """L'état d'un flux de la partie k, d'après celui de la simulation."""
    graine = brasser(simulation + u64(k + 1) * PAS) >> u64(11)
    return brasser(u64(4) * graine + u64(flux))


@interne
def melanger(cartes: Tableau, debut: Entier, taille: Entier, etat: Entier) -> Entier:
    for i in range(taille - 1, 0, -1):
        etat += PAS
        un, autre = u64(debut + i), u64(debut + tirer(etat, i + 1))
        cartes[un], cartes[autre] = cartes[autre], cartes[un]
    return etat


@recopiee
def donner(plan: Enregistrement, k: Entier, donne: Tableau, brouillon: Tableau) -> None:
    """Écrit dans `donne` les mains de la partie k, mises à la suite."""
    if plan.donnes:
        donne_de_rang(plan, k, donne)
        return
    for i in range(plan.cartes):
        brouillon[i] = plan.jeu[i]
    etat, debut = etat_initial(plan.flux, k, FLUX_DONNE), 0
    for paquet in range(plan.joueurs):
        etat = melanger(brouillon, debut, plan.paquets[paquet], etat)
        debut += plan.paquets[paquet]
    for i in range(plan.cartes):
        donne[i] = brouillon[u64(plan.places[i])]


@interne
def donne_de_rang(plan: Enregistrement, rang: Entier, donne: Tableau) -> None:
    """Passe du jeu trié à la donne de ce rang ; la partie qui reste à choisir reste triée."""
    for i in range(plan.cartes):
        donne[i] = plan.jeu[i]
    suites = plan.donnes
    for place in range(plan.cartes):
        reste = plan.cartes - place
        # Chaque carte restante ouvre la même part des suites : le rang désigne l'une d'elles.
        premier = dernier = place + rang * reste // suites
        carte = donne[premier]
        while premier > place and donne[premier - 1] == carte:
            premier -= 1
        while dernier + 1 < plan.cartes and donne[dernier + 1] == carte:
            dernier += 1
        rang -= suites * (premier - place) // reste
        suites = suites * (dernier - premier + 1) // reste
        for i in range(premier, place, -1):
            donne[i] = donne[i - 1]
        donne[place] = carte


@interne
def donne_suivante(donne: Tableau, cartes: Entier) -> None:
    """Passe à la donne suivante de l'ordre lexicographique."""
    pivot = cartes - 2
    while donne[u64(pivot)] >= donne[u64(pivot + 1)]:
        pivot -= 1
    j = cartes - 1
    while donne[u64(j)] <= donne[u64(pivot)]:
        j -= 1
    donne[u64(pivot)], donne[u64(j)] = donne[u64(j)], donne[u64(pivot)]
    for i in range((cartes - 1 - pivot) // 2):
        un, autre = u64(pivot + 1 + i), u64(cartes - 1 - i)
        donne[un], donne[autre] = donne[autre], donne[un]
