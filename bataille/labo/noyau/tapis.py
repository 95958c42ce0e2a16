"""Le tapis du noyau vectoriel : il reçoit les poses, et rend les cartes deux par deux.

Il a trois formes, selon le ramassage : en couches, trié, ou mélangé.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Callable

from ...coeur.hasard import PAS
from .bancs import Forme
from .colonnes import tirer
from .files import carte_a, decaler, ecrire, lire, moitie, preparer_l_ajout, remplacer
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


def noter_la_pose(forme: Forme, banc: Memoire, poseurs: list[Vecteur], decisive: Vecteur) -> None:
    if forme.ramassage in ("hasard", "decroissant"):
        cases = banc.cases = banc.cases + compter(poseurs)
    elif forme.duel:
        cases = banc.couches + banc.couches
    else:
        cases = banc.cases = banc.cases + si(banc.pose, _largeur(forme, banc), 0)
    banc.a_ramasser |= si(decisive, cases, 0)
    if forme.ramassage == "hasard":
        banc.a_melanger |= si(decisive, cases - 1, 0)
        banc.tire = si(banc.a_melanger > 0, -1, 0)


def noter_la_prise(forme: Forme, banc: Memoire) -> None:
    reste = banc.a_ramasser = si(banc.prend, maximum(banc.a_ramasser, 2) - 2, banc.a_ramasser)
    vide, champs = banc.prend & (reste == 0), ["couches"]
    if forme.ramassage in ("hasard", "decroissant"):
        champs += ["cases"]
    elif not _par_couches_entieres(forme):
        champs += ["cases", "couche", "place"]
    for nom in champs:
        banc[nom] = si(vide, 0, banc[nom])


def _couches_usuelles(forme: Forme) -> int:
    """Au-delà de trois batailles de suite, ce qui est rare, on parcourt tout le tapis."""
    return min(1 + 3 * (forme.cachees + 1), couches_max(forme))


def _hauteurs(forme: Forme, banc: Memoire) -> Iterator[int]:
    """En cartes, pour un tapis qui ne garde que celles qui sont posées."""
    usuelle = 2 * min(_couches_usuelles(forme) + len(forme.tailles) - 2, forme.lignes)
    return selon(banc.cases > usuelle, 2 * forme.lignes, usuelle)


def _paires(cartes: list[Vecteur]) -> list[Vecteur]:
    return [a << 4 | b for a, b in zip(cartes[::2], [*cartes[1::2], cartes[0] & 0])]


def _largeur(forme: Forme, banc: Memoire) -> Operande:
    return 2 if forme.duel else compter(banc.en_jeu[j] for j in forme.joueurs)


def _par_couches_entieres(forme: Forme) -> bool:
    return forme.duel and forme.ramassage in ("naturel", "pose")


def _en_couches(forme: Forme, banc: Memoire) -> None:
    """Une ligne par pose, une place par joueur encore en jeu."""
    cartes, gagnant = [banc.posee[j] for j in forme.joueurs], banc.gagnant
    if not forme.duel:
        for j in reversed(forme.joueurs):  # on serre les places : un éliminé n'en a pas
            suivantes = [*cartes[j + 1 :], cartes[0] & 0]
            cartes[j:] = [si(banc.en_jeu[j], a, b) for a, b in zip(cartes[j:], suivantes)]
        gagnant = compter(banc.en_jeu[j] & (gagnant > j) for j in forme.joueurs)
    paires, banc.prend = _paires(cartes), banc.a_ramasser != 0
    if not _par_couches_entieres(forme):
        cases = _deux_cases(forme, banc, gagnant)

    usuelles = _couches_usuelles(forme)
    for hauteur in selon(banc.couches > usuelles, couches_max(forme), usuelles):
        for k, paire in enumerate(paires):
            ecrire(banc.tapis[k], decaler(lire(banc.tapis[k], hauteur), paire, banc.pose))
        colonnes = [list(lire(banc.tapis[k], hauteur)) for k in range(len(paires))]
        if not _par_couches_entieres(forme):
            a, b = (carte_a(j ^ 1, (parmi(p, c) for c in colonnes)) for p, j in cases)
            banc.prise = a << 4 | (b if forme.duel else si(banc.a_ramasser > 1, b, 0))
        elif forme.ramassage == "pose":
            banc.prise = parmi(banc.a_ramasser - 2, colonnes[0], saut=1)
        else:
            paire = parmi(banc.couches + banc.couches - banc.a_ramasser, colonnes[0], saut=1)
            banc.prise = si(gagnant == 0, paire, paire << 4 | paire >> 4)


def _deux_cases(forme: Forme, banc: Memoire, gagnant: Vecteur) -> list[tuple[Vecteur, Vecteur]]:
    """Leur profondeur et leur place. On avance comme un compteur à deux chiffres."""
    couche, place, largeur, cases = banc.couche, banc.place, _largeur(forme, banc), []
    for _ in range(2):
        lui = place
        if forme.ramassage in ("naturel", "gagnant"):
            lui = si(place == 0, gagnant, si(place > gagnant, place, place - 1))
        elif forme.ramassage == "perdant":
            lui = si(place + 1 == largeur, gagnant, si(place < gagnant, place, place + 1))
        cases.append((couche if forme.ramassage == "naturel" else ~couche + banc.couches, lui))
        if forme.ramassage in ("naturel", "pose"):  # couche par couche
            retenue = place + 1 == largeur
            couche, place = couche + retenue.sur(8), si(retenue, 0, place + 1)
        else:  # joueur par joueur
            retenue = couche + 1 == banc.couches
            place, couche = place + retenue.sur(8), si(retenue, 0, couche + 1)
    banc.couche, banc.place = si(banc.prend, couche, 0), si(banc.prend, place, 0)
    return cases


def _trie(forme: Forme, banc: Memoire) -> None:
    """Une carte par ligne, la plus forte en premier, puis des zéros."""
    prend = banc.prend = banc.a_ramasser != 0
    for hauteur in _hauteurs(forme, banc):
        lignes = lire(banc.tapis[0], hauteur)
        for j in forme.joueurs:
            lignes = _inserer(lignes, si(banc.pose, banc.posee[j], 0))
        a, b = islice(lignes, 2)
        banc.prise = a << 4 | b
        for k in range(hauteur):
            suivante = next(lignes, a & 0)
            banc.tapis[0][k] = remplacer(a, suivante, prend)
            a, b = b, suivante


def _inserer(lignes: Iterable[Vecteur], carte: Vecteur) -> Iterator[Vecteur]:
    for ligne in lignes:
        yield maximum(ligne, carte)
        carte = minimum(ligne, carte)


def _tirer(forme: Forme, banc: Memoire) -> None:
    """Un échange de Fisher et Yates par pas : celui de la carte i, sans effet là où i est nul."""
    banc.hasard += banc.tire.avec_son_signe(64) & PAS
    tirer(banc, banc.a_melanger)


def _melange(forme: Forme, banc: Memoire) -> None:
    """Une file, dans l'ordre de la pose."""
    i, cartes = banc.a_melanger, [banc.posee[j] for j in forme.joueurs]
    banc.a_melanger = maximum(i, 1) - 1
    banc.prend = (banc.a_ramasser != 0) & (i < 2)
    fond = (banc.cases - 1) | 1
    for hauteur in _hauteurs(forme, banc):
        lignes = lire(banc.tapis[0], hauteur // 2)
        if forme.par_paires:
            lignes = decaler(lignes, _paires(cartes)[0], banc.pose)
        else:
            cases = banc.cases - compter(carte != 0 for carte in cartes)
            for paire in _paires(cartes):
                ajout = preparer_l_ajout(paire, cases & 1)
                lignes, cases = ajout.a(lignes, banc.pose), cases + ajout.cartes
        file = _echanger(list(lignes), fond - i, fond - banc.tirage)
        ecrire(banc.tapis[0], file)
        if forme.par_paires:
            banc.prise = parmi(banc.a_ramasser - 2, file, saut=1)
        else:
            a, b = (carte_a(banc.a_ramasser + (banc.cases & 1) - k, file) for k in (1, 2))
            banc.prise = a << 4 | si(banc.a_ramasser > 1, b, 0)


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
