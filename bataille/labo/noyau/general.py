"""Le noyau général : toutes les règles, de 2 à 8 joueurs. Il suit `table.py` pas à pas.

Un tas est un anneau, entre deux compteurs qui ne font que croître. Un groupe de joueurs
est un entier, dont le bit j dit si le joueur j en fait partie.
"""

from __future__ import annotations

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros as premier_de

from ...coeur.cartes import CARTES_MAX, JOUEURS_MAX
from .compilation import interne, point_d_entree, recopiee
from .donnes import FLUX_RAMASSAGE, PAS, donner, etat_initial, melanger, tirer, u64
from .enregistrements import (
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
        *((nom, "i8") for nom in ("en_jeu", "couches")),
        *((nom, "i8") for nom in ("plis", "poses", "batailles", "enchainees", "de_suite")),
        *((nom, "i8", JOUEURS_MAX) for nom in ("tete", "queue", "derniere")),
        ("tas", "i2", (JOUEURS_MAX, _ANNEAU + 65)),  # la marge répartit les tas dans le cache
        ("tapis", "i2", (CARTES_MAX, JOUEURS_MAX)),  # une couche par pose du pli
        ("poseurs", "u1", CARTES_MAX),
        *((nom, "i2", CARTES_MAX) for nom in ("donne", "paquet")),
    ],
    align=True,
)


@point_d_entree
def jouer(plan: Enregistrement, debut: int, fiches: Tableau, deux_tables: Tableau) -> None:
    """Joue celles des parties debut, debut + 1... dont la fiche dit A_JOUER."""
    table = deux_tables[0]
    for n in range(len(fiches)):
        fiche = fiches[n]
        if fiche.issue != A_JOUER:
            continue
        donner(plan, debut + n, table.donne, table.paquet)
        fiche.as_du_premier = 0
        for i in range(plan.tailles[0]):
            fiche.as_du_premier += table.donne[i] == plan.rang_de_l_as
        table.hasard = etat_initial(plan.flux, debut + n, FLUX_RAMASSAGE)
        fiche.issue = _issue(plan, table, deux_tables[1])
        fiche.plis, fiche.poses, fiche.de_suite = table.plis, table.poses, table.de_suite
        fiche.batailles, fiche.enchainees = table.batailles, table.enchainees


@recopiee
def _issue(plan: Enregistrement, table: Enregistrement, repere: Enregistrement) -> Entier:
    """Méthode de Brent : guetter le retour d'un repère, déplacé de plus en plus rarement."""
    _installer(plan, table, table.donne)
    repere.tete[0], repere.queue[0] = 1, 0  # une taille impossible : pas encore de repère
    horizon = 256
    while not _avancer(plan, table, repere, min(horizon, plan.max_plis)):
        if not _plusieurs(table.en_jeu):
            return premier_de(table.en_jeu) if table.en_jeu else NULLE
        if plan.ramassage != HASARD:
            _copier(plan, table, repere)
        if table.plis == plan.max_plis:  # si cette position revient, elle était peut-être déjà là
            if plan.ramassage == HASARD or not _avancer(plan, repere, table, 2 * plan.max_plis):
                return INTERROMPUE
            break
        horizon *= 2
    if table.plis < plan.max_plis and not plan.exact:
        return INFINIE

    # Le premier retour : on rejoue sur deux tables, l'une en avance d'une période.
    periode = abs(table.plis - repere.plis)
    _installer(plan, table, table.donne)
    _installer(plan, repere, table.donne)
    while not _avancer(plan, table, repere, repere.plis + periode):
        if table.plis == plan.max_plis:
            return INTERROMPUE
        _avancer(plan, repere, table, repere.plis + 1)
    return INFINIE


@interne
def _installer(plan: Enregistrement, table: Enregistrement, donne: Tableau) -> None:
    debut = 0
    for joueur in range(plan.joueurs):
        table.tete[joueur], table.queue[joueur] = 0, plan.tailles[joueur]
        for i in range(plan.tailles[joueur]):
            table.tas[joueur, i] = donne[debut + i]
        debut += plan.tailles[joueur]
    table.en_jeu = (1 << plan.joueurs) - 1
    table.plis = table.poses = table.batailles = table.enchainees = table.de_suite = 0


@interne
def _copier(plan: Enregistrement, table: Enregistrement, copie: Enregistrement) -> None:
    copie.en_jeu, copie.plis = table.en_jeu, table.plis
    for joueur in range(plan.joueurs):
        copie.tete[joueur], copie.queue[joueur] = table.tete[joueur], table.queue[joueur]
        for i in range(table.tete[joueur], table.queue[joueur]):
            copie.tas[joueur, i & _ANNEAU] = table.tas[joueur, i & _ANNEAU]


@interne
def _meme_position(plan: Enregistrement, une: Enregistrement, autre: Enregistrement) -> bool:
    for j in range(plan.joueurs):
        ecart = autre.tete[j] - une.tete[j]
        if autre.queue[j] - une.queue[j] != ecart:
            return False
        for i in range(une.tete[j], une.queue[j]):
            if une.tas[j, i & _ANNEAU] != autre.tas[j, i + ecart & _ANNEAU]:
                return False
    return True


@point_d_entree
def _avancer(
    plan: Enregistrement, table: Enregistrement, repere: Enregistrement, limite: int
) -> bool:
    """Joue jusqu'à la fin ou jusqu'au pli `limite` ; rend True au retour sur le repère."""
    while table.plis < limite and _plusieurs(table.en_jeu):
        if not _plis_ordinaires(plan, table, repere, limite):
            _jouer_pli(plan, table)
        table.en_jeu = _avec_cartes(table, table.en_jeu)
        if table.en_jeu and _meme_position(plan, table, repere):
            return True
    return False


@interne
def _plis_ordinaires(
    plan: Enregistrement, table: Enregistrement, repere: Enregistrement, limite: Entier
) -> Entier:
    """Le raccourci du cas le plus courant : deux joueurs, pas d'égalité. Rend les plis joués."""
    autres = table.en_jeu & (table.en_jeu - 1)
    if _plusieurs(autres):
        return 0
    un, deux = premier_de(table.en_jeu) & 7, premier_de(autres) & 7
    tete_1, queue_1 = table.tete[un], table.queue[un]
    tete_2, queue_2 = table.tete[deux], table.queue[deux]
    guettee = repere.queue[un] - repere.tete[un]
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


@recopiee
def _jouer_pli(plan: Enregistrement, table: Enregistrement) -> None:
    table.plis += 1
    table.couches = 0
    _poser(table, table.en_jeu)
    en_lice = _plus_forts(table, table.en_jeu)
    suite = 0
    while _plusieurs(en_lice):
        table.batailles += 1
        table.enchainees += suite > 0
        suite += 1
        table.de_suite = max(table.de_suite, suite)
        en_lice = _batailler(plan, table, en_lice)
    if en_lice:
        _ramasser(plan, table, premier_de(en_lice))
    else:
        table.en_jeu = 0


@recopiee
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


@recopiee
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
