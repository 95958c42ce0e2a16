"""Le hasard et la distribution de `donnes.py`, en vecteurs : une donne par colonne."""

from __future__ import annotations

from itertools import accumulate

from ...coeur.hasard import FACTEURS, FLUX_DONNE, FLUX_RAMASSAGE, PAS
from .bancs import Forme
from .vecteurs import VOIES, Memoire, Operande, Variable, Vecteur, repeter, si


def _brasser(x: Vecteur) -> Vecteur:
    x = (x ^ x >> 30) * FACTEURS[0]
    x = (x ^ x >> 27) * FACTEURS[1]
    return x ^ x >> 31


def tirer(etat: Vecteur, n: Operande) -> Vecteur:
    """Un octet de 0 à n - 1 ; à l'appelant d'avancer `etat` d'un PAS avant chaque tirage."""
    return ((_brasser(etat) >> 32) * n >> 32).sur(8)


def distribuer(forme: Forme, salle: Memoire) -> None:
    """Remplit le sabot avec les mains des VOIES parties suivantes."""
    sabot = salle.sabot
    graine = _brasser(sabot.simulation) >> 11
    sabot.simulation += VOIES * PAS
    if forme.ramassage == "hasard":
        sabot.hasard = _brasser(graine * 4 + FLUX_RAMASSAGE)
    for i in repeter(forme.cartes):
        sabot.jeu[i] = sabot.neuf[i]
    etat = Variable(_brasser(graine * 4 + FLUX_DONNE))
    for fin, taille in zip(accumulate(forme.paquets), forme.paquets):
        _melanger(sabot.jeu, fin - taille, taille, etat)

    for joueur, fin in enumerate(accumulate(forme.tailles)):
        main = [sabot.jeu[place] for place in forme.places[fin - forme.tailles[joueur] : fin]]
        if joueur == 0:
            ses_as = [(carte == sabot.rang_de_l_as).sur(8) for carte in main]
            sabot.as_du_premier = sum(ses_as[1:], ses_as[0])
        for ligne in range((len(main) + 1) // 2):
            dessous = main.pop()
            sabot.mains[joueur][ligne] = dessous | main.pop() << 4 if main else dessous


def _melanger(jeu: Memoire, debut: int, taille: int, etat: Variable) -> None:
    """Fisher et Yates : chaque voie tire sa propre ligne, et on les parcourt toutes."""
    for k in repeter(taille - 1):
        i = ~k + taille
        etat.ecrire(etat.lire() + PAS)
        tirage, carte = Variable(tirer(etat.lire(), (i + 1) & 255)), jeu[i + debut]
        tiree = Variable(carte)
        for j in repeter(i):
            autre, ici = jeu[j + debut], tirage.lire() == 0
            jeu[j + debut] = si(ici, carte, autre)
            tiree.ecrire(si(ici, autre, tiree.lire()))
            tirage.ecrire(tirage.lire() - 1)
        jeu[i + debut] = tiree.lire()
