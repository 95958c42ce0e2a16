"""La ligne de commande.

Chaque sous-commande est un module, importé seulement quand on l'appelle, qui offre
`configurer(analyseur)` et `executer(options)` ; ce dernier rend le code de sortie.
"""

from __future__ import annotations

import errno
import io
import os
import sys
from collections.abc import Sequence
from functools import partial
from importlib import import_module
from typing import Callable

from .. import __version__
from ..coeur.erreurs import ErreurBataille, verifier_choix
from ..outils.editeur import editeur
from ..outils.fichiers import expliquer, proteger_les_entrees
from ..outils.invocation import noter_le_lancement, programme
from .analyseur import AideAffichee, Analyseur, argparse_en_francais
from .sortie import preparer_les_sorties, signaler

_PAR_PUBLIC = {
    "Pour jouer à la bataille": {
        "jouer": "jouer une partie dans le terminal (commande par défaut)",
        "web": "jouer ou regarder une partie dans le navigateur",
        "page": "écrire bataille.html, qui joue et vérifie sans Python ni réseau",
    },
    "Pour l'élève": {
        "verifier": "exécuter un programme de bataille, et montrer la ligne à corriger",
        "reunir": "faire entrer dans son programme le code d'un camarade",
        "arbitrer": "trouver l'erreur d'un programme d'après ce qu'il affiche",
        "rapport": "mettre en page le rapport, en PDF",
    },
    "Pour l'enseignant": {
        "sujet": "écrire le dossier à distribuer aux élèves",
        "corriger": "vérifier tous les rendus d'une classe",
    },
    "Pour les curieux": {
        "simuler": "jouer un grand nombre de parties et en tirer des statistiques",
        "enumerer": "jouer toutes les donnes d'un petit jeu",
        "chercher": "trouver une partie qui répond à des critères",
        "codingame": "résoudre l'exercice « War » de CodinGame",
    },
}
COMMANDES = [nom for commandes in _PAR_PUBLIC.values() for nom in commandes]
_HORS_DU_NAVIGATEUR = ("web", "page", "corriger")  # Basthon n'a ni serveur, ni processus


def demarrer() -> None:
    """Dans un éditeur, `sys.exit` arrêterait aussi la console de l'élève."""
    code = main()
    if code and not editeur():
        sys.exit(code)


def main(arguments: Sequence[str] | None = None) -> int:
    if arguments is None:
        script, *arguments = sys.argv or [""]
        noter_le_lancement(script)
    return code_de_sortie(partial(_lancer, list(arguments)))


def code_de_sortie(commande: Callable[[], int]) -> int:
    """Celui que rend cette commande, ou celui de son erreur, dite sans trace d'appels."""
    preparer_les_sorties()
    try:
        try:
            return commande()
        finally:
            sys.stdout.flush()
    except AideAffichee:
        return 0
    except ErreurBataille as erreur:
        signaler(f"Erreur : {erreur}")
        return 2
    except KeyboardInterrupt:
        signaler("\nInterrompu.")
        return 130
    except OSError as erreur:
        if isinstance(sys.stdout, io.TextIOWrapper) and sys.stdout is sys.__stdout__:
            # Python viderait encore la sortie en quittant, et s'en plaindrait.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if _est_un_tube_ferme(erreur):  # « | head » a lu ce qu'il voulait
            return 0
        signaler(f"Erreur : {expliquer(erreur)}")
        return 2


def _est_un_tube_ferme(erreur: OSError) -> bool:
    if sys.platform == "win32" and erreur.errno == errno.EINVAL:
        return erreur.filename is None and erreur.winerror is None
    return isinstance(erreur, BrokenPipeError)


def _lancer(arguments: list[str]) -> int:
    if arguments[:1] in (["-h"], ["--help"]):
        print(_sommaire())
        return 0
    explicite = bool(arguments) and not arguments[0].startswith("-")
    nom = arguments.pop(0) if explicite else "jouer"
    verifier_choix("la commande", nom, COMMANDES)
    if sys.platform == "emscripten" and nom in _HORS_DU_NAVIGATEUR:
        raise ErreurBataille(f"« {nom} » demande un Python installé sur l'ordinateur")
    commande = import_module(f".{nom}", __name__)
    with argparse_en_francais():
        analyseur = Analyseur(f"{programme()} {nom}", commande.__doc__)
        analyseur.add_argument(
            "--version",
            action="version",
            version=f"bataille {__version__}",
            help="affiche la version et quitte",
        )
        commande.configurer(analyseur)
        options = analyseur.lire(arguments)
    with proteger_les_entrees():
        return int(commande.executer(options))


def _sommaire() -> str:
    """23 lignes au plus : avec l'invite du shell, il remplit un terminal de 24."""
    lignes = [f"usage : {programme()} [COMMANDE] [OPTIONS]"]
    for public, commandes in _PAR_PUBLIC.items():
        lignes += [f"{public} :", *(f"  {nom:<11}{but}" for nom, but in commandes.items()), ""]
    options = "Options du jeu : « jouer --help ». Celles d'une commande : « COMMANDE --help »."
    return "\n".join([*lignes, options])
