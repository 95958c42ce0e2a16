"""Mesure le labo et écrit les tableaux de docs/performances.md. À lancer sur une machine au repos.

Il faut l'extra « labo », un compilateur C (cc) et un système Unix.
Avec l'argument « etalon », seul le premier tableau est mesuré.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

RACINE = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(RACINE))

from bataille.outils.francais import nombre  # noqa: E402


def lancer(*commande):
    """La sortie, la durée totale en secondes et le pic de mémoire en Mo (sous Linux)."""
    depart = time.perf_counter()
    with subprocess.Popen(commande, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as fils:
        sortie = fils.stdout.read()
        _pid, etat, ressources = os.wait4(fils.pid, 0)
    if etat:
        sys.exit(f"Échec de {commande}")
    return sortie, time.perf_counter() - depart, ressources.ru_maxrss / 1024


def bataille(options):
    return [sys.executable, str(RACINE / "main.py"), *options.split()]


def simuler(options, coeurs=1, moteur="rapide"):
    return bataille(
        f"simuler {options} --graine 1 --moteur {moteur} --coeurs {coeurs} --format json"
    )


def cadences(*commandes, essais=3):
    """Les parties par seconde de chaque commande. Elles alternent, pour subir les mêmes aléas."""
    tours = [[json.loads(lancer(*commande)[0]) for commande in commandes] for _ in range(essais)]
    return [[e["parties"] / e["secondes"] for e in serie] for serie in zip(*tours)]


def ligne(*cases):
    print("|", " | ".join(map(str, cases)), "|", flush=True)


def tableau(*titres):
    print()
    ligne(*titres)
    ligne(*["---"] * len(titres))


def arrondi(serie):
    return nombre(float(f"{median(serie):.3g}"))


def rapport(serie, reference):
    return f"× {nombre(median(a / b for a, b in zip(serie, reference)), 1)}"


def contre_l_etalon(dossier):
    etalon = f"{dossier}/etalon"
    lancer("cc", "-O3", "-march=native", str(RACINE / "bench" / "etalon.c"), "-o", etalon)
    tableau("Cartes", "Cachées", "Étalon", "Un cœur", "Rapport", "Deux cœurs", "Gain")
    for cartes, parties in ((32, 10**7), (52, 3 * 10**6)):
        for cachees in (1, 0):
            options = f"-n {parties} --jeu {cartes} --cachees {cachees}"
            en_c, un, deux = cadences(
                [etalon, str(cartes), str(cachees), str(parties // 10)],
                simuler(options),
                simuler(options, coeurs=2),
                essais=9,
            )
            sur_un_coeur = arrondi(en_c), arrondi(un), rapport(un, en_c)
            ligne(cartes, cachees, *sur_un_coeur, arrondi(deux), rapport(deux, un))


def autres_regles():
    tableau("Options", "Parties par seconde")
    ramassages = ("gagnant", "perdant", "decroissant", "hasard", "pose", "joueurs")
    for options in (*(f"--ramassage {r}" for r in ramassages), "--penurie derniere", "--joueurs 4"):
        ligne(f"`{options}`", arrondi(*cadences(simuler(f"-n 1e6 {options}"))))
    ligne("`--moteur python`", arrondi(*cadences(simuler("-n 2000", moteur="python"))))


def commandes_entieres():
    tableau("Commande", "Durée", "Mémoire")
    for options in (
        "jouer --graine 1",
        "jouer --jeu 2000x1 --graine 1 --format resume",
        "simuler -n 1e6",
        "simuler -n 1e8",
        "enumerer --jeu 4x4 --cachees 0",
    ):
        _sorties, durees, memoires = zip(*(lancer(*bataille(options)) for _ in range(3)))
        ligne(f"`{options}`", f"{nombre(median(durees), 2)} s", f"{nombre(max(memoires))} Mo")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporaire:
        os.environ["NUMBA_CACHE_DIR"] = temporaire
        print(f"Première compilation : {nombre(lancer(*simuler('-n 1'))[1])} s")
        contre_l_etalon(temporaire)
        if sys.argv[1:] != ["etalon"]:
            autres_regles()
            commandes_entieres()
