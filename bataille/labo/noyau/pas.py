"""Un pas du noyau vectoriel : toutes les parties d'un banc avancent ensemble, sans branchement.

En un pas, chaque partie fait une pose, enfile deux cartes gagnées, ou fait les deux.
"""

from __future__ import annotations

from functools import reduce

from . import tapis
from .bancs import Etat, Forme
from .files import carte_a, decaler, ecrire, lire, preparer_l_ajout
from .formats import A_JOUER, NULLE
from .vecteurs import Memoire, Vecteur, maximum, ou, parmi, si


def faire_un_pas(forme: Forme, banc: Memoire) -> None:
    etat = Etat(banc)
    prise = tapis.ramasser(forme, banc, etat, _poser(forme, banc, etat))
    _enfiler(forme, banc, etat, prise)
    etat.ranger()


def arret(forme: Forme, etat: Etat) -> tuple[Vecteur, Vecteur]:
    """Les parties qui ne peuvent plus poser, et leur issue : A_JOUER si ce noyau l'ignore."""
    garnis = [etat.taille[j] != 0 for j in forme.joueurs]
    arretees = seul = ~_plusieurs(garnis)
    issue = si(seul, NULLE, A_JOUER)
    for j in forme.joueurs:
        issue = si(seul & garnis[j], j, issue)
    en_bataille, en_lice = etat.couches != 0, _en_lice(forme, etat)
    if forme.penurie == "nul":
        nulles = en_bataille & ou(lui & ~garni for lui, garni in zip(en_lice, garnis))
        arretees, issue = seul | nulles, si(nulles, NULLE, issue)
    elif forme.penurie == "derniere":  # sauf si la bataille commence avec tous ses joueurs à sec
        tous_a_sec = ~ou(lui & garni for lui, garni in zip(en_lice, garnis))
        arretees = si(en_bataille, tous_a_sec & (etat.a_cacher == forme.cachees), seul)
    if not forme.par_paires:
        plein = etat.couches == tapis.couches_max(forme)
        arretees, issue = arretees | plein, si(plein, A_JOUER, issue)
    return arretees, issue


def _en_lice(forme: Forme, etat: Etat) -> list[Vecteur]:
    if forme.duel:
        return [etat.couches & 0 == 0] * 2
    debut = etat.couches == 0
    return [si(debut, etat.taille[j] != 0, etat.ecarte[j] == 0) for j in forme.joueurs]


def _poser(forme: Forme, banc: Memoire, etat: Etat) -> tapis.Pose:
    actif, debut = ~arret(forme, etat)[0] & (etat.a_ramasser == 0), etat.couches == 0
    garnis = [etat.taille[j] != 0 for j in forme.joueurs]
    en_lice, pose, visible = _en_lice(forme, etat), actif, actif & (etat.a_cacher == 0)
    poseurs = [lui & garni for lui, garni in zip(en_lice, garnis)]
    if forme.penurie == "derniere":
        pose = actif & ou(poseurs)
    elif forme.penurie == "perd" and not forme.duel:
        # Qui est à sec a perdu ; si tous le sont, les autres joueurs reprennent la bataille.
        en_lice = poseurs = [si(ou(poseurs), lui, garni) for lui, garni in zip(poseurs, garnis)]
        pose = actif & _plusieurs(poseurs)
        visible |= actif & ~pose
    poseurs = [pose] * 2 if forme.par_paires else [pose & lui for lui in poseurs]

    cartes = [_defiler(forme, banc, etat, j, poseurs[j]) for j in forme.joueurs]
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
            reste = si(visible, meilleurs[j], en_lice[j])
            etat.ecarte[j] = si(actif, (~reste).sur(8), etat.ecarte[j])
            etat.elimine[j] = si(debut, (~garnis[j]).sur(8), etat.elimine[j])
    egalite, decisive = visible & ex_aequo, visible & ~ex_aequo

    etat.a_cacher = si(visible, si(egalite, forme.cachees, 0), etat.a_cacher - actif.sur(8))
    etat.gagnant = si(decisive, meilleur, etat.gagnant)
    etat.couches += pose.sur(8)
    etat.poses += pose.sur(8)
    etat.plis += (actif & debut).sur(8)
    etat.batailles += egalite.sur(8)
    etat.enchainees += (egalite & ~debut).sur(8)
    etat.suite = si(debut, 0, etat.suite) + egalite.sur(8)
    etat.de_suite = maximum(etat.de_suite, etat.suite)
    if not forme.par_paires:
        cartes = [si(lui, carte, 0) for lui, carte in zip(poseurs, cartes)]
    return tapis.Pose(cartes, pose, decisive)


def _defiler(forme: Forme, banc: Memoire, etat: Etat, j: int, ici: Vecteur) -> Vecteur:
    """Une carte jouée reste au fond des lignes : un joueur à sec y retrouve sa dernière."""
    taille = etat.taille[j]
    etat.taille[j] = taille - ici.sur(8)
    profondeur = taille - 1 if forme.par_paires else maximum(taille, 1) - 1 + etat.creux[j]
    return carte_a(profondeur, lire(banc.tas[j], forme.lignes))


def _enfiler(forme: Forme, banc: Memoire, etat: Etat, prise: tapis.Prise) -> None:
    if not forme.par_paires:
        creux = parmi(etat.gagnant, (etat.creux[j] for j in forme.joueurs))
        ajout = preparer_l_ajout(prise.paire >> 4, prise.paire & 15, creux)
    for j in forme.joueurs:
        ici, lignes = prise.faite & (etat.gagnant == j), lire(banc.tas[j], forme.lignes)
        if forme.par_paires:
            ecrire(banc.tas[j], decaler(lignes, prise.paire, ici))
            etat.taille[j] += si(ici, 2, 0)
        else:
            ecrire(banc.tas[j], ajout.a(lignes, ici))
            etat.taille[j] += si(ici, ajout.cartes, 0)
            etat.creux[j] = si(ici, ajout.creux, etat.creux[j])


def _plusieurs(conditions: list[Vecteur]) -> Vecteur:
    une, deux = conditions[0] | conditions[1], conditions[0] & conditions[1]
    for condition in conditions[2:]:
        une, deux = une | condition, deux | une & condition
    return deux
