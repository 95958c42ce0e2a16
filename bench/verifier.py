"""Chronomètre `verifier`, face au temps que met le même programme à jouer seul 30 parties.

Lancez : python3 bench/verifier.py
"""

import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median
from time import perf_counter

RACINE = Path(__file__).resolve().parent.parent
sys.path[:0] = [str(RACINE), str(RACINE / "tests" / "arbitre")]

from programmes import ecrire  # noqa: E402

from bataille.outils.francais import nombre  # noqa: E402


def chronometrer(*arguments, fois=1):
    depart = perf_counter()
    for _ in range(fois):
        subprocess.run([sys.executable, *map(str, arguments)], stdout=subprocess.DEVNULL)
    return perf_counter() - depart


with tempfile.TemporaryDirectory() as temporaire:
    ici = Path(temporaire)
    programmes = {
        "`exemples/corrige`": RACINE / "exemples" / "corrige" / "main.py",
        "`exemples/fautif`": RACINE / "exemples" / "fautif" / "mon_jeu.py",
        "52 cartes, une liste": ecrire(ici / "a", cartes="entiers") / "main.py",
        "des objets, une liste chaînée": ecrire(ici / "b", cartes="objets", file="maillons")
        / "main.py",
        "une file en deux piles": ecrire(ici / "c", file="deux piles") / "main.py",
    }
    print("| Programme | `verifier` | Rapport à 30 lancements |\n|---|--:|--:|")
    for nom, fichier in programmes.items():
        duree = median(chronometrer(RACINE / "main.py", "verifier", fichier) for _ in range(3))
        rapport = duree / chronometrer(fichier, fois=30)
        print(f"| {nom} | {nombre(duree, 1)} s | × {nombre(rapport, 1)} |", flush=True)
