"""Le tapis du noyau vectoriel : il reçoit les poses, et rend les cartes deux par deux.

Il a trois formes, selon le ramassage : en couches, trié, ou mélangé.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any, NamedTuple

from ...coeur.hasard import PAS
from .bancs import Etat, Forme
from .colonnes import tirer
from .files import carte_a, decaler, ecrire, lire, preparer_l_ajout
from .vecteurs import Memoire, Variable, Vecteur, maximum, minimum, parmi, selon, si


class Pose(NamedTuple):
    cartes: list[Vecteur]  # une par joueur ; 0 pour qui ne pose pas
    faite: Vecteur
    decisive: Vecteur  # le gagnant du pli vient d'être connu


class Prise(NamedTuple):
    paire: Vecteur  # la première carte est dans les quatre bits du haut
    faite: Vecteur


def couches_max(forme: Forme) -> int:
    """À deux, il y a toujours la place ; à huit, le nombre des cases doit tenir dans un octet."""
    return min(forme.cartes // 2 + 1, 127 // len(forme.tailles))


def ramasser(forme: Forme, banc: Memoire, etat: Etat, pose: Pose) -> Prise:
    """Met la pose sur le tapis, puis y prend les deux cartes suivantes du gagnant."""
    facon = {"decroissant": _trie, "hasard": _melange}.get(forme.ramassage, _en_couches)
    prise = facon(forme, banc, etat, pose)
    etat.a_ramasser = si(prise.faite, maximum(etat.a_ramasser, 2) - 2, etat.a_ramasser)
    vide = prise.faite & (etat.a_ramasser == 0)
    for nom in ("couches", "cases", "couche", "place", "creux_du_tapis"):
        etat.remettre_a_zero(nom, vide)
    return prise


def _compter(etat: Etat, pose: Pose, cases: Vecteur | int) -> Vecteur:
    """Rend les cases occupées."""
    occupees: Vecteur
    if isinstance(cases, int):
        occupees = etat.couches * cases
    else:
        occupees = etat.cases = etat.cases + cases
    etat.a_ramasser = si(pose.decisive, occupees, etat.a_ramasser)
    return occupees


def _couches_usuelles(forme: Forme) -> int:
    """Au-delà de trois batailles de suite, ce qui est rare, on parcourt tout le tapis."""
    return min(1 + 3 * (forme.cachees + 1), couches_max(forme))


def _hauteurs(forme: Forme, cases: Vecteur) -> Iterator[int]:
    usuelles = min(2 * (_couches_usuelles(forme) + len(forme.tailles) - 2), 2 * forme.lignes)
    return selon(cases > usuelles, 2 * forme.lignes, usuelles)


def _par_deux(cartes: list[Vecteur]) -> Iterator[tuple[Vecteur, Vecteur]]:
    return zip(cartes[::2], [*cartes[1::2], cartes[0] & 0])


def _en_couches(forme: Forme, banc: Memoire, etat: Etat, pose: Pose) -> Prise:
    """Une ligne par pose, une place par joueur encore en jeu."""
    cartes, gagnant, largeur = pose.cartes, etat.gagnant, 2
    if forme.duel:
        _compter(etat, pose, 2)
    else:
        largeur = gagnant & 0
        for j in reversed(forme.joueurs):  # on serre les places : un éliminé n'en a pas
            elimine = etat.elimine[j] != 0
            suivantes = [*cartes[j + 1 :], cartes[0] & 0]
            cartes = cartes[:j] + [si(elimine, b, a) for a, b in zip(cartes[j:], suivantes)]
            gagnant -= (elimine & (etat.gagnant > j)).sur(8)
            largeur += (~elimine).sur(8)
        _compter(etat, pose, si(pose.faite, largeur, 0))
    faite = etat.a_ramasser != 0
    a_plat = forme.duel and forme.ramassage in ("naturel", "pose")  # la paire est une couche
    if a_plat:
        restantes = etat.a_ramasser >> 1
        profondeur = etat.couches - restantes if forme.ramassage == "naturel" else restantes - 1
    else:
        cases = [_case_suivante(forme, etat, gagnant, largeur, faite) for _ in range(2)]

    paire, usuelles = Variable(gagnant), _couches_usuelles(forme)
    for hauteur in selon(etat.couches > usuelles, couches_max(forme), usuelles):
        colonnes = []
        for k, (a, b) in enumerate(_par_deux(cartes)):
            colonnes.append(list(decaler(lire(banc.tapis[k], hauteur), a << 4 | b, pose.faite)))
            ecrire(banc.tapis[k], colonnes[k])
        if a_plat:
            paire.ecrire(parmi(profondeur, colonnes[0]))
        else:
            a, b = (carte_a(j ^ 1, (parmi(p, c) for c in colonnes)) for p, j in cases)
            paire.ecrire(a << 4 | (b if forme.duel else si(etat.a_ramasser > 1, b, 0)))
    prise = paire.lire()
    if a_plat and forme.ramassage == "naturel":
        prise = si(gagnant == 0, prise, prise << 4 | prise >> 4)
    return Prise(prise, faite)


def _case_suivante(
    forme: Forme, etat: Etat, gagnant: Vecteur, largeur: Any, ici: Vecteur
) -> tuple[Vecteur, Vecteur]:
    """Sa profondeur et sa place. Comme un compteur à deux chiffres, on avance d'une case."""
    couche, place = etat.couche, etat.place
    if forme.ramassage in ("naturel", "pose"):  # couche par couche
        retenue = ici & (place + 1 == largeur)
        etat.couche, etat.place = couche + retenue.sur(8), si(retenue, 0, place + ici.sur(8))
    else:  # joueur par joueur
        retenue = ici & (couche + 1 == etat.couches)
        etat.place, etat.couche = place + retenue.sur(8), si(retenue, 0, couche + ici.sur(8))
    if forme.ramassage in ("naturel", "gagnant"):
        place = si(place == 0, gagnant, si(place > gagnant, place, place - 1))
    elif forme.ramassage == "perdant":
        place = si(place + 1 == largeur, gagnant, si(place < gagnant, place, place + 1))
    return couche if forme.ramassage == "naturel" else etat.couches - 1 - couche, place


def _trie(forme: Forme, banc: Memoire, etat: Etat, pose: Pose) -> Prise:
    """Une carte par ligne, la plus forte en premier, puis des zéros."""
    cartes = [si(pose.faite, carte, 0) for carte in pose.cartes]
    presentes = [(carte != 0).sur(8) for carte in cartes]
    cases = _compter(etat, pose, 2 if forme.par_paires else sum(presentes[1:], presentes[0]))
    faite, paire = etat.a_ramasser != 0, Variable(cases)
    for hauteur in _hauteurs(forme, cases):
        lignes = lire(banc.tapis[0], hauteur)
        for carte in cartes:
            lignes = _inserer(lignes, carte)
        a, b = islice(lignes, 2)
        paire.ecrire(a << 4 | b)
        for k in range(hauteur):
            suivante = next(lignes, a & 0)
            banc.tapis[0][k] = si(faite, suivante, a)
            a, b = b, suivante
    return Prise(paire.lire(), faite)


def _inserer(lignes: Iterable[Vecteur], carte: Vecteur) -> Iterator[Vecteur]:
    for ligne in lignes:
        yield maximum(ligne, carte)
        carte = minimum(ligne, carte)


def _melange(forme: Forme, banc: Memoire, etat: Etat, pose: Pose) -> Prise:
    """Une file, dans l'ordre de la pose ; chaque pas y fait un échange de Fisher et Yates."""
    if forme.par_paires:
        cases = _compter(etat, pose, 2)
        creux = cases & 0
    else:
        ajouts, creux = [], etat.creux_du_tapis
        for a, b in _par_deux(pose.cartes):
            ajouts.append(preparer_l_ajout(a, b, creux))
            creux = etat.creux_du_tapis = ajouts[-1].creux
        cases = _compter(etat, pose, sum((a.cartes for a in ajouts[1:]), ajouts[0].cartes))

    i = si(pose.decisive, cases - 1, etat.a_melanger)
    etat.a_melanger = maximum(i, 1) - 1
    hasard = banc.hasard = banc.hasard + si(i != 0, i.sur(64) & 0 | PAS, 0)
    fond = cases - 1 + creux
    echange = fond - i, fond - tirer(hasard, i + 1)  # sans effet là où i est nul

    faite, paire = (etat.a_ramasser != 0) & (etat.a_melanger == 0), Variable(cases)
    for hauteur in _hauteurs(forme, cases + creux):
        lignes = lire(banc.tapis[0], hauteur // 2)
        if forme.par_paires:
            lignes = decaler(lignes, pose.cartes[0] << 4 | pose.cartes[1], pose.faite)
        else:
            for ajout in ajouts:
                lignes = ajout.a(lignes, pose.faite)
        file = _echanger(list(lignes), echange)
        ecrire(banc.tapis[0], file)
        if forme.par_paires:
            paire.ecrire(parmi((etat.a_ramasser >> 1) - 1, file))
        else:
            a, b = (carte_a(etat.a_ramasser - k + creux, file) for k in (1, 2))
            paire.ecrire(a << 4 | si(etat.a_ramasser > 1, b, 0))
    return Prise(paire.lire(), faite)


def _echanger(file: list[Vecteur], profondeurs: tuple[Vecteur, Vecteur]) -> list[Vecteur]:
    ecart = carte_a(profondeurs[0], file) ^ carte_a(profondeurs[1], file)
    for profondeur in profondeurs:
        retouche, rang = si(profondeur & 1 != 0, ecart << 4, ecart), profondeur >> 1
        file = [ligne ^ si(rang == k, retouche, 0) for k, ligne in enumerate(file)]
    return file
