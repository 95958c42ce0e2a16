"""Mesure le labo d'un Python nu, face à la boucle qu'écrirait un élève : une demi-minute environ.

Chaque vitesse est la meilleure de plusieurs essais, en temps de processeur. Les programmes
alternent, pour subir les mêmes aléas.
"""

import platform
import random
import sys
from collections import deque
from functools import partial
from pathlib import Path
from time import process_time

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from bataille import Partie, Regles
from bataille.labo import chercher, enumerer, simuler
from bataille.outils.francais import nombre

ESSAIS = 15


def boucle_simple(n):
    """Les règles par défaut, sans statistiques ni preuve des boucles ; `random` mélange."""
    hasard = random.Random(0)
    for _ in range(n):
        jeu = [carte // 4 for carte in range(32)]
        hasard.shuffle(jeu)
        gauche, droite, tapis = deque(jeu[::2]), deque(jeu[1::2]), []
        while gauche and droite:
            a, b = gauche.popleft(), droite.popleft()
            tapis.append((a, b))
            if a != b:
                for g, d in reversed(tapis):
                    if a > b:
                        gauche.extend((g, d))
                    else:
                        droite.extend((d, g))
                tapis = []
            elif gauche and droite:
                tapis.append((gauche.popleft(), droite.popleft()))
    return n


def par_le_coeur(n):
    return len([Partie(graine=graine).jouer() for graine in range(n)])


def simulation(n, **regles):
    return simuler(n, Regles(**regles), graine=1, moteur="python").parties


CALCULS = {
    "la boucle simple": partial(boucle_simple, 5000),
    "`simuler`": partial(simulation, 5000),
    "`simuler --penurie derniere`": partial(simulation, 3000, penurie="derniere"),
    "`simuler --ramassage hasard`": partial(simulation, 2000, ramassage="hasard"),
    "`simuler --ramassage pose`": partial(simulation, 1000, ramassage="pose"),
    "`simuler --jeu 52`": partial(simulation, 2000, jeu=52),
    "`simuler --joueurs 3`": partial(simulation, 200, joueurs=3),
    "`chercher --batailles-de-suite 9`": lambda: (
        chercher(n=5000, graine=1, batailles_de_suite=9, moteur="python").essais
    ),
    "`enumerer --jeu 3x4`": lambda: enumerer("3x4", moteur="python").parties,
    "le cœur, `Partie().jouer()`": partial(par_le_coeur, 200),
}


def vitesse(calcul):
    """En parties par seconde."""
    depart = process_time()
    return calcul() / (process_time() - depart)


if __name__ == "__main__":
    essais = [[vitesse(calcul) for calcul in CALCULS.values()] for _ in range(ESSAIS)]
    meilleures = [max(serie) for serie in zip(*essais)]
    print(f"Python {platform.python_version()}, un cœur\n")
    print("| Calcul | Parties par seconde | Rapport |\n| --- | --- | --- |")
    for nom, meilleure in zip(CALCULS, meilleures):
        arrondie = nombre(float(f"{meilleure:.3g}"))
        print(f"| {nom} | {arrondie} | × {nombre(meilleure / meilleures[0], 2)} |")
