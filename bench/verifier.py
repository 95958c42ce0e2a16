"""Chronomètre `verifier` face à une version antérieure, tirée de git, en alternant les deux.
Chaque durée est la meilleure de dix, démarrage de Python compris.

Lancez : python3 bench/verifier.py [COMMIT]
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path
from time import perf_counter

RACINE = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(RACINE))

from bataille.outils.francais import nombre  # noqa: E402

os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
COMMIT = sys.argv[1] if sys.argv[1:] else "10e97cc"
JUSTES = "tests/verification/corpus/justes"
PROGRAMMES = (
    "exemples/corrige",
    "exemples/fautif",
    f"{JUSTES}/deques_en_anglais.py",
    f"{JUSTES}/file_chainee",
    f"{JUSTES}/objets_comparables",
)


def chronometrer(projet, programme):
    commande = [sys.executable, projet / "main.py", "verifier", RACINE / programme]
    depart = perf_counter()
    assert subprocess.run(commande, stdout=subprocess.DEVNULL).returncode < 2
    return perf_counter() - depart


with tempfile.TemporaryDirectory() as ancien:
    subprocess.run(["git", "clone", "-q", "--no-checkout", RACINE, ancien], check=True)
    subprocess.run(["git", "-C", ancien, "checkout", "-q", COMMIT], check=True)
    print(f"| Programme | Durée | Gain sur {COMMIT} |\n|---|--:|--:|")
    for programme in PROGRAMMES:
        durees = [[chronometrer(p, programme) for p in (RACINE, Path(ancien))] for _ in range(10)]
        ici, avant = map(min, zip(*durees))
        nom = programme.replace(JUSTES, "justes")
        print(f"| `{nom}` | {nombre(ici, 1)} s | × {nombre(avant / ici, 1)} |", flush=True)
