"""Écrit bataille.html : un seul fichier, qui s'ouvre sans Python ni réseau pour jouer, vérifier
un programme ou corriger une classe. Il contient Pyodide, que la commande demande à npm.
"""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from pathlib import Path

from ..outils.extras import est_installe, installation
from ..outils.fichiers import declarer_entree, ecrire_fichier, verifier_destination
from ..outils.francais import inoffensif, nombre
from ..web.autonome import codemirror, licences, telechargement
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
        help=f"le dossier ou l'archive de Pyodide {telechargement.VERSION}, pour se passer de npm",
    )


def executer(options: Namespace) -> int:
    verifier_destination(options.sortie, "html")
    if options.pyodide is None:
        signaler(f"Recherche de Pyodide {telechargement.VERSION} avec npm...")
        pyodide = telechargement.telecharger()
    else:
        declarer_entree(options.pyodide)
        pyodide = telechargement.lire(Path(options.pyodide))
    editeur = codemirror.obtenir()
    if not editeur:
        signaler("npm n'a pas fourni CodeMirror : l'éditeur sera une simple zone de texte.")
    textes = licences.textes()
    if not textes:
        signaler("npm n'a pas fourni le texte des licences de Pyodide : la page y renverra.")
    page = fabriquer(pyodide, editeur, textes).encode()
    ecrire_fichier(options.sortie, page, "html")
    if not est_installe("pypdf"):
        signaler(f"La page ne lira pas les PDF sans l'extra « classe » : {installation('classe')}")
    if not est_installe("markdown_it", "mdit_py_plugins", "latex2mathml", "html5lib"):
        manque = f"sans l'extra « rapport » : {installation('rapport')}"
        signaler(f"Les élèves ne pourront pas y écrire leur rapport {manque}")
    taille = nombre(len(page) / 1e6, 1)
    print(f"{inoffensif(options.sortie)} ({taille} Mo) s'ouvre d'un double clic, même hors ligne.")
    return 0
