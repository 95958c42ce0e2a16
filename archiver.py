"""Fabrique bataille.pyz : tout le programme en un fichier, qui se lance et s'importe sans pip."""

from __future__ import annotations

import sys

from bataille.cli.analyseur import Analyseur, argparse_en_francais
from bataille.coeur.erreurs import ErreurBataille
from bataille.outils.fichiers import ecrire_fichier
from bataille.outils.pyz import archiver

if __name__ == "__main__":
    try:
        with argparse_en_francais():
            analyseur = Analyseur("python3 archiver.py", __doc__)
            analyseur.add_argument("fichier", nargs="?", default="bataille.pyz", help="son nom")
            fichier = analyseur.lire(sys.argv[1:]).fichier
        ecrire_fichier(fichier, archiver())
    except ErreurBataille as erreur:
        sys.exit(f"Erreur : {erreur}")
    print(f"Archive écrite : {fichier}")
