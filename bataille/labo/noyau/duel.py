"""Le noyau vectoriel : beaucoup de parties à deux joueurs, menées de front.

Chaque partie occupe une voie. Un tas y tient en quelques mots, un par bit de la valeur :
le bit n du mot p est le bit p de la n-ième carte. Défiler, c'est décaler ; enfiler, c'est
un « ou ». Une pose s'écrit alors sans aucun branchement, et le processeur la fait sur
8 ou 16 voies à la fois. Les mots ont 32 bits (32 cartes, 8 valeurs) ou 64 (64 cartes, 16 valeurs).

Ce noyau laisse au noyau général les parties qu'il ne sait pas conclure.
"""

from __future__ import annotations

import numpy as np

from .compilation import interne, point_d_entree
from .donnes import u64
from .formats import (
    A_JOUER,
    DERNIERE,
    GAGNANT,
    INFINIE,
    NATUREL,
    NUL,
    NULLE,
    PERDANT,
    POSE,
    Enregistrement,
    Entier,
    Tableau,
)

VOIES = 128
_POSES_PAR_TOUR = 17  # entre deux relèves ; premier, pour ne pas battre au rythme d'une boucle
_PATIENCE = 2**18  # en poses ; au-delà, le noyau général prend la suite
_TRAINARDES = 4  # de même s'il ne reste que si peu de parties : les voies tourneraient à vide

# Toutes les voies tiennent dans un seul tableau, champ après champ : le compilateur voit ainsi
# que les champs ne se recouvrent pas, sans quoi il refuserait de vectoriser.
_TAS_1, _TAS_2, _TAPIS_1, _TAPIS_2, _REPERE_1, _REPERE_2 = (4 * VOIES * n for n in range(6))
(
    _TAILLE_1,
    _TAILLE_2,
    _COUCHES,  # les poses déjà sur le tapis
    _A_CACHER,  # les poses face cachée encore dues
    _PLIS,
    _POSES,
    _BATAILLES,
    _ENCHAINEES,
    _TAILLE_DU_REPERE,
    _ECHEANCE,  # le nombre de poses à partir duquel le repère se déplace
    _BOUCLE,
    _NUMERO,
    TAILLE,
) = (VOIES * n for n in range(24, 37))
_LIBRE = 2**31 - 1  # le numéro d'une voie sans partie


@interne
def plans(mots: Tableau) -> Entier:
    """Le nombre de bits d'une valeur, connu dès la compilation."""
    return 3 if np.iinfo(mots.dtype).bits == 32 else 4


@point_d_entree
def jouer(
    plan: Enregistrement, mains: Tableau, fiches: Tableau, voies: Tableau, finies: Tableau
) -> None:
    """Joue une partie par fiche ; `mains` vient de `mots.py`."""
    for v in range(VOIES):
        voies[_NUMERO + v], finies[v] = _LIBRE, v
    a_relever, lancees, en_cours = VOIES, 0, 0
    guetter = plan.ramassage != NATUREL or plan.cartes < 28
    while True:
        for i in range(a_relever):
            v = finies[i] & (VOIES - 1)  # le masque apprend au compilateur que v est positif
            if voies[_NUMERO + v] != _LIBRE:
                _conclure(plan, voies, v, fiches)
                en_cours -= 1
            if lancees < len(fiches):
                _lancer(plan, voies, v, mains, lancees)
                lancees += 1
                en_cours += 1
        if lancees == len(fiches) and en_cours <= _TRAINARDES:
            break
        if guetter:
            _tour_avec_repere(voies, plan.cachees, plan.ramassage)
        else:
            _tour_naturel(voies, plan.cachees)
        a_relever = _relever(voies, finies, _PATIENCE if guetter else 4 * plan.cartes**2)
    for v in range(VOIES):
        if voies[_NUMERO + v] != _LIBRE:
            fiches[voies[_NUMERO + v]].issue = A_JOUER


@point_d_entree
def _tour_naturel(voies: Tableau, cachees: int) -> None:
    for _ in range(_POSES_PAR_TOUR):
        for v in range(VOIES):
            _poser(voies, v, cachees, NATUREL)


@point_d_entree
def _tour_avec_repere(voies: Tableau, cachees: int, ramassage: int) -> None:
    for _ in range(_POSES_PAR_TOUR):
        for v in range(VOIES):
            _poser(voies, v, cachees, ramassage)
            _guetter(voies, v)
    for v in range(VOIES):
        _deplacer_le_repere(voies, v)


@interne
def _poser(voies: Tableau, v: Entier, cachees: Entier, ramassage: Entier) -> None:
    """Une condition est ici un mot tout à 1 ou tout à 0 : « x & condition » remplace un test."""
    mot = voies.dtype.type  # Numba calcule sur 64 bits, sauf à le ramener sans cesse au mot
    zero, un, masque = mot(0), mot(1), mot(np.iinfo(voies.dtype).bits - 1)
    taille_1, taille_2 = voies[_TAILLE_1 + v], voies[_TAILLE_2 + v]
    couches, a_cacher = voies[_COUCHES + v], voies[_A_CACHER + v]

    # Le bit le plus fort où les deux cartes diffèrent désigne le gagnant.
    different, second = zero, zero
    for p in range(plans(voies)):
        a, b = voies[_TAS_1 + p * VOIES + v], voies[_TAS_2 + p * VOIES + v]
        different = mot(different | a ^ b)
        second = mot(second & ~(a ^ b) | b & (a ^ b))
    active = min(min(taille_1, taille_2), un)
    cachee = min(a_cacher, un)
    visible = mot(active & ~cachee)
    egalite = mot(visible & ~different)
    decide, gagne_2 = mot(zero - (visible & different)), mot(zero - (second & un))
    pour_1, pour_2 = mot(decide & ~gagne_2), mot(decide & gagne_2)
    taille_1, taille_2, apres = (
        mot(taille_1 - active),
        mot(taille_2 - active),
        mot(couches + active),
    )

    # Chaque joueur a son mot sur le tapis. Le ramassage règle la place de ses cartes dans
    # ce mot, puis l'écart entre les deux mots une fois sous le tas du gagnant.
    recul = mot(2 * (ramassage == NATUREL))
    place = mot(mot(couches << mot(ramassage == POSE)) & mot(-(ramassage != NATUREL)) & masque)
    ecart = max(mot(apres & mot(-((ramassage != NATUREL) & (ramassage != POSE)))), un)
    second_d_abord = mot(
        gagne_2 & mot(-((ramassage == NATUREL) | (ramassage == GAGNANT)))
        | ~gagne_2 & mot(-(ramassage == PERDANT))
    )
    queue = mot(taille_2 & gagne_2 | taille_1 & ~gagne_2)
    queue_1 = mot(queue + (ecart & second_d_abord) & masque)
    queue_2 = mot(queue + (ecart & ~second_d_abord) & masque)
    for p in range(plans(voies)):
        i = p * VOIES + v
        a, b = voies[_TAS_1 + i], voies[_TAS_2 + i]
        tapis_1 = mot(mot(voies[_TAPIS_1 + i] << recul) | mot((a & un) << place))
        tapis_2 = mot(mot(voies[_TAPIS_2 + i] << recul) | mot((b & un) << place))
        paquet = mot(mot(tapis_1 << queue_1) | mot(tapis_2 << queue_2))
        voies[_TAS_1 + i] = mot(a >> un) | paquet & pour_1
        voies[_TAS_2 + i] = mot(b >> un) | paquet & pour_2
        voies[_TAPIS_1 + i], voies[_TAPIS_2 + i] = tapis_1 & ~decide, tapis_2 & ~decide

    voies[_TAILLE_1 + v] = taille_1 + (apres + apres & pour_1)
    voies[_TAILLE_2 + v] = taille_2 + (apres + apres & pour_2)
    voies[_COUCHES + v] = apres & ~decide
    voies[_A_CACHER + v] = a_cacher - cachee | mot(cachees) & zero - egalite
    voies[_PLIS + v] -= decide
    voies[_POSES + v] += active
    voies[_BATAILLES + v] += egalite
    voies[_ENCHAINEES + v] += min(egalite, couches)


@interne
def _guetter(voies: Tableau, v: Entier) -> None:
    mot = voies.dtype.type
    ecart = mot(voies[_COUCHES + v] | voies[_TAILLE_1 + v] ^ voies[_TAILLE_DU_REPERE + v])
    for p in range(plans(voies)):
        i = p * VOIES + v
        ecart = mot(ecart | voies[_TAS_1 + i] ^ voies[_REPERE_1 + i])
        ecart = mot(ecart | voies[_TAS_2 + i] ^ voies[_REPERE_2 + i])
    voies[_BOUCLE + v] |= mot(ecart == mot(0))


@interne
def _deplacer_le_repere(voies: Tableau, v: Entier) -> None:
    """La méthode de Brent, comme dans le noyau général."""
    if (voies[_POSES + v] >= voies[_ECHEANCE + v]) & (voies[_COUCHES + v] == 0):
        voies[_ECHEANCE + v] = voies[_POSES + v] + (voies[_POSES + v] >> 1)
        voies[_TAILLE_DU_REPERE + v] = voies[_TAILLE_1 + v]
        for p in range(plans(voies)):
            i = p * VOIES + v
            voies[_REPERE_1 + i], voies[_REPERE_2 + i] = voies[_TAS_1 + i], voies[_TAS_2 + i]


@interne
def _relever(voies: Tableau, finies: Tableau, patience: Entier) -> Entier:
    """Dresse la liste des voies à libérer, et rend sa longueur."""
    mot = voies.dtype.type
    for v in range(VOIES):
        arretee = (min(voies[_TAILLE_1 + v], voies[_TAILLE_2 + v]) == 0) | (voies[_BOUCLE + v] != 0)
        finies[VOIES + v] = arretee | (voies[_POSES + v] > mot(patience))
    n = 0
    for v in range(VOIES):
        finies[u64(n)] = v
        n += finies[VOIES + v]
    return n


@interne
def _lancer(plan: Enregistrement, voies: Tableau, v: Entier, mains: Tableau, n: Entier) -> None:
    for p in range(plans(voies)):
        i = p * VOIES + v
        voies[_TAS_1 + i], voies[_TAS_2 + i] = mains[p, u64(n)], mains[4 + p, u64(n)]
        voies[_TAPIS_1 + i] = voies[_TAPIS_2 + i] = 0
    voies[_TAILLE_1 + v], voies[_TAILLE_2 + v] = plan.tailles[0], plan.tailles[1]
    for champ in range(_COUCHES, _NUMERO, VOIES):
        voies[champ + v] = 0
    voies[_TAILLE_DU_REPERE + v] = _LIBRE
    voies[_NUMERO + v] = n


@interne
def _conclure(plan: Enregistrement, voies: Tableau, v: Entier, fiches: Tableau) -> None:
    fiche = fiches[voies[_NUMERO + v]]
    voies[_NUMERO + v] = _LIBRE
    a_sec_1, a_sec_2 = voies[_TAILLE_1 + v] == 0, voies[_TAILLE_2 + v] == 0
    en_bataille = voies[_COUCHES + v] != 0
    plis = np.int64(voies[_PLIS + v]) + en_bataille
    issue = NULLE if (a_sec_1 & a_sec_2) | (en_bataille & (plan.penurie == NUL)) else a_sec_1 + 0
    if not (a_sec_1 | a_sec_2):
        issue = INFINIE if voies[_BOUCLE + v] else A_JOUER
    if (plis > plan.max_plis) | (en_bataille & (plan.penurie == DERNIERE) & (issue != INFINIE)):
        issue = A_JOUER
    fiche.issue, fiche.plis, fiche.poses = issue, plis, voies[_POSES + v]
    fiche.batailles, fiche.enchainees = voies[_BATAILLES + v], voies[_ENCHAINEES + v]
