"""Ce que les tests partagent : lancer le programme comme le ferait un utilisateur."""

import json
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest

RACINE = Path(__file__).resolve().parent.parent
MAIN = [sys.executable, str(RACINE / "main.py")]
NU = [sys.executable, "-S", str(RACINE / "main.py")]  # sans aucun extra
WINDOWS = RACINE / ".venv" / "postes" / "windows"
# Le Wine de Debian ne démarre pas (code 1, « failed to map the shared user data ») si Linux, qui
# place son tas au hasard, le met en 0x7ffe0000. Ses sous-processus héritent de ce réglage.
SANS_HASARD = ["setarch", "-R"]
# Comme dans un environnement activé : « python3 » est le Python des tests.
os.environ["PATH"] = os.pathsep.join([os.path.dirname(sys.executable), os.environ["PATH"]])


def trouver_programme(*noms, env=None):
    """Le chemin du premier de ces programmes qui démarre ; sinon, le test est sauté.

    Être dans le PATH ne suffit pas : pyenv y laisse un relais pour chaque Python inactif.
    """
    __tracebackhide__ = True  # pytest situe le saut dans le test
    causes = []
    for nom in noms:
        chemin = shutil.which(nom)
        if not chemin:
            causes.append(f"{nom} est introuvable")
            continue
        try:
            subprocess.run(
                [chemin, "--version"],
                input=b"",
                capture_output=True,
                env={**os.environ, **(env or {})},
                timeout=60,
                check=True,
            )
        except (OSError, subprocess.SubprocessError):
            causes.append(f"{nom} ne démarre pas (« {chemin} --version » échoue)")
        else:
            return chemin
    pytest.skip(" ; ".join(causes))


def attendre(condition):
    """Ce que rend cette condition, dès qu'elle est vraie."""
    limite = time.monotonic() + 180
    while not (resultat := condition()):
        assert time.monotonic() < limite
        time.sleep(0.05)
    return resultat


def lancer(*arguments, entree="", env=None, dossier=None, encodage="utf-8", commande=MAIN):
    """Rend le processus terminé, ses sorties décodées. Aucune trace d'appels n'est admise."""
    fini = subprocess.run(
        [*commande, *map(str, arguments)],
        input=entree if isinstance(entree, bytes) else entree.encode(),
        capture_output=True,
        env={**os.environ, "PYTHONIOENCODING": encodage, **(env or {})},
        cwd=dossier,
        timeout=240,
    )
    fini.stdout, fini.stderr = fini.stdout.decode(encodage), fini.stderr.decode(encodage)
    assert "Traceback" not in fini.stderr, fini.stderr
    return fini


def lancer_json(*arguments, **options):
    fini = lancer(*arguments, "--format", "json", **options)
    assert fini.returncode == 0, fini.stderr
    return json.loads(fini.stdout)


def refus(*arguments, **options):
    """Le message d'une commande refusée."""
    fini = lancer(*arguments, **options)
    assert (fini.returncode, fini.stdout) == (2, ""), fini.stderr
    return fini.stderr
