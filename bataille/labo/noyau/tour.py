"""Un tour du noyau vectoriel : quelques pas, puis la liste des parties arrêtées.

Les boucles se prouvent par la méthode de Brent : on guette le retour d'un repère, déplacé de
plus en plus rarement.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import reduce
from itertools import islice

from .bancs import BANCS, COMPTEURS, ETAT, Forme
from .files import ecrire, lire
from .formats import A_JOUER, INFINIE
from .pas import arret, faire_un_pas
from .vecteurs import Memoire, Vecteur, maximum, ou, repeter, si, si_quelque_part

_PAS_PAR_TOUR = 17  # premier, pour ne pas battre au rythme d'une boucle
_PATIENCE = 2**18  # en poses ; au-delà, la partie est laissée au noyau général
_POSES = COMPTEURS.index("poses")


def jouer_un_tour(forme: Forme, salle: Memoire) -> None:
    for k in repeter(BANCS):
        _installer(forme, salle.bancs[k])
    for _ in repeter(_PAS_PAR_TOUR):
        faire_un_pas(forme, salle.bancs)
        if forme.ramassage != "hasard":
            for k in repeter(BANCS):
                with si_quelque_part(salle.bancs[k].guet):
                    _guetter_le_repere(forme, salle.bancs[k])
    for k in repeter(BANCS):
        _relever(forme, salle.bancs[k])


def _installer(forme: Forme, banc: Memoire) -> None:
    """Les parties neuves n'ont encore que leurs cartes."""
    neuves, banc.neuve = banc.neuve != 0, 0
    for nom in (*ETAT, "echeance"):
        banc[nom] = si(neuves, 0, banc[nom])
    for k in range(len(COMPTEURS)):
        banc.totaux[k] = si(neuves, 0, banc.totaux[k])
    for j, taille in enumerate(forme.tailles):
        banc.taille[j] = si(neuves, taille, banc.taille[j])
        banc.creux[j] = si(neuves, 0, banc.creux[j])
    banc.boucle &= ~neuves
    banc.repere[0] = si(neuves, -1, banc.repere[0])  # aucun tas n'a cette taille
    if forme.ramassage == "decroissant":
        ecrire(banc.tapis[0], (si(neuves, 0, x) for x in lire(banc.tapis[0], 2 * forme.lignes)))


def _relever(forme: Forme, banc: Memoire) -> None:
    for k, nom in enumerate(COMPTEURS):
        banc.totaux[k] += banc[nom]
        banc[nom] = 0
    arretees, issue = arret(forme, banc)
    arretees &= banc.a_ramasser == 0
    infinies, poses = banc.boucle & ~arretees, banc.totaux[_POSES]
    banc.issue = si(arretees, issue, si(infinies, INFINIE, A_JOUER))
    a_remplacer = arretees | infinies | (poses > _PATIENCE)
    banc.arretees = a_remplacer.en_bits()

    # Guetter coûte cher : on attend qu'une partie s'éternise, ou qu'une autre vienne de boucler.
    banc.a_boucle = si(a_remplacer, infinies, banc.a_boucle)
    banc.guet = guet = banc.a_boucle | (poses > forme.cartes**2)
    with si_quelque_part(guet):
        echues = ~(poses < banc.echeance) & (banc.couches == 0)
        banc.echeance = si(echues, poses + (poses >> 1), banc.echeance)
        for k, ligne in enumerate(_position(forme, banc)):
            banc.repere[k] = si(echues, ligne, banc.repere[k])


def _position(forme: Forme, banc: Memoire) -> Iterator[Vecteur]:
    """Avec les cartes jouées restées au fond des lignes : une boucle les répète aussi."""
    for j in forme.joueurs:
        yield banc.taille[j] if forme.par_paires else banc.taille[j] | banc.creux[j] << 7
    for k in range(forme.propres):
        yield from (banc.tas[j][k] for j in forme.joueurs)
    # La réserve sert trop peu pour se renouveler vite : on n'en garde que les lignes occupées.
    longueur = reduce(maximum, (banc.taille[j] + banc.creux[j] for j in forme.joueurs))
    for k in range(forme.reserve):
        yield si(longueur > 2 * (forme.propres + k), banc.reserve[k], 0)


def _guetter_le_repere(forme: Forme, banc: Memoire) -> None:
    def ecart(lignes: int | None) -> Vecteur:
        position = islice(_position(forme, banc), lignes)
        return ou(ligne ^ banc.repere[k] for k, ligne in enumerate(position))

    semblables = banc.couches | ecart(4 * len(forme.tailles)) == 0  # presque toujours, aucune
    with si_quelque_part(semblables):
        banc.boucle |= semblables & (ecart(None) == 0)
