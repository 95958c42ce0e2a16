"""Le tapis du noyau vectoriel : il reçoit les poses, et rend les cartes deux par deux.

Il a trois formes, selon le ramassage : en couches, trié, ou mélangé.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Callable

from ...coeur.hasard import PAS
from .donnes_vectorielles import tirer
from .files import carte_a, decaler, ecrire, lire, moitie, preparer_l_ajout, remplacer
from .memoire_vectorielle import Forme
from .vecteurs import Memoire, Operande, Vecteur, compter, maximum, minimum, parmi, selon, si

Temps = Callable[[Forme, Memoire], None]


def temps_du_tapis(forme: Forme) -> list[Temps]:
    """Ils déposent `posee` ; puis, là où `prend` est vrai, la paire suivante est dans `prise`."""
    if forme.ramassage == "hasard":
        return [_tirer, _melange]
    return [_trie if forme.ramassage == "decroissant" else _en_couches]


def couches_max(forme: Forme) -> int:
    """À deux, il y a toujours la place ; à quatre, le nombre des cases doit tenir dans un octet."""
    return min(forme.cartes // 2 + 1, 127 // len(forme.tailles))


def noter_la_pose(forme: Forme, bloc: Memoire, poseurs: list[Vecteur], decisive: Vecteur) -> None:
    if forme.ramassage in ("hasard", "decroissant"):
        cases = bloc.cases = bloc.cases + compter(poseurs)
    elif forme.duel:
        cases = bloc.couches + bloc.couches
    else:
        cases = bloc.cases = bloc.cases + si(bloc.pose, _largeur(forme, bloc), 0)
    bloc.a_ramasser |= si(decisive, cases, 0)
    if forme.ramassage == "hasard":
        bloc.a_melanger |= si(decisive, cases - 1, 0)
        bloc.tire = si(bloc.a_melanger > 0, -1, 0)


def noter_la_prise(forme: Forme, bloc: Memoire) -> None:
    reste = bloc.a_ramasser = si(bloc.prend, maximum(bloc.a_ramasser, 2) - 2, bloc.a_ramasser)
    vide, champs = bloc.prend & (reste == 0), ["couches"]
    if forme.ramassage in ("hasard", "decroissant"):
        champs += ["cases"]
    elif not _par_couches_entieres(forme):
        champs += ["cases", "couche", "place"]
    for nom in champs:
        bloc[nom] = si(vide, 0, bloc[nom])


def _couches_usuelles(forme: Forme) -> int:
    """Au-delà de trois batailles de suite, ce qui est rare, on parcourt tout le tapis."""
    return min(1 + 3 * (forme.cachees + 1), couches_max(forme))


def _hauteurs(forme: Forme, bloc: Memoire) -> Iterator[int]:
    """En cartes, pour un tapis qui ne garde que celles qui sont posées."""
    usuelle = 2 * min(_couches_usuelles(forme) + len(forme.tailles) - 2, forme.lignes)
    return selon(bloc.cases > usuelle, 2 * forme.lignes, usuelle)


def _paires(cartes: list[Vecteur]) -> list[Vecteur]:
    return [a << 4 | b for a, b in zip(cartes[::2], [*cartes[1::2], cartes[0] & 0])]


def _largeur(forme: Forme, bloc: Memoire) -> Operande:
    return 2 if forme.duel else compter(bloc.en_jeu[j] for j in forme.joueurs)


def _par_couches_entieres(forme: Forme) -> bool:
    return forme.duel and forme.ramassage in ("naturel", "pose")


def _en_couches(forme: Forme, bloc: Memoire) -> None:
    """Une ligne par pose, une place par joueur encore en jeu."""
    cartes, gagnant = [bloc.posee[j] for j in forme.joueurs], bloc.gagnant
    if not forme.duel:
        for j in reversed(forme.joueurs):  # on serre les places : un éliminé n'en a pas
            suivantes = [*cartes[j + 1 :], cartes[0] & 0]
            cartes[j:] = [si(bloc.en_jeu[j], a, b) for a, b in zip(cartes[j:], suivantes)]
        gagnant = compter(bloc.en_jeu[j] & (gagnant > j) for j in forme.joueurs)
    paires, bloc.prend = _paires(cartes), bloc.a_ramasser != 0
    if not _par_couches_entieres(forme):
        cases = _deux_cases(forme, bloc, gagnant)

    usuelles = _couches_usuelles(forme)
    for hauteur in selon(bloc.couches > usuelles, couches_max(forme), usuelles):
        for k, paire in enumerate(paires):
            ecrire(bloc.tapis[k], decaler(lire(bloc.tapis[k], hauteur), paire, bloc.pose))
        colonnes = [list(lire(bloc.tapis[k], hauteur)) for k in range(len(paires))]
        if not _par_couches_entieres(forme):
            a, b = (carte_a(j ^ 1, (parmi(p, c) for c in colonnes)) for p, j in cases)
            bloc.prise = a << 4 | (b if forme.duel else si(bloc.a_ramasser > 1, b, 0))
        elif forme.ramassage == "pose":
            bloc.prise = parmi(bloc.a_ramasser - 2, colonnes[0], saut=1)
        else:
            paire = parmi(bloc.couches + bloc.couches - bloc.a_ramasser, colonnes[0], saut=1)
            bloc.prise = si(gagnant == 0, paire, paire << 4 | paire >> 4)


def _deux_cases(forme: Forme, bloc: Memoire, gagnant: Vecteur) -> list[tuple[Vecteur, Vecteur]]:
    """Leur profondeur et leur place. On avance comme un compteur à deux chiffres."""
    couche, place, largeur, cases = bloc.couche, bloc.place, _largeur(forme, bloc), []
    for _ in range(2):
        lui = place
        if forme.ramassage in ("naturel", "gagnant"):
            lui = si(place == 0, gagnant, si(place > gagnant, place, place - 1))
        elif forme.ramassage == "perdant":
            lui = si(place + 1 == largeur, gagnant, si(place < gagnant, place, place + 1))
        cases.append((couche if forme.ramassage == "naturel" else ~couche + bloc.couches, lui))
        if forme.ramassage in ("naturel", "pose"):  # couche par couche
            retenue = place + 1 == largeur
            couche, place = couche + retenue.sur(8), si(retenue, 0, place + 1)
        else:  # joueur par joueur
            retenue = couche + 1 == bloc.couches
            place, couche = place + retenue.sur(8), si(retenue, 0, couche + 1)
    bloc.couche, bloc.place = si(bloc.prend, couche, 0), si(bloc.prend, place, 0)
    return cases


def _trie(forme: Forme, bloc: Memoire) -> None:
    """Une carte par ligne, la plus forte en premier, puis des zéros."""
    prend = bloc.prend = bloc.a_ramasser != 0
    for hauteur in _hauteurs(forme, bloc):
        lignes = lire(bloc.tapis[0], hauteur)
        for j in forme.joueurs:
            lignes = _inserer(lignes, si(bloc.pose, bloc.posee[j], 0))
        a, b = islice(lignes, 2)
        bloc.prise = a << 4 | b
        for k in range(hauteur):
            suivante = next(lignes, a & 0)
            bloc.tapis[0][k] = remplacer(a, suivante, prend)
            a, b = b, suivante


def _inserer(lignes: Iterable[Vecteur], carte: Vecteur) -> Iterator[Vecteur]:
    for ligne in lignes:
        yield maximum(ligne, carte)
        carte = minimum(ligne, carte)


def _tirer(forme: Forme, bloc: Memoire) -> None:
    """Un échange de Fisher et Yates par pas : celui de la carte i, sans effet là où i est nul."""
    bloc.hasard += bloc.tire.avec_son_signe(64) & PAS
    tirer(bloc, bloc.a_melanger)


def _melange(forme: Forme, bloc: Memoire) -> None:
    """Une file, dans l'ordre de la pose."""
    i, cartes = bloc.a_melanger, [bloc.posee[j] for j in forme.joueurs]
    bloc.a_melanger = maximum(i, 1) - 1
    bloc.prend = (bloc.a_ramasser != 0) & (i < 2)
    fond = (bloc.cases - 1) | 1
    for hauteur in _hauteurs(forme, bloc):
        lignes = lire(bloc.tapis[0], hauteur // 2)
        if forme.par_paires:
            lignes = decaler(lignes, _paires(cartes)[0], bloc.pose)
        else:
            cases = bloc.cases - compter(carte != 0 for carte in cartes)
            for paire in _paires(cartes):
                ajout = preparer_l_ajout(paire, cases & 1)
                lignes, cases = ajout.a(lignes, bloc.pose), cases + ajout.cartes
        file = _echanger(list(lignes), fond - i, fond - bloc.tirage)
        ecrire(bloc.tapis[0], file)
        if forme.par_paires:
            bloc.prise = parmi(bloc.a_ramasser - 2, file, saut=1)
        else:
            a, b = (carte_a(bloc.a_ramasser + (bloc.cases & 1) - k, file) for k in (1, 2))
            bloc.prise = a << 4 | si(bloc.a_ramasser > 1, b, 0)


def _echanger(file: list[Vecteur], p: Vecteur, q: Vecteur) -> list[Vecteur]:
    """Échange les cartes qui sont à ces deux profondeurs, parfois dans la même ligne."""
    une, autre = parmi(p, file, saut=1), parmi(q, file, saut=1)
    ecart = moitie(p, une) ^ moitie(q, autre)
    une ^= si(p.bit(0), ecart << 4, ecart)
    autre = si(p | 1 == q | 1, une, autre) ^ si(q.bit(0), ecart << 4, ecart)
    return [
        si(q | 1 == 2 * k + 1, autre, si(p | 1 == 2 * k + 1, une, ligne))
        for k, ligne in enumerate(file)
    ]
