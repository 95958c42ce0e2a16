"""Joue une fois chaque donne d'un petit jeu, comme --jeu 3x4 : les comptes sont exacts."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace

from ..coeur.erreurs import ErreurBataille
from ..labo.experience import enumeration
from ..outils.francais import accorder
from .labo import ajouter_options, mener, regles_a_essayer
from .sortie import signaler


def configurer(analyseur: ArgumentParser) -> None:
    ajouter_options(analyseur)


def executer(options: Namespace) -> int:
    if options.comparer == "jeu":
        raise ErreurBataille(
            "les jeux de 32, 52 et 54 cartes ont trop de donnes : employez simuler"
        )
    experiences = [
        enumeration(regles)
        for regles in regles_a_essayer(options)
        if options.comparer != "ramassage" or regles.ramassage != "hasard"
    ]
    chacune = f", pour chacune des {len(experiences)} variantes" if options.comparer else ""
    signaler(f"{accorder(experiences[0].parties, 'donne')} à jouer{chacune}.")
    return mener(experiences, options)
