"""Écrit bataille.html : un seul fichier, qui s'ouvre sans Python ni réseau pour jouer, faire le
devoir, le préparer ou le corriger. La première fois, il faut le réseau pour le fabriquer.
"""

from __future__ import annotations

import sys
from argparse import ArgumentParser, Namespace

from ..bac_a_sable import pyodide
from ..coeur.erreurs import ErreurBataille
from ..devoir.fichier_ini import lire_le_fichier
from ..outils.fichiers import ecrire_fichier, verifier_destination
from ..outils.francais import inoffensif, nombre
from ..page.fabrication import bibliotheques, installation
from ..page.fabrication.assemblage import fabriquer
from .options import ajouter_devoir
from .sortie import signaler
from .sujet import controler_le_devoir

_A_TELECHARGER = """\
Pour fabriquer la page, il faut télécharger une fois environ 60 Mo :
  - Deno, l'outil qui l'assemble ;
  - Pyodide et CodeMirror, son Python et son éditeur ;
  - les bibliothèques qui y composent les rapports et y lisent les PDF.
Votre Python n'est pas modifié : l'installation se fait dans
  {dossier}"""


def configurer(analyseur: ArgumentParser) -> None:
    analyseur.add_argument(
        "-o",
        "--sortie",
        metavar="FICHIER",
        default="bataille.html",
        help="où écrire (par défaut : bataille.html)",
    )
    analyseur.add_argument(
        "--oui", action="store_true", help="installer ce qui manque sans demander d'abord"
    )
    ajouter_devoir(analyseur, "le devoir d'origine")


def executer(options: Namespace) -> int:
    devoir = lire_le_fichier(options.devoir) if options.devoir else None
    verifier_destination(options.sortie)
    if devoir:
        controler_le_devoir(devoir)
    if not bibliotheques.sont_installees():
        installation.charger()
    if not bibliotheques.sont_installees():
        signaler(_A_TELECHARGER.format(dossier=installation.dossier()))
        if not options.oui:
            _demander()
        signaler("Installation...")
        installation.installer()
    page = fabriquer(pyodide.obtenir(signaler), devoir).encode()
    ecrire_fichier(options.sortie, page)
    taille = nombre(len(page) / 1e6, 1)
    print(f"{inoffensif(options.sortie)} ({taille} Mo) s'ouvre d'un double clic, même hors ligne.")
    return 0


def _demander() -> None:
    print("Continuer ? [o/N] ", end="", file=sys.stderr, flush=True)
    reponse = sys.stdin.readline() if sys.stdin else ""
    if not reponse:
        signaler("")  # personne n'a tapé Entrée
    if reponse.strip().lower() not in ("o", "oui", "y", "yes"):
        raise ErreurBataille("rien n'a été installé. Pour accepter, répondez o, ou ajoutez --oui.")
