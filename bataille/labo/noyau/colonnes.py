"""Le hasard et la distribution de `donnes.py`, en vecteurs : une donne par colonne."""

from __future__ import annotations

from itertools import accumulate

from ...coeur.hasard import FACTEURS, FLUX_DONNE, FLUX_RAMASSAGE, PAS
from .bancs import Forme
from .vecteurs import VOIES, Memoire, Vecteur, compter, repeter, si, si_quelque_part


def _brasser(x: Vecteur) -> Vecteur:
    x = _brasser_la_tete(x)
    return x ^ x >> 31


def _brasser_la_tete(x: Vecteur) -> Vecteur:
    """Ses 31 bits de tête sont déjà ceux du résultat."""
    x = (x ^ x >> 30) * FACTEURS[0]
    return (x ^ x >> 27) * FACTEURS[1]


def tirer(memoire: Memoire, i: Vecteur) -> None:
    """Écrit dans `tirage` un octet de 0 à i, d'après `hasard`, déjà avancé d'un PAS.

    Les 16 bits de tête suffisent presque toujours à le connaître. Dans le doute, on les prend tous.
    """
    tete, n = (_brasser_la_tete(memoire.hasard) >> 48).sur(16), i.sur(16) + 1
    memoire.tirage = (tete.sur(32) * n >> 16).sur(16)
    reste = tete * n
    with si_quelque_part(reste & ~(reste + n) < 0):
        memoire.tirage = (_brasser(memoire.hasard) >> 32) * n >> 32


def distribuer(forme: Forme, salle: Memoire) -> None:
    """Remplit le sabot avec les mains des VOIES parties suivantes."""
    sabot = salle.sabot
    graine = _brasser(sabot.simulation) >> 11
    sabot.simulation += VOIES * PAS
    sabot.hasard = _brasser(graine * 4 + FLUX_DONNE)
    if forme.ramassage == "hasard":
        sabot.ramassage = _brasser(graine * 4 + FLUX_RAMASSAGE)
    for i in repeter(forme.cartes):
        sabot.jeu[i] = sabot.neuf[i]
    for fin, taille in zip(accumulate(forme.paquets), forme.paquets):
        _melanger(sabot, fin - taille, taille)

    for joueur, fin in enumerate(accumulate(forme.tailles)):
        main = [sabot.jeu[place] for place in forme.places[fin - forme.tailles[joueur] : fin]]
        if joueur == 0:
            sabot.as_du_premier = compter(carte == sabot.rang_de_l_as for carte in main)
        for ligne in range((len(main) + 1) // 2):
            dessous = main.pop()
            sabot.mains[joueur][ligne] = dessous | main.pop() << 4 if main else dessous


def _melanger(sabot: Memoire, debut: int, taille: int) -> None:
    """Fisher et Yates : chaque voie tire sa propre ligne, et on les parcourt toutes."""
    for k in repeter(taille - 1):
        sabot.hasard += PAS
        tirer(sabot, ~k + taille)
        sabot.tirages[k] = sabot.tirage
    for k in repeter(taille - 1):
        i = ~k + taille
        carte = sabot.jeu[i + debut]
        for groupe in repeter((i >> 2) + 1):
            tiree, rang = sabot.tiree, sabot.tirages[k] - groupe * 4
            for j in range(4):
                autre, ici = sabot.jeu[groupe * 4 + debut + j], rang == j
                sabot.jeu[groupe * 4 + debut + j], tiree = si(ici, carte, autre), si(ici, autre, tiree)
            sabot.tiree = tiree
        sabot.jeu[i + debut] = sabot.tiree
