"""Un pas du noyau vectoriel : des parties à deux joueurs avancent ensemble, sans branchement.

Chaque partie occupe une voie : une colonne d'un tableau d'octets. Un octet y porte deux cartes.
Les deux tas et le tapis sont des suites de lignes, dont la première reçoit les nouvelles cartes :
enfiler, c'est décaler les lignes ; défiler, c'est chercher la carte la plus profonde.

En un pas, chaque partie fait une pose, enfile deux cartes gagnées, ou fait les deux.
"""

from __future__ import annotations

from .compilation import interne
from .formats import (
    GAGNANT,
    JOUEURS,
    NATUREL,
    PERDANT,
    POSE,
    Enregistrement,
    Entier,
    Tableau,
    Vecteur,
)
from .vecteurs import ecrire, lire, si

LIGNES = 32  # la place réservée à un tas, ou au tapis
CARTES_PAR_VOIE, VALEURS_MAX = 2 * LIGNES, 16
RAMASSAGES_DE_FRONT = (NATUREL, GAGNANT, PERDANT, JOUEURS, POSE)

# Les lignes du tableau.
(
    TAILLE_1,
    TAILLE_2,
    COUCHES,  # les poses du pli en cours
    A_CACHER,  # les poses face cachée encore dues
    A_RAMASSER,  # les paires de cartes que le gagnant doit encore enfiler
    GAGNE_2,
    PLIS,
    POSES,
    BATAILLES,
    ENCHAINEES,
    TAPIS,
) = range(11)
TAS_1, TAS_2, FIN = TAPIS + LIGNES, TAPIS + 2 * LIGNES, TAPIS + 3 * LIGNES


@interne
def lignes_d_un_tas(plan: Enregistrement) -> Entier:
    return (plan.cartes + 7) // 8 * 4


@interne
def lignes_du_tapis(plan: Enregistrement) -> Entier:
    """De quoi loger au moins quatre batailles de suite ; le noyau général joue les autres."""
    return 4 * (plan.cachees + 2)


@interne
def bloquees(voies: Tableau, tapis: Entier) -> Vecteur:
    """Les parties qui ne peuvent pas poser : un tas est vide, ou le tapis est plein."""
    a_sec = (lire(voies, TAILLE_1) == 0) | (lire(voies, TAILLE_2) == 0)
    return a_sec | (lire(voies, COUCHES) == tapis)


@interne
def poser(voies: Tableau, tas: Entier, tapis: Entier, cachees: Entier) -> None:
    pose = (bloquees(voies, tapis) ^ True) & (lire(voies, A_RAMASSER) == 0)
    a, b = _defiler(voies, TAS_1, tas, TAILLE_1, pose), _defiler(voies, TAS_2, tas, TAILLE_2, pose)
    _decaler(voies, TAPIS, tapis, a | b << 4, pose)

    couches, a_cacher = lire(voies, COUCHES), lire(voies, A_CACHER)
    visible = pose & (a_cacher == 0)
    egalite, decide = visible & (a == b), visible & (a != b)
    ecrire(voies, A_CACHER, si(egalite, cachees, si(pose ^ visible, a_cacher - 1, a_cacher)))
    ecrire(voies, A_RAMASSER, si(decide, couches + 1, lire(voies, A_RAMASSER)))
    ecrire(voies, GAGNE_2, si(decide, si(a < b, 1, 0), lire(voies, GAGNE_2)))
    _ajouter(voies, COUCHES, 1, pose)
    _ajouter(voies, POSES, 1, pose)
    _ajouter(voies, PLIS, 1, decide)
    _ajouter(voies, BATAILLES, 1, egalite)
    _ajouter(voies, ENCHAINEES, 1, egalite & (couches != 0))


@interne
def ramasser(voies: Tableau, tas: Entier, tapis: Entier, ramassage: Entier) -> None:
    """Enfile les deux cartes suivantes ; la première va dans les quatre bits du haut."""
    couches, reste, gagne_2 = lire(voies, COUCHES), lire(voies, A_RAMASSER), lire(voies, GAGNE_2)
    if ramassage in (NATUREL, POSE):  # une couche à la fois
        couche = _chercher(
            voies, TAPIS, tapis, couches - reste if ramassage == NATUREL else reste - 1
        )
        paire = si((gagne_2 != 0) & (ramassage == NATUREL), couche, couche << 4 | couche >> 4)
    else:  # toutes les cartes d'un joueur, puis celles de l'autre
        le_second_d_abord = (gagne_2 != 0) & (ramassage == GAGNANT)
        le_second_d_abord = le_second_d_abord | (gagne_2 == 0) & (ramassage == PERDANT)
        paire = reste & 0
        for k in (1, 2):
            suivantes = reste + reste - k  # les cartes à enfiler après celle-ci
            ensuite = suivantes < couches
            couche = _chercher(voies, TAPIS, tapis, si(ensuite, suivantes, suivantes - couches))
            paire = paire << 4 | si(ensuite ^ le_second_d_abord, couche >> 4, couche & 15)

    pour_1, pour_2 = (reste != 0) & (gagne_2 == 0), (reste != 0) & (gagne_2 != 0)
    _decaler(voies, TAS_1, tas, paire, pour_1)
    _decaler(voies, TAS_2, tas, paire, pour_2)
    _ajouter(voies, TAILLE_1, 2, pour_1)
    _ajouter(voies, TAILLE_2, 2, pour_2)
    _ajouter(voies, A_RAMASSER, -1, reste != 0)
    ecrire(voies, COUCHES, si(reste == 1, 0, couches))


@interne
def _defiler(
    voies: Tableau, debut: Entier, lignes: Entier, taille: Entier, pose: Vecteur
) -> Vecteur:
    profondeur = lire(voies, taille) - 1
    _ajouter(voies, taille, -1, pose)
    paire = _chercher(voies, debut, lignes, profondeur >> 1)
    return si(profondeur & 1 == 0, paire & 15, paire >> 4)


@interne
def _chercher(voies: Tableau, debut: Entier, lignes: Entier, rang: Vecteur) -> Vecteur:
    """Chaque voie veut sa propre ligne, debut + rang : on les parcourt donc toutes."""
    impair, second, groupe = rang & 1 != 0, rang & 2 != 0, rang & 252
    trouve = rang
    for ligne in range(debut, debut + lignes, 4):
        bas = si(impair, lire(voies, ligne + 1), lire(voies, ligne))
        haut = si(impair, lire(voies, ligne + 3), lire(voies, ligne + 2))
        trouve = si(groupe == 0, si(second, haut, bas), trouve)
        groupe = groupe - 4
    return trouve


@interne
def _decaler(voies: Tableau, debut: Entier, lignes: Entier, paire: Vecteur, ou: Vecteur) -> None:
    for groupe in range(debut, debut + lignes, 4):
        for k in range(4):  # une boucle que le compilateur déroule
            ancienne = lire(voies, groupe + k)
            ecrire(voies, groupe + k, si(ou, paire, ancienne))
            paire = ancienne


@interne
def _ajouter(voies: Tableau, ligne: Entier, n: Entier, ou: Vecteur) -> None:
    ecrire(voies, ligne, si(ou, lire(voies, ligne) + n, lire(voies, ligne)))
