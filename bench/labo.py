"""Mesure le labo et écrit les tableaux de docs/performances.md. À lancer sur une machine au repos.

Il faut l'extra « labo », un compilateur C (cc) et un système Unix ; comptez moins de trois minutes.
Avec l'argument « etalon », seuls les rapports à l'étalon sont mesurés.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from functools import lru_cache
from pathlib import Path
from statistics import median

RACINE = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(RACINE))

from bataille import Regles  # noqa: E402
from bataille.labo import chercher, simuler  # noqa: E402
from bataille.outils.francais import nombre  # noqa: E402

ESSAIS = 7
REGLES = [
    {},
    *({"ramassage": r} for r in ("hasard", "decroissant", "gagnant", "perdant", "pose", "joueurs")),
    {"penurie": "derniere"},
    {"joueurs": 3},
    {"joueurs": 4},
]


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
    return lancer(sys.executable, str(RACINE / "main.py"), *options.split())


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


def en_alternance(*mesures):
    """Une série par mesure. Elles alternent, pour subir les mêmes aléas."""
    return zip(*([mesure() for mesure in mesures] for _ in range(ESSAIS)))


def en_c(etalon, cartes=32, cachees=1):
    resultat = json.loads(lancer(etalon, str(cartes), str(cachees), str(10**7 // cartes))[0])
    return resultat["parties"] / resultat["secondes"]


@lru_cache(maxsize=None)
def apercu(regles):
    return simuler(3 * 10**5, regles, graine=1, moteur="rapide", coeurs=1)


def au_labo(regles, coeurs=1):
    """Un essai dure une demi-seconde environ."""
    n = int(0.5 * coeurs * apercu(regles).parties / apercu(regles).secondes)
    bilan = simuler(n, regles, graine=1, moteur="rapide", coeurs=coeurs)
    return bilan.parties / bilan.secondes


def poses(regles):
    """Par partie ; None si beaucoup bouclent : le bilan ne compte pas les leurs."""
    bilan = apercu(regles)
    return None if bilan.infinies > bilan.parties / 100 else bilan.poses


def premieres_compilations():
    """À la suite : le noyau vectoriel, une autre de ses formes, puis le noyau général."""
    tableau("Premier lancement", "Durée")
    for options in ("simuler -n 1e6", "simuler -n 1e6 --joueurs 4", "simuler -n 1e5 --jeu 20x2"):
        ligne(f"`{options}`", f"{nombre(bataille(options)[1], 1)} s")


def un_jeu(etalon, cartes, cachees):
    regles = Regles(cartes, cachees=cachees)
    c, un, deux = en_alternance(
        lambda: en_c(etalon, cartes, cachees), lambda: au_labo(regles), lambda: au_labo(regles, 2)
    )
    sur_un_coeur = arrondi(c), arrondi(un), rapport(un, c)
    ligne(cartes, cachees, *sur_un_coeur, arrondi(deux), rapport(deux, un))


def contre_l_etalon(etalon):
    tableau("Cartes", "Cachées", "Étalon", "Un cœur", "Rapport", "Deux cœurs", "Gain")
    for cartes, cachees in ((32, 1), (32, 0), (52, 1), (52, 0)):
        un_jeu(etalon, cartes, cachees)


def une_regle(etalon, choix):
    regles, options = Regles(**choix), " ".join(f"`--{nom} {v}`" for nom, v in choix.items())
    c, un = en_alternance(lambda: en_c(etalon), lambda: au_labo(regles))
    par_partie, cases = poses(regles), ["-", "-"]
    if par_partie:
        en_poses = par_partie / poses(Regles())
        cases = [nombre(par_partie), rapport([n * en_poses for n in un], c)]
    ligne(options or "aucune", arrondi(un), *cases)


def autres_regles(etalon):
    tableau("Option", "Parties par seconde", "Poses par partie", "Rapport, en poses")
    for choix in REGLES:
        une_regle(etalon, choix)


def autres_calculs():
    tableau("Calcul", "Parties par seconde")
    vaines = [chercher(n=2e6, batailles_de_suite=9, moteur="rapide", coeurs=1) for _ in range(3)]
    ligne("`chercher --batailles-de-suite 9`", arrondi(r.essais / r.secondes for r in vaines))


def commandes_entieres(dossier):
    tableau("Commande", "Durée", "Mémoire")
    os.chdir(dossier)
    for options in (
        "jouer --graine 1",
        "jouer --jeu 2000x1 --graine 1 --format resume",
        "simuler -n 1e6",
        "simuler -n 1e8",
        "simuler -n 1e6 --detail parties.csv",
        "enumerer --jeu 4x4 --cachees 0",
    ):
        _sortie, duree, memoire = bataille(options)
        ligne(f"`{options}`", f"{nombre(duree, 2)} s", f"{nombre(memoire)} Mo")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporaire:
        os.environ["NUMBA_CACHE_DIR"] = temporaire
        premieres_compilations()
        if sys.argv[1:] != ["etalon"]:
            commandes_entieres(temporaire)  # d'abord : un fils hérite du pic de mémoire de son père
        programme = f"{temporaire}/etalon"
        lancer("cc", "-O3", "-march=native", str(RACINE / "bench" / "etalon.c"), "-o", programme)
        contre_l_etalon(programme)
        autres_regles(programme)
        if sys.argv[1:] != ["etalon"]:
            autres_calculs()
