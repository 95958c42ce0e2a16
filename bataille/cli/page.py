"""Écrit bataille.html : un seul fichier, qui s'ouvre sans Python ni réseau pour jouer, vérifier
un programme ou corriger une classe. Il contient Pyodide, que la commande demande à npm.
"""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from pathlib import Path

from ..outils.extras import est_installe, installation
from ..outils.fichiers import declarer_entree, ecrire_fichier, verifier_destination
from ..outils.francais import inoffensif, nombre
from ..web.autonome import distribution
from ..web.autonome.fabrication import fabriquer
from .sortie import signaler


def configurer(analyseur: ArgumentParser) -> None:
    analyseur.add_argument(
        "-o",
        "--sortie",
        metavar="FICHIER",
        default="bataille.html",
        help="où écrire (par défaut : bataille.html)",
    )
    analyseur.add_argument(
        "--pyodide",
        metavar="DOSSIER",
        help=f"le dossier ou l'archive de Pyodide {distribution.VERSION}, pour se passer de npm",
    )


def executer(options: Namespace) -> int:
    verifier_destination(options.sortie, "html")
    if options.pyodide is None:
        signaler(f"Recherche de Pyodide {distribution.VERSION} avec npm...")
        pyodide = distribution.telecharger()
    else:
        declarer_entree(options.pyodide)
        pyodide = distribution.lire(Path(options.pyodide))
    page = fabriquer(pyodide).encode()
    ecrire_fichier(options.sortie, page, "html")
    if not est_installe("pypdf"):
        signaler(f"La page ne lira pas les PDF sans l'extra « classe » : {installation('classe')}")
    taille = nombre(len(page) / 1e6, 1)
    print(f"{inoffensif(options.sortie)} ({taille} Mo) s'ouvre d'un double clic, même hors ligne.")
    return 0
