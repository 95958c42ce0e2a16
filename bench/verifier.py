"""Chronomètre `verifier`, face au temps qu'il faut pour lancer 30 fois le corrigé.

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
    etalon = chronometrer(RACINE / "exemples" / "corrige" / "main.py", fois=30)
    print("| Programme | `verifier` | Rapport à 30 lancements du corrigé |\n|---|--:|--:|")
    for nom, fichier in programmes.items():
        duree = median(chronometrer(RACINE / "main.py", "verifier", fichier) for _ in range(3))
        print(f"| {nom} | {nombre(duree, 1)} s | × {nombre(duree / etalon, 1)} |", flush=True)
