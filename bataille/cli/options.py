"""Les options que plusieurs sous-commandes partagent."""

from __future__ import annotations

import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from typing import TYPE_CHECKING, Callable

from ..cartes import JOUEURS_MAX
from ..erreurs import ErreurBataille, citer
from ..francais import nombre
from ..hasard import GRAINE_MAX
from ..regles import CACHEES_MAX, PENURIES, PLIS_MAX, RAMASSAGES, Regles
from .sortie import signaler

if TYPE_CHECKING:
    from ..notation.lecture import Lecture


def entier(mini: int, maxi: int) -> Callable[[str], int]:
    """Un type pour argparse, qui lit 1000000, 1_000_000, « 1 000 000 » et 1e6."""

    def convertir(texte: str) -> int:
        forme = re.fullmatch(
            r"([0-9]{1,30})(?:(?:[.,]([0-9]{1,9}))?e\+?([0-9]{1,2}))?",
            re.sub(r"[\s_]", "", texte.lower()),
        )
        if forme:
            decimales = forme[2] or ""
            chiffres = int(forme[1] + decimales) * 10 ** int(forme[3] or 0)
            valeur, reste = divmod(chiffres, 10 ** len(decimales))
            if not reste and mini <= valeur <= maxi:
                return int(valeur)
        raise ArgumentTypeError(
            f"il faut un entier de {nombre(mini)} à {nombre(maxi)}, et non {citer(texte)}"
        )

    return convertir


def ajouter_regles(analyseur: ArgumentParser) -> None:
    groupe = analyseur.add_argument_group("règles")
    groupe.add_argument(
        "--jeu", help="32 (par défaut), 52, 54, ou VxC : V valeurs en C exemplaires, comme 4x4"
    )
    groupe.add_argument(
        "--joueurs", type=entier(2, JOUEURS_MAX), metavar="N", help="de 2 (par défaut) à 8"
    )
    groupe.add_argument(
        "--cachees",
        type=entier(0, CACHEES_MAX),
        metavar="N",
        help="cartes face cachée par bataille, de 0 à 5 (1 par défaut)",
    )
    groupe.add_argument(
        "--ramassage",
        choices=RAMASSAGES,
        metavar="ORDRE",
        help=f"ordre des cartes gagnées : {', '.join(RAMASSAGES)} (naturel par défaut)",
    )
    groupe.add_argument(
        "--penurie",
        choices=PENURIES,
        help="sort du joueur qui manque de cartes en pleine bataille (perd par défaut)",
    )
    groupe.add_argument(
        "--max-plis",
        type=entier(1, PLIS_MAX),
        metavar="N",
        help=f"arrêt de sécurité ({nombre(Regles.max_plis)} plis par défaut)",
    )


def ajouter_graine(analyseur: ArgumentParser) -> None:
    analyseur.add_argument(
        "--graine",
        type=entier(0, GRAINE_MAX),
        metavar="N",
        help="fixe le hasard : même graine, même résultat",
    )


def lire_regles(options: Namespace) -> Regles:
    choisies = {nom: getattr(options, nom) for nom in vars(Regles())}
    return Regles(**{nom: valeur for nom, valeur in choisies.items() if valeur is not None})


def lire_la_donne(texte: str, joueurs: int | None) -> Lecture:
    """Lit la donne, en signale les bizarreries et la confronte à --joueurs."""
    from ..notation.lecture import lire

    lecture = lire(texte)
    for avertissement in lecture.avertissements:
        signaler(f"Attention : {avertissement}")
    mains = len(lecture.donne.mains)
    if joueurs not in (None, mains):
        raise ErreurBataille(f"--joueurs {joueurs} contredit la donne, qui a {mains} mains")
    return lecture
