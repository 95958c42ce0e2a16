"""Un pas du noyau vectoriel : toutes les parties d'un bloc avancent ensemble, sans branchement.

Il suit `table.py`. En un pas, une partie fait une pose, enfile deux cartes gagnées, ou les deux.
"""

from __future__ import annotations

from functools import reduce

from .enregistrements import A_JOUER, NULLE
from .files import decaler, ecrire, lire, moitie, preparer_l_ajout
from .memoire_vectorielle import BLOCS, Forme
from .tapis import couches_max, noter_la_pose, noter_la_prise, temps_du_tapis
from .vecteurs import Memoire, Vecteur, maximum, ou, parmi, repeter, si


def faire_un_pas(forme: Forme, blocs: Memoire) -> None:
    """Chaque temps passe par tous les blocs : le suivant n'attend pas ses résultats."""
    for temps in (_lire_les_dessus, _poser, *temps_du_tapis(forme), _enfiler):
        for k in repeter(BLOCS):
            temps(forme, blocs[k])


def arret(forme: Forme, bloc: Memoire) -> tuple[Vecteur, Vecteur]:
    """Les parties qui ne peuvent plus poser, et leur issue : A_JOUER si ce noyau l'ignore."""
    garnis = [bloc.taille[j] > 0 for j in forme.joueurs]
    arretees = seul = ~_plusieurs(garnis)
    issue = si(seul, NULLE, A_JOUER)
    for j in forme.joueurs:
        issue = si(seul & garnis[j], j, issue)
    en_bataille, en_lice = bloc.couches > 0, _en_lice(forme, bloc)
    if forme.penurie == "nul":
        nulles = en_bataille & ou(lui & ~garni for lui, garni in zip(en_lice, garnis))
        arretees, issue = seul | nulles, si(nulles, NULLE, issue)
    elif forme.penurie == "derniere":  # sauf si la bataille commence avec tous ses joueurs à sec
        tous_a_sec = ~ou(lui & garni for lui, garni in zip(en_lice, garnis))
        arretees = seul & ~en_bataille | en_bataille & tous_a_sec & (bloc.a_cacher == forme.cachees)
    if not forme.par_paires:
        plein = bloc.couches == couches_max(forme)
        arretees, issue = arretees | plein, si(plein, A_JOUER, issue)
    return arretees, issue


def _en_lice(forme: Forme, bloc: Memoire) -> list[Vecteur]:
    if forme.duel:
        return [bloc.couches & 0 == 0] * 2
    debut = bloc.couches == 0
    return [si(debut, bloc.taille[j] > 0, bloc.en_lice[j]) for j in forme.joueurs]


def _lire_les_dessus(forme: Forme, bloc: Memoire) -> None:
    """Une carte jouée reste au fond des lignes : un joueur à sec y retrouve sa dernière."""
    profondeurs = [
        bloc.taille[j] - 1 if forme.par_paires else maximum(bloc.taille[j], 1) - 1 + bloc.creux[j]
        for j in forme.joueurs
    ]
    rang = reduce(maximum, profondeurs) - 2 * forme.propres
    en_reserve = parmi(rang, list(lire(bloc.reserve, forme.reserve)), saut=1)
    for j, profondeur in enumerate(profondeurs):
        paire = parmi(profondeur, list(lire(bloc.tas[j], forme.propres)), saut=1)
        bloc.posee[j] = moitie(profondeur, si(profondeur < 2 * forme.propres, paire, en_reserve))


def _poser(forme: Forme, bloc: Memoire) -> None:
    actif, debut = ~arret(forme, bloc)[0] & (bloc.a_ramasser == 0), bloc.couches == 0
    garnis = [bloc.taille[j] > 0 for j in forme.joueurs]
    en_lice, pose, visible = _en_lice(forme, bloc), actif, actif & (bloc.a_cacher == 0)
    poseurs = [lui & garni for lui, garni in zip(en_lice, garnis)]
    if forme.penurie == "derniere":
        pose = actif & ou(poseurs)
    elif forme.penurie == "perd" and not forme.duel:
        # Qui est à sec a perdu ; si tous le sont, les autres joueurs reprennent la bataille.
        aucun = ~ou(poseurs)
        en_lice = poseurs = [lui | aucun & garni for lui, garni in zip(poseurs, garnis)]
        pose = actif & _plusieurs(poseurs)
        visible |= actif & ~pose
    poseurs = [pose] * 2 if forme.par_paires else [pose & lui for lui in poseurs]

    cartes = [bloc.posee[j] for j in forme.joueurs]
    if forme.duel:
        ex_aequo, meilleur = cartes[0] == cartes[1], (cartes[0] < cartes[1]).sur(8)
    else:
        forces = [si(lui, carte, 0) for lui, carte in zip(en_lice, cartes)]
        record = reduce(maximum, forces)
        meilleurs = [force == record for force in forces]
        ex_aequo, meilleur = (
            _plusieurs(meilleurs),
            ou(si(meilleurs[j], j, 0) for j in forme.joueurs),
        )
        for j in forme.joueurs:
            bloc.en_lice[j] = si(actif, si(visible, meilleurs[j], en_lice[j]), bloc.en_lice[j])
            bloc.en_jeu[j] = si(debut, garnis[j], bloc.en_jeu[j])
    egalite, decisive = visible & ex_aequo, visible & ~ex_aequo

    bloc.pose = pose
    for j in forme.joueurs:
        bloc.taille[j] -= poseurs[j].sur(8)
        if not forme.par_paires:
            bloc.posee[j] = si(poseurs[j], cartes[j], 0)
    bloc.a_cacher = si(visible, si(egalite, forme.cachees, 0), bloc.a_cacher - actif.sur(8))
    bloc.gagnant = si(decisive, meilleur, bloc.gagnant)
    bloc.couches += pose.sur(8)
    bloc.poses += pose.sur(8)
    bloc.plis += (actif & debut).sur(8)
    bloc.batailles += egalite.sur(8)
    bloc.enchainees += (egalite & ~debut).sur(8)
    if forme.de_suite:
        suite = bloc.suite = si(debut, 0, bloc.suite) + egalite.sur(8)
        bloc.de_suite = maximum(bloc.de_suite, suite)
    noter_la_pose(forme, bloc, poseurs, decisive)


def _enfiler(forme: Forme, bloc: Memoire) -> None:
    paire, prend, gagnant = bloc.prise, bloc.prend, bloc.gagnant
    derniere = parmi(gagnant, [bloc.tas[j][forme.propres - 1] for j in forme.joueurs])
    longueur = parmi(gagnant, [bloc.taille[j] for j in forme.joueurs])
    if forme.par_paires:
        deborde = prend & (longueur > 2 * forme.propres - 2)
    else:
        creux = parmi(gagnant, [bloc.creux[j] for j in forme.joueurs])
        ajout = preparer_l_ajout(paire, creux)
        deborde = prend & (ajout.paire != 0) & (longueur + creux > 2 * forme.propres - 2)
    for j in forme.joueurs:
        ici, lignes = prend & (gagnant == j), lire(bloc.tas[j], forme.propres)
        if forme.par_paires:
            ecrire(bloc.tas[j], decaler(lignes, paire, ici))
            bloc.taille[j] += si(ici, 2, 0)
        else:
            ecrire(bloc.tas[j], ajout.a(lignes, ici))
            bloc.taille[j] += si(ici, ajout.cartes, 0)
            bloc.creux[j] ^= si(ici, ajout.cartes & 1, 0)
    ecrire(bloc.reserve, decaler(lire(bloc.reserve, forme.reserve), derniere, deborde))
    noter_la_prise(forme, bloc)


def _plusieurs(conditions: list[Vecteur]) -> Vecteur:
    une, deux = conditions[0] | conditions[1], conditions[0] & conditions[1]
    for condition in conditions[2:]:
        une, deux = une | condition, deux | une & condition
    return deux
