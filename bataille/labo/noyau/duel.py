"""Le noyau vectoriel : il mène jusqu'à 128 parties de front, et relève celles qui sont finies.

Il laisse au noyau général, sous la marque A_JOUER, celles qu'il ne sait pas conclure.
"""

from __future__ import annotations

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros as premiere_de

from . import pas
from .compilation import interne, point_d_entree
from .donnes import u64
from .formats import (
    A_JOUER,
    DERNIERE,
    INFINIE,
    NATUREL,
    NUL,
    NULLE,
    Enregistrement,
    Entier,
    Tableau,
)
from .pas import A_RAMASSER, COUCHES, LIGNES, PLIS, TAILLE_1, TAILLE_2, TAS_1, TAS_2
from .vecteurs import REGISTRE, VOIES, ecrire, en_bits, lire, si

_PAS_PAR_TOUR = 29  # entre deux relèves ; premier, pour ne pas battre au rythme d'une boucle
_PATIENCE = 2**18  # en poses ; au-delà, la partie est abandonnée
_TRAINARDES = 4  # de même s'il n'en reste pas davantage : les autres voies tourneraient à vide
_FINIE, _BOUCLE, _ABANDON = 1, 2, 4  # les raisons d'un arrêt, qui peuvent se cumuler
_LIBRE = -1  # le numéro d'une voie sans partie

# Sous les lignes de `pas.py` : le repère de la méthode de Brent, dont on guette le retour.
_REPERE = pas.FIN
_TAILLE_DU_REPERE, _ECHU, _ARRET, HAUTEUR = (_REPERE + 2 * LIGNES + k for k in range(4))

# Les lignes d'un second tableau, pour ce qui ne tient pas dans un octet.
_PLIS, _POSES, _BATAILLES, _ENCHAINEES, _ECHEANCE, _NUMERO = range(6)


@point_d_entree
def jouer(plan: Enregistrement, mains: Tableau, fiches: Tableau, voies: Tableau) -> None:
    """Joue une partie par fiche ; `mains` vient de `colonnes.py`."""
    totaux = np.zeros((6, VOIES), np.int32)
    tas, tapis = pas.lignes_d_un_tas(plan), pas.lignes_du_tapis(plan)
    cachees, ramassage = plan.cachees, plan.ramassage
    # Là où les boucles sont très rares, les guetter coûte plus que de les laisser à l'autre noyau.
    guetter = ramassage != NATUREL or plan.cartes < 28 or plan.cartes % 2 == 1
    patience = _PATIENCE if guetter else 4 * plan.cartes**2
    for v in range(VOIES):
        totaux[_NUMERO, v] = _LIBRE
    lancees = en_cours = 0
    ecrire(voies, _ARRET, _ABANDON)
    while True:
        for moitie, arretees in enumerate(en_bits(lire(voies, _ARRET) != 0)):
            while arretees:
                v = (REGISTRE * moitie + premiere_de(arretees)) & (VOIES - 1)
                arretees &= arretees - 1
                if totaux[_NUMERO, v] != _LIBRE:
                    _conclure(plan, voies, totaux, v, fiches)
                    en_cours -= 1
                if lancees < len(fiches):
                    _lancer(plan, voies, totaux, v, mains, lancees)
                    lancees, en_cours = lancees + 1, en_cours + 1
        if not en_cours:
            return

        ecrire(voies, _ARRET, 0)
        for _ in range(_PAS_PAR_TOUR):
            pas.poser(voies, tas, tapis, cachees)
            pas.ramasser(voies, tas, tapis, ramassage)
            if guetter:
                _guetter_le_repere(voies, tas)
        _reporter(voies, totaux)
        if guetter:
            _deplacer_le_repere(voies, totaux, tas)

        if lancees == len(fiches) and en_cours <= _TRAINARDES:
            patience = 0
        finies = pas.bloquees(voies, tapis) & (lire(voies, A_RAMASSER) == 0)
        ecrire(voies, _ARRET, si(finies, _FINIE, lire(voies, _ARRET)))
        for v in range(VOIES):
            voies[_ARRET, v] |= _ABANDON * (totaux[_POSES, v] > patience)


@interne
def _lancer(
    plan: Enregistrement, voies: Tableau, totaux: Tableau, v: Entier, mains: Tableau, n: Entier
) -> None:
    colonne, ligne = n & (VOIES - 1), u64(n) // u64(VOIES) * u64(plan.lignes)
    for joueur, tas in enumerate((TAS_1, TAS_2)):
        for k in range((plan.tailles[joueur] + 1) >> 1):
            voies[tas + k, v] = mains[ligne, colonne]
            ligne += u64(1)
    voies[TAILLE_1, v], voies[TAILLE_2, v] = plan.tailles[0], plan.tailles[1]
    voies[COUCHES, v] = voies[pas.A_CACHER, v] = voies[A_RAMASSER, v] = 0
    voies[_TAILLE_DU_REPERE, v] = 255  # pas encore de repère
    for total in range(_NUMERO):
        totaux[total, v] = 0
    totaux[_NUMERO, v] = n


@interne
def _reporter(voies: Tableau, totaux: Tableau) -> None:
    """Les quatre compteurs d'un tour tiennent dans un octet, mais pas ceux d'une partie."""
    for compteur in range(4):
        for v in range(VOIES):
            totaux[_PLIS + compteur, v] += voies[PLIS + compteur, v]
        ecrire(voies, PLIS + compteur, 0)


@interne
def _guetter_le_repere(voies: Tableau, tas: Entier) -> None:
    """Compare aussi les cartes jouées restées au fond des lignes : une boucle les répète aussi."""
    ecart = lire(voies, COUCHES) | lire(voies, TAILLE_1) ^ lire(voies, _TAILLE_DU_REPERE)
    for groupe in range(0, tas, 4):
        for k in range(4):
            for ligne in (groupe + k, groupe + k + LIGNES):
                ecart = ecart | lire(voies, TAS_1 + ligne) ^ lire(voies, _REPERE + ligne)
        basses, hautes = en_bits(ecart == 0)
        if not basses | hautes:
            return
    ecrire(voies, _ARRET, si(ecart == 0, _BOUCLE, lire(voies, _ARRET)))


@interne
def _deplacer_le_repere(voies: Tableau, totaux: Tableau, tas: Entier) -> None:
    for v in range(VOIES):
        poses, echeance = totaux[_POSES, v], totaux[_ECHEANCE, v]
        voies[_ECHU, v] = echu = (poses >= echeance) & (voies[COUCHES, v] == 0)
        totaux[_ECHEANCE, v] = poses + (poses >> 1) if echu else echeance
    echus = lire(voies, _ECHU) != 0
    ecrire(
        voies, _TAILLE_DU_REPERE, si(echus, lire(voies, TAILLE_1), lire(voies, _TAILLE_DU_REPERE))
    )
    for k in range(tas):
        for ligne in (k, k + LIGNES):
            repere = si(echus, lire(voies, TAS_1 + ligne), lire(voies, _REPERE + ligne))
            ecrire(voies, _REPERE + ligne, repere)


@interne
def _conclure(
    plan: Enregistrement, voies: Tableau, totaux: Tableau, v: Entier, fiches: Tableau
) -> None:
    a_sec_1, a_sec_2 = voies[TAILLE_1, v] == 0, voies[TAILLE_2, v] == 0
    en_bataille = voies[COUCHES, v] != 0
    plis = totaux[_PLIS, v] + en_bataille
    if voies[_ARRET, v] & _FINIE:
        nulle = (a_sec_1 & a_sec_2) | (en_bataille & (plan.penurie == NUL))
        a_suivre = (not (a_sec_1 | a_sec_2)) | (en_bataille & (plan.penurie == DERNIERE))
        issue = A_JOUER if a_suivre else NULLE if nulle else a_sec_1 + 0
    else:
        issue = INFINIE if voies[_ARRET, v] & _BOUCLE else A_JOUER
    fiche = fiches[u64(totaux[_NUMERO, v])]
    fiche.issue = issue if plis <= plan.max_plis else A_JOUER
    fiche.plis, fiche.poses = plis, totaux[_POSES, v]
    fiche.batailles, fiche.enchainees = totaux[_BATAILLES, v], totaux[_ENCHAINEES, v]
    totaux[_NUMERO, v] = _LIBRE
