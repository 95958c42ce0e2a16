"""Joue un grand nombre de parties : durée, parties infinies, valeur d'un as..."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace

from ..coeur.erreurs import ErreurBataille
from ..labo import PARTIES_PAR_DEFAUT
from ..labo.detail import LIGNES_MAX
from ..labo.experience import PARTIES_MAX, simulation
from ..labo.main_imposee import completer
from ..labo.reprise import choisir_la_graine
from ..outils.francais import nombre
from .labo import ajouter_options, mener, regles_a_essayer
from .options import ajouter_graine, entier, lire_la_demande


def configurer(analyseur: ArgumentParser) -> None:
    analyseur.add_argument(
        "-n",
        type=entier(1, PARTIES_MAX),
        default=PARTIES_PAR_DEFAUT,
        help=f"nombre de parties, comme 1000000 ou 1e6 ({nombre(PARTIES_PAR_DEFAUT)} par défaut)",
    )
    ajouter_graine(analyseur)
    cartes = analyseur.add_mutually_exclusive_group()
    cartes.add_argument(
        "--donne", metavar="TEXTE", help="chacun garde ces cartes, remélangées à chaque partie"
    )
    cartes.add_argument(
        "--main",
        metavar="TEXTE",
        help='le joueur 1 garde ces cartes, comme "A A K 10" ; les autres ont le reste du jeu',
    )
    analyseur.add_argument(
        "--detail",
        metavar="FICHIER",
        help=f"écrit un CSV d'une ligne par partie ({nombre(LIGNES_MAX)} au plus)",
    )
    ajouter_options(analyseur)


def executer(options: Namespace) -> int:
    donne = None if options.donne is None else lire_la_demande(options).partie.donne
    if donne and options.comparer == "jeu":
        raise ErreurBataille("--donne fixe les cartes : il n'y a pas de jeux à comparer")
    if options.detail is not None and options.reprise is not None:
        raise ErreurBataille("--detail s'écrit d'un seul trait : retirez --reprise")
    graine, seule = choisir_la_graine(options.graine, options.reprise), options.main is not None
    experiences = [
        simulation(options.n, r, graine, completer(options.main, r) if seule else donne, seule)
        for r in regles_a_essayer(options)
    ]
    return mener(experiences, options, options.detail)
