"""Un tour du noyau vectoriel : quelques pas, puis la liste des parties arrêtées.

Les boucles se prouvent par la méthode de Brent : on guette le retour d'un repère, déplacé de
plus en plus rarement.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import reduce
from itertools import islice

from .enregistrements import A_JOUER, INFINIE
from .files import ecrire, lire
from .memoire_vectorielle import BLOCS, COMPTEURS, ETAT, Forme
from .pas import arret, faire_un_pas
from .vecteurs import Memoire, Vecteur, maximum, ou, repeter, si, si_quelque_part

_PAS_PAR_TOUR = 17  # premier, pour ne pas battre au rythme d'une boucle
_PATIENCE = 2**18  # en poses ; au-delà, la partie est laissée au noyau général
_POSES = COMPTEURS.index("poses")


def jouer_un_tour(forme: Forme, memoire: Memoire) -> None:
    for k in repeter(BLOCS):
        _installer(forme, memoire.blocs[k])
    for _ in repeter(_PAS_PAR_TOUR):
        faire_un_pas(forme, memoire.blocs)
        if forme.ramassage != "hasard":
            for k in repeter(BLOCS):
                with si_quelque_part(memoire.blocs[k].cherche_boucle):
                    _comparer_au_repere(forme, memoire.blocs[k])
    for k in repeter(BLOCS):
        _relever(forme, memoire.blocs[k])


def _installer(forme: Forme, bloc: Memoire) -> None:
    """Les parties neuves n'ont encore que leurs cartes."""
    neuves, bloc.neuve = bloc.neuve != 0, 0
    for nom in (*ETAT, "echeance"):
        bloc[nom] = si(neuves, 0, bloc[nom])
    for k in range(len(COMPTEURS)):
        bloc.totaux[k] = si(neuves, 0, bloc.totaux[k])
    for j, taille in enumerate(forme.tailles):
        bloc.taille[j] = si(neuves, taille, bloc.taille[j])
        bloc.creux[j] = si(neuves, 0, bloc.creux[j])
    bloc.boucle &= ~neuves
    bloc.repere[0] = si(neuves, -1, bloc.repere[0])  # aucun tas n'a cette taille
    if forme.ramassage == "decroissant":
        ecrire(bloc.tapis[0], (si(neuves, 0, x) for x in lire(bloc.tapis[0], 2 * forme.lignes)))


def _relever(forme: Forme, bloc: Memoire) -> None:
    for k, nom in enumerate(COMPTEURS):
        bloc.totaux[k] += bloc[nom]
        bloc[nom] = 0
    arretees, issue = arret(forme, bloc)
    arretees &= bloc.a_ramasser == 0
    infinies, poses = bloc.boucle & ~arretees, bloc.totaux[_POSES]
    bloc.issue = si(arretees, issue, si(infinies, INFINIE, A_JOUER))
    a_remplacer = arretees | infinies | (poses > _PATIENCE)
    bloc.arretees = a_remplacer.en_bits()

    # Guetter coûte cher : on attend qu'une partie s'éternise, ou qu'une autre vienne de boucler.
    bloc.a_boucle = si(a_remplacer, infinies, bloc.a_boucle)
    bloc.cherche_boucle = cherche_boucle = bloc.a_boucle | (poses > forme.cartes**2)
    with si_quelque_part(cherche_boucle):
        echues = ~(poses < bloc.echeance) & (bloc.couches == 0)
        bloc.echeance = si(echues, poses + (poses >> 1), bloc.echeance)
        for k, ligne in enumerate(_position(forme, bloc)):
            bloc.repere[k] = si(echues, ligne, bloc.repere[k])


def _position(forme: Forme, bloc: Memoire) -> Iterator[Vecteur]:
    """Avec les cartes jouées restées au fond des lignes : une boucle les répète aussi."""
    for j in forme.joueurs:
        yield bloc.taille[j] if forme.par_paires else bloc.taille[j] | bloc.creux[j] << 7
    for k in range(forme.propres):
        yield from (bloc.tas[j][k] for j in forme.joueurs)
    # La réserve sert trop peu pour se renouveler vite : on n'en garde que les lignes occupées.
    longueur = reduce(maximum, (bloc.taille[j] + bloc.creux[j] for j in forme.joueurs))
    for k in range(forme.reserve):
        yield si(longueur > 2 * (forme.propres + k), bloc.reserve[k], 0)


def _comparer_au_repere(forme: Forme, bloc: Memoire) -> None:
    def ecart(lignes: int | None) -> Vecteur:
        position = islice(_position(forme, bloc), lignes)
        return ou(ligne ^ bloc.repere[k] for k, ligne in enumerate(position))

    semblables = bloc.couches | ecart(4 * len(forme.tailles)) == 0  # presque toujours, aucune
    with si_quelque_part(semblables):
        bloc.boucle |= semblables & (ecart(None) == 0)
