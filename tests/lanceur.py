"""Ce que les tests partagent : lancer le programme comme le ferait un utilisateur."""

import json
import os
import subprocess
import sys
from pathlib import Path

RACINE = Path(__file__).resolve().parent.parent
MAIN = [sys.executable, str(RACINE / "main.py")]
# Comme dans un environnement activé : « python3 » est le Python des tests.
os.environ["PATH"] = os.pathsep.join([os.path.dirname(sys.executable), os.environ["PATH"]])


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
