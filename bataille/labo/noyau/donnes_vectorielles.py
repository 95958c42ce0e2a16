"""Le hasard et la distribution de `donnes.py`, en vecteurs : une donne par colonne."""

from __future__ import annotations

from itertools import accumulate

from ...coeur.hasard import FACTEURS, FLUX_DONNE, FLUX_RAMASSAGE, PAS
from .memoire_vectorielle import Forme
from .vecteurs import VOIES, Memoire, Vecteur, compter, ou, repeter, si, si_quelque_part


def _brasser(x: Vecteur) -> Vecteur:
    x = _debut_du_brassage(x) * FACTEURS[1]
    return x ^ x >> 31


def _debut_du_brassage(x: Vecteur) -> Vecteur:
    x = (x ^ x >> 30) * FACTEURS[0]
    return x ^ x >> 27


def _tete(x: Vecteur) -> Vecteur:
    """Les 16 bits de tête de `_brasser(x)`, que son dernier décalage ne touche pas."""
    x, (haut, bas) = _debut_du_brassage(x), divmod(FACTEURS[1], 2**32)
    if VOIES == 64:  # AVX-512 sait multiplier sur 64 bits
        return (x * FACTEURS[1] >> 48).sur(16)
    croises = x.par_moities("mul", bas << 32 | haut)
    # La moitié basse de cette somme est fausse : sa retenue ne doit pas monter.
    return (((x & 2**32 - 1) * bas + (croises << 32)).par_moities("add", croises) >> 48).sur(16)


def tirer(memoire: Memoire, i: Vecteur) -> None:
    """Écrit dans `tirage` un octet de 0 à i, d'après `hasard`, déjà avancé d'un PAS.

    Les 16 bits de tête suffisent presque toujours à le connaître. Dans le doute, on les prend tous.
    """
    tete, n = _tete(memoire.hasard), i.sur(16) + 1
    memoire.tirage = (tete.sur(32) * n >> 16).sur(16)
    reste = tete * n
    with si_quelque_part(reste & ~(reste + n) < 0):
        memoire.tirage = (_brasser(memoire.hasard) >> 32) * n >> 32


def distribuer(forme: Forme, memoire: Memoire) -> None:
    """Remplit `prochaines` avec les mains des VOIES parties suivantes."""
    prochaines = memoire.prochaines
    graine = _brasser(prochaines.simulation) >> 11
    prochaines.simulation += VOIES * PAS
    prochaines.hasard = _brasser(graine * 4 + FLUX_DONNE)
    if forme.ramassage == "hasard":
        prochaines.ramassage = _brasser(graine * 4 + FLUX_RAMASSAGE)
    for i in repeter(forme.cartes):
        prochaines.jeu[i] = prochaines.neuf[i]
    for fin, taille in zip(accumulate(forme.paquets), forme.paquets):
        _melanger(prochaines, fin - taille, taille)

    for joueur, fin in enumerate(accumulate(forme.tailles)):
        main = [prochaines.jeu[place] for place in forme.places[fin - forme.tailles[joueur] : fin]]
        if joueur == 0:
            prochaines.as_du_premier = compter(carte == prochaines.rang_de_l_as for carte in main)
        for ligne in range((len(main) + 1) // 2):
            dessous = main.pop()
            prochaines.mains[joueur][ligne] = dessous | main.pop() << 4 if main else dessous


def _melanger(prochaines: Memoire, debut: int, taille: int) -> None:
    """Fisher et Yates : chaque voie tire sa propre ligne, et on les parcourt toutes."""
    for k in repeter(taille - 1):
        prochaines.hasard += PAS
        tirer(prochaines, ~k + taille)
        prochaines.tirages[k] = prochaines.tirage
    for k in repeter(taille - 1):
        i = ~k + taille
        carte = prochaines.jeu[i + debut]
        for groupe in repeter((i >> 3) + 1):
            rang, ecarts = prochaines.tirages[k] - groupe * 8, []
            for j in range(8):
                autre = prochaines.jeu[groupe * 8 + debut + j]
                ecarts.append(si(rang == j, carte - autre, 0))
                prochaines.jeu[groupe * 8 + debut + j] = autre + ecarts[j]
            prochaines.jeu[i + debut] -= ou(ecarts)
