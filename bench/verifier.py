"""Chronomètre `verifier` face à une version antérieure, tirée de git, en alternant les deux.
Chaque durée est la meilleure de dix, démarrage de Python compris.

Lancez : python3 bench/verifier.py [COMMIT]
"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from time import perf_counter

RACINE = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(RACINE))

from bataille.outils.francais import nombre  # noqa: E402

os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
COMMIT = sys.argv[1] if len(sys.argv) > 1 else "29e8f46"
ESSAIS = 10
SQUELETTE_FINI = RACINE / "exemples/corrige"
# Chacune en fait une copie où une seule étape est fausse : (nom, fichier, ancien, nouveau).
RETOUCHES = (
    ("étape 1 : un `return` oublié", "jeu.py", "return self.elements.pop()", "self.elements.pop()"),
    ("étape 2 : `pop()`", "jeu.py", "pop(0)", "pop()"),
    ("étape 3 : une pile pour deux", "jeu.py", "pile2 = Pile()", "pile2 = pile1"),
    ("étape 4 : les couleurs", "jeu.py", "carte1[0] > carte2[0]", "carte1[1] > carte2[1]"),
    ("étape 5 : un tas vide", "jeu.py", "elif tas1.est_vide():", "elif False:"),
    ("étape 6 : `or` pour `and`", "main.py", "not tas1.est_vide() and", "not tas1.est_vide() or"),
)
JUSTES = RACINE / "tests/verification/corpus/justes"
PROGRAMMES_LIBRES = {
    "`exemples/fautif`": RACINE / "exemples/fautif",
    "`justes/deques_en_anglais.py`": JUSTES / "deques_en_anglais.py",
    "`justes/file_chainee`": JUSTES / "file_chainee",
    "`justes/objets_comparables`": JUSTES / "objets_comparables",
}


def squelettes(dossier):
    """Le squelette fini, puis ses copies retouchées, qui sont écrites dans ce dossier ; par nom."""
    programmes = {"squelette fini": SQUELETTE_FINI}
    for rang, (nom, fichier, ancien, nouveau) in enumerate(RETOUCHES):
        copie = shutil.copytree(SQUELETTE_FINI, dossier / f"copie{rang}")
        texte = (copie / fichier).read_text("utf-8")
        if texte.count(ancien) != 1:
            sys.exit(f"{nom} : {fichier} doit contenir {ancien!r}, et une seule fois")
        (copie / fichier).write_text(texte.replace(ancien, nouveau), "utf-8")
        programmes[nom] = copie
    return programmes


def chronometrer(projet, programme):
    commande = [sys.executable, projet / "main.py", "verifier", programme]
    depart = perf_counter()
    assert subprocess.run(commande, stdout=subprocess.DEVNULL).returncode < 2
    return perf_counter() - depart


def comparer(ancien_projet, programme):
    """Sa meilleure durée avec cette version, puis avec l'ancienne."""
    ici, avant = [], []
    for _essai in range(ESSAIS):
        ici.append(chronometrer(RACINE, programme))
        avant.append(chronometrer(ancien_projet, programme))
    return min(ici), min(avant)


with tempfile.TemporaryDirectory() as temporaire:
    programmes = {**squelettes(Path(temporaire)), **PROGRAMMES_LIBRES}
    ancien_projet = Path(temporaire) / "ancien"
    subprocess.run(["git", "clone", "-q", "--no-checkout", RACINE, ancien_projet], check=True)
    subprocess.run(["git", "-C", ancien_projet, "checkout", "-q", COMMIT], check=True)
    print(f"| Programme | Durée | Gain sur {COMMIT} |\n|---|--:|--:|")
    for nom, programme in programmes.items():
        ici, avant = comparer(ancien_projet, programme)
        print(f"| {nom} | {nombre(ici, 2)} s | × {nombre(avant / ici, 1)} |", flush=True)
