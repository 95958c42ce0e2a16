"""Le noyau général : toutes les règles, de 2 à 8 joueurs. Il suit `table.py` pas à pas.

Un tas est un anneau, entre deux compteurs qui ne font que croître. Un groupe de joueurs
est un entier, dont le bit j dit si le joueur j en fait partie.
"""

from __future__ import annotations

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros as premier_de

from ...coeur.cartes import CARTES_MAX, JOUEURS_MAX
from .compilation import interne, point_d_entree
from .donnes import FLUX_RAMASSAGE, PAS, donner, etat_initial, melanger, tirer, u64
from .formats import (
    A_JOUER,
    DECROISSANT,
    DERNIERE,
    GAGNANT,
    HASARD,
    INFINIE,
    INTERROMPUE,
    JOUEURS,
    NATUREL,
    NUL,
    NULLE,
    PERD,
    PERDANT,
    POSE,
    Enregistrement,
    Entier,
    Tableau,
)

_ANNEAU = 2047  # un masque : l'anneau a 2048 places
TABLE = np.dtype(
    [
        ("hasard", "u8"),
        *((nom, "i8") for nom in ("en_jeu", "couches", "plis", "poses", "batailles", "enchainees")),
        *((nom, "i8", JOUEURS_MAX) for nom in ("tete", "queue", "derniere", "taille_du_repere")),
        ("tas", "i2", (JOUEURS_MAX, _ANNEAU + 65)),  # la marge répartit les tas dans le cache
        ("tapis", "i2", (CARTES_MAX, JOUEURS_MAX)),  # une couche par pose du pli
        ("poseurs", "u1", CARTES_MAX),
        *((nom, "i2", CARTES_MAX) for nom in ("donne", "paquet", "repere")),
    ],
    align=True,
)


@point_d_entree
def jouer(plan: Enregistrement, debut: int, fiches: Tableau, table: Enregistrement) -> None:
    """Joue celles des parties debut, debut + 1... dont la fiche dit A_JOUER."""
    for n in range(len(fiches)):
        fiche = fiches[n]
        if fiche.issue != A_JOUER:
            continue
        donner(plan, debut + n, table.donne, table.paquet)
        fiche.as_du_premier = 0
        for i in range(plan.tailles[0]):
            fiche.as_du_premier += table.donne[i] == plan.rang_de_l_as
        table.hasard = etat_initial(plan.flux, debut + n, FLUX_RAMASSAGE)
        fiche.issue = _issue(plan, table)
        fiche.plis, fiche.poses = table.plis, table.poses
        fiche.batailles, fiche.enchainees = table.batailles, table.enchainees


@interne
def _issue(plan: Enregistrement, table: Enregistrement) -> Entier:
    """Méthode de Brent : guetter le retour d'un repère, déplacé de plus en plus rarement."""
    _installer(plan, table)
    horizon = 256
    while table.plis < plan.max_plis:
        if _avancer(plan, table, min(horizon, plan.max_plis)):
            return INFINIE
        if not _plusieurs(table.en_jeu):
            return premier_de(table.en_jeu) if table.en_jeu else NULLE
        if plan.ramassage != HASARD:
            _poser_le_repere(plan, table)
        horizon *= 2

    # La position atteinte à max_plis revient-elle ? Si oui, était-elle déjà là une période avant ?
    if plan.ramassage == HASARD or not _avancer(plan, table, 2 * plan.max_plis):
        return INTERROMPUE
    periode = table.plis - plan.max_plis
    taille = table.taille_du_repere[0]
    _installer(plan, table)
    table.taille_du_repere[0] = taille
    deja_vue = _au_repere(plan, table) or _avancer(plan, table, plan.max_plis - periode)
    return INFINIE if deja_vue else INTERROMPUE


@interne
def _installer(plan: Enregistrement, table: Enregistrement) -> None:
    debut = 0
    for joueur in range(plan.joueurs):
        table.tete[joueur], table.queue[joueur] = 0, plan.tailles[joueur]
        for i in range(plan.tailles[joueur]):
            table.tas[joueur, i] = table.donne[debut + i]
        debut += plan.tailles[joueur]
    table.en_jeu = (1 << plan.joueurs) - 1
    table.plis = table.poses = table.batailles = table.enchainees = 0
    table.taille_du_repere[0] = -1  # pas encore de repère


@interne
def _poser_le_repere(plan: Enregistrement, table: Enregistrement) -> None:
    n = 0
    for joueur in range(plan.joueurs):
        table.taille_du_repere[joueur] = table.queue[joueur] - table.tete[joueur]
        for i in range(table.tete[joueur], table.queue[joueur]):
            table.repere[n] = table.tas[joueur, i & _ANNEAU]
            n += 1


@interne
def _au_repere(plan: Enregistrement, table: Enregistrement) -> bool:
    n = 0
    for joueur in range(plan.joueurs):
        if table.taille_du_repere[joueur] != table.queue[joueur] - table.tete[joueur]:
            return False
        for i in range(table.tete[joueur], table.queue[joueur]):
            if table.repere[n] != table.tas[joueur, i & _ANNEAU]:
                return False
            n += 1
    return True


@point_d_entree
def _avancer(plan: Enregistrement, table: Enregistrement, limite: int) -> bool:
    """Joue jusqu'à la fin ou jusqu'au pli `limite` ; rend True au retour sur le repère."""
    while table.plis < limite and _plusieurs(table.en_jeu):
        if not _plis_ordinaires(plan, table, limite):
            _jouer_pli(plan, table)
        table.en_jeu = _avec_cartes(table, table.en_jeu)
        if table.en_jeu and _au_repere(plan, table):
            return True
    return False


@interne
def _plis_ordinaires(plan: Enregistrement, table: Enregistrement, limite: Entier) -> Entier:
    """Le raccourci du cas le plus courant : deux joueurs, pas d'égalité. Rend les plis joués."""
    autres = table.en_jeu & (table.en_jeu - 1)
    if _plusieurs(autres):
        return 0
    un, deux = premier_de(table.en_jeu) & 7, premier_de(autres) & 7
    tete_1, queue_1 = table.tete[un], table.queue[un]
    tete_2, queue_2 = table.tete[deux], table.queue[deux]
    guettee = table.taille_du_repere[un] if table.taille_du_repere[0] >= 0 else -1
    ramassage, hasard, plis = plan.ramassage, table.hasard, 0
    # Dit si la carte du second passe devant, selon qu'il perd (bit 0) ou gagne (bit 1).
    ordre = 1 if ramassage == PERDANT else 0 if ramassage in (JOUEURS, POSE) else 2
    for _ in range(limite - table.plis):
        a, b = table.tas[un, tete_1 & _ANNEAU], table.tas[deux, tete_2 & _ANNEAU]
        if a == b:
            break
        gagne = np.int64(b > a)
        inverse = ordre >> gagne & 1
        if ramassage == HASARD:
            hasard += PAS
            inverse = 1 - tirer(hasard, 2)
        # Un test imprévisible coûte cher : on écrit sous les deux tas, un seul s'allonge.
        table.tas[un, queue_1 + inverse & _ANNEAU] = a
        table.tas[un, queue_1 + 1 - inverse & _ANNEAU] = b
        table.tas[deux, queue_2 + inverse & _ANNEAU] = a
        table.tas[deux, queue_2 + 1 - inverse & _ANNEAU] = b
        tete_1, queue_1 = tete_1 + 1, queue_1 + 2 - 2 * gagne
        tete_2, queue_2 = tete_2 + 1, queue_2 + 2 * gagne
        plis += 1
        if tete_1 == queue_1 or tete_2 == queue_2 or queue_1 - tete_1 == guettee:
            break
    table.tete[un], table.queue[un] = tete_1, queue_1
    table.tete[deux], table.queue[deux] = tete_2, queue_2
    table.hasard = hasard
    table.plis += plis
    table.poses += plis
    return plis


@interne
def _jouer_pli(plan: Enregistrement, table: Enregistrement) -> None:
    table.plis += 1
    table.couches = 0
    _poser(table, table.en_jeu)
    en_lice = _plus_forts(table, table.en_jeu)
    enchainee = 0
    while _plusieurs(en_lice):
        table.batailles += 1
        table.enchainees += enchainee
        enchainee = 1
        en_lice = _batailler(plan, table, en_lice)
    if en_lice:
        _ramasser(plan, table, premier_de(en_lice))
    else:
        table.en_jeu = 0


@interne
def _batailler(plan: Enregistrement, table: Enregistrement, en_lice: Entier) -> Entier:
    penurie = plan.penurie
    if penurie == DERNIERE and not _avec_cartes(table, en_lice):
        penurie = PERD
    for _ in range(plan.cachees + 1):
        poseurs = _avec_cartes(table, en_lice)
        if poseurs != en_lice:
            if penurie == NUL:
                return 0
            if penurie == PERD:
                en_lice = poseurs = poseurs or _avec_cartes(table, table.en_jeu)
                if not _plusieurs(en_lice):
                    return en_lice
        if poseurs:
            _poser(table, poseurs)
    return _plus_forts(table, en_lice)


@interne
def _poser(table: Enregistrement, joueurs: Entier) -> None:
    couche = u64(table.couches)
    table.poseurs[couche] = joueurs
    while joueurs:
        j = premier_de(joueurs) & 7
        table.tapis[couche, j] = table.derniere[j] = table.tas[j, table.tete[j] & _ANNEAU]
        table.tete[j] += 1
        joueurs &= joueurs - 1
    table.couches += 1
    table.poses += 1


@interne
def _ramasser(plan: Enregistrement, table: Enregistrement, gagnant: Entier) -> None:
    ramassage, lui, n = plan.ramassage, 1 << gagnant, 0
    if ramassage == NATUREL:
        for couche in range(table.couches - 1, -1, -1):
            n = _prendre(table, couche, ~lui, _prendre(table, couche, lui, n))
    elif ramassage in (GAGNANT, PERDANT, JOUEURS):
        d_abord = lui if ramassage == GAGNANT else ~lui if ramassage == PERDANT else -1
        for joueurs in (table.en_jeu & d_abord, table.en_jeu & ~d_abord):
            while joueurs:
                for couche in range(table.couches):
                    n = _prendre(table, couche, joueurs & -joueurs, n)
                joueurs &= joueurs - 1
    else:
        for couche in range(table.couches):
            n = _prendre(table, couche, -1, n)

    paquet = table.paquet
    if ramassage == HASARD:
        table.hasard = melanger(paquet, 0, n, table.hasard)
    elif ramassage == DECROISSANT:  # un tri à bulles : le paquet est petit, et il n'a aucun test
        for i in range(1, n):
            for j in range(i, 0, -1):
                a, b = paquet[u64(j - 1)], paquet[u64(j)]
                paquet[u64(j - 1)], paquet[u64(j)] = max(a, b), min(a, b)
    queue = table.queue[gagnant & 7]
    for i in range(n):
        table.tas[gagnant & 7, queue + i & _ANNEAU] = paquet[i]
    table.queue[gagnant & 7] = queue + n


@interne
def _prendre(table: Enregistrement, couche: Entier, joueurs: Entier, n: Entier) -> Entier:
    """Ajoute aux n cartes du paquet celles que ces joueurs ont dans cette couche."""
    joueurs &= table.poseurs[u64(couche)]
    while joueurs:
        table.paquet[u64(n)] = table.tapis[u64(couche), premier_de(joueurs) & 7]
        n += 1
        joueurs &= joueurs - 1
    return n


@interne
def _plus_forts(table: Enregistrement, joueurs: Entier) -> Entier:
    record, meilleurs = -1, 0
    while joueurs:
        j = premier_de(joueurs) & 7
        carte = table.derniere[j]
        meilleurs = meilleurs * (carte <= record) | np.int64(carte >= record) << j
        record = max(record, carte)
        joueurs &= joueurs - 1
    return meilleurs


@interne
def _avec_cartes(table: Enregistrement, joueurs: Entier) -> Entier:
    restants = 0
    while joueurs:
        j = premier_de(joueurs) & 7
        restants |= np.int64(table.tete[j] != table.queue[j]) << j
        joueurs &= joueurs - 1
    return restants


@interne
def _plusieurs(joueurs: Entier) -> Entier:
    return joueurs & (joueurs - 1) != 0
