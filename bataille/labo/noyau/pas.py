"""Un pas du noyau vectoriel : toutes les parties d'un banc avancent ensemble, sans branchement.

Il suit `table.py`. En un pas, une partie fait une pose, enfile deux cartes gagnées, ou les deux.
"""

from __future__ import annotations

from functools import reduce

from .bancs import BANCS, Forme
from .files import decaler, ecrire, lire, moitie, preparer_l_ajout
from .formats import A_JOUER, NULLE
from .tapis import couches_max, noter_la_pose, noter_la_prise, temps_du_tapis
from .vecteurs import Memoire, Vecteur, maximum, ou, parmi, repeter, si


def faire_un_pas(forme: Forme, bancs: Memoire) -> None:
    """Chaque temps passe par tous les bancs : le suivant n'attend pas ses résultats."""
    for temps in (_lire_les_dessus, _poser, *temps_du_tapis(forme), _enfiler):
        for k in repeter(BANCS):
            temps(forme, bancs[k])


def arret(forme: Forme, banc: Memoire) -> tuple[Vecteur, Vecteur]:
    """Les parties qui ne peuvent plus poser, et leur issue : A_JOUER si ce noyau l'ignore."""
    garnis = [banc.taille[j] > 0 for j in forme.joueurs]
    arretees = seul = ~_plusieurs(garnis)
    issue = si(seul, NULLE, A_JOUER)
    for j in forme.joueurs:
        issue = si(seul & garnis[j], j, issue)
    en_bataille, en_lice = banc.couches > 0, _en_lice(forme, banc)
    if forme.penurie == "nul":
        nulles = en_bataille & ou(lui & ~garni for lui, garni in zip(en_lice, garnis))
        arretees, issue = seul | nulles, si(nulles, NULLE, issue)
    elif forme.penurie == "derniere":  # sauf si la bataille commence avec tous ses joueurs à sec
        tous_a_sec = ~ou(lui & garni for lui, garni in zip(en_lice, garnis))
        arretees = seul & ~en_bataille | en_bataille & tous_a_sec & (banc.a_cacher == forme.cachees)
    if not forme.par_paires:
        plein = banc.couches == couches_max(forme)
        arretees, issue = arretees | plein, si(plein, A_JOUER, issue)
    return arretees, issue


def _en_lice(forme: Forme, banc: Memoire) -> list[Vecteur]:
    if forme.duel:
        return [banc.couches & 0 == 0] * 2
    debut = banc.couches == 0
    return [si(debut, banc.taille[j] > 0, banc.en_lice[j]) for j in forme.joueurs]


def _lire_les_dessus(forme: Forme, banc: Memoire) -> None:
    """Une carte jouée reste au fond des lignes : un joueur à sec y retrouve sa dernière."""
    profondeurs = [
        banc.taille[j] - 1 if forme.par_paires else maximum(banc.taille[j], 1) - 1 + banc.creux[j]
        for j in forme.joueurs
    ]
    rang = reduce(maximum, profondeurs) - 2 * forme.propres
    en_reserve = parmi(rang, list(lire(banc.reserve, forme.reserve)), saut=1)
    for j, profondeur in enumerate(profondeurs):
        paire = parmi(profondeur, list(lire(banc.tas[j], forme.propres)), saut=1)
        banc.posee[j] = moitie(profondeur, si(profondeur < 2 * forme.propres, paire, en_reserve))


def _poser(forme: Forme, banc: Memoire) -> None:
    actif, debut = ~arret(forme, banc)[0] & (banc.a_ramasser == 0), banc.couches == 0
    garnis = [banc.taille[j] > 0 for j in forme.joueurs]
    en_lice, pose, visible = _en_lice(forme, banc), actif, actif & (banc.a_cacher == 0)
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

    cartes = [banc.posee[j] for j in forme.joueurs]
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
            banc.en_lice[j] = si(actif, si(visible, meilleurs[j], en_lice[j]), banc.en_lice[j])
            banc.en_jeu[j] = si(debut, garnis[j], banc.en_jeu[j])
    egalite, decisive = visible & ex_aequo, visible & ~ex_aequo

    banc.pose = pose
    for j in forme.joueurs:
        banc.taille[j] -= poseurs[j].sur(8)
        if not forme.par_paires:
            banc.posee[j] = si(poseurs[j], cartes[j], 0)
    banc.a_cacher = si(visible, si(egalite, forme.cachees, 0), banc.a_cacher - actif.sur(8))
    banc.gagnant = si(decisive, meilleur, banc.gagnant)
    banc.couches += pose.sur(8)
    banc.poses += pose.sur(8)
    banc.plis += (actif & debut).sur(8)
    banc.batailles += egalite.sur(8)
    banc.enchainees += (egalite & ~debut).sur(8)
    if forme.de_suite:
        suite = banc.suite = si(debut, 0, banc.suite) + egalite.sur(8)
        banc.de_suite = maximum(banc.de_suite, suite)
    noter_la_pose(forme, banc, poseurs, decisive)


def _enfiler(forme: Forme, banc: Memoire) -> None:
    paire, prend, gagnant = banc.prise, banc.prend, banc.gagnant
    derniere = parmi(gagnant, [banc.tas[j][forme.propres - 1] for j in forme.joueurs])
    longueur = parmi(gagnant, [banc.taille[j] for j in forme.joueurs])
    if forme.par_paires:
        deborde = prend & (longueur > 2 * forme.propres - 2)
    else:
        creux = parmi(gagnant, [banc.creux[j] for j in forme.joueurs])
        ajout = preparer_l_ajout(paire, creux)
        deborde = prend & (ajout.paire != 0) & (longueur + creux > 2 * forme.propres - 2)
    for j in forme.joueurs:
        ici, lignes = prend & (gagnant == j), lire(banc.tas[j], forme.propres)
        if forme.par_paires:
            ecrire(banc.tas[j], decaler(lignes, paire, ici))
            banc.taille[j] += si(ici, 2, 0)
        else:
            ecrire(banc.tas[j], ajout.a(lignes, ici))
            banc.taille[j] += si(ici, ajout.cartes, 0)
            banc.creux[j] ^= si(ici, ajout.cartes & 1, 0)
    ecrire(banc.reserve, decaler(lire(banc.reserve, forme.reserve), derniere, deborde))
    noter_la_prise(forme, banc)


def _plusieurs(conditions: list[Vecteur]) -> Vecteur:
    une, deux = conditions[0] | conditions[1], conditions[0] & conditions[1]
    for condition in conditions[2:]:
        une, deux = une | condition, deux | une & condition
    return deux
