"""Les options que plusieurs sous-commandes partagent."""

from __future__ import annotations

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from typing import TYPE_CHECKING, Callable

from ..cartes import JOUEURS_MAX
from ..donnes_fournies import EXEMPLES, lire_exemple
from ..erreurs import ErreurBataille, citer
from ..francais import lire_entier, nombre
from ..hasard import GRAINE_MAX
from ..regles import CACHEES_MAX, PENURIES, PLIS_MAX, RAMASSAGES, Regles
from ..textes import lire_texte
from .sortie import signaler

if TYPE_CHECKING:
    from ..notation.lecture import Lecture


def entier(mini: int, maxi: int) -> Callable[[str], int]:
    """Un type pour argparse."""

    def convertir(texte: str) -> int:
        valeur = lire_entier(texte)
        if valeur is not None and mini <= valeur <= maxi:
            return valeur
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


def ajouter_partie(analyseur: ArgumentParser) -> None:
    """Tout ce qui désigne une partie, au terminal comme dans le navigateur."""
    ajouter_graine(analyseur)
    source = analyseur.add_mutually_exclusive_group()
    source.add_argument(
        "--donne", metavar="TEXTE", help='les mains, carte du dessus d\'abord : "A 10 Q / 7 K 9"'
    )
    source.add_argument("--fichier", help="lit la donne dans un fichier (- : l'entrée standard)")
    source.add_argument("--exemple", choices=EXEMPLES, help="prend l'une des donnes fournies")
    analyseur.add_argument("--noms", nargs="+", metavar="NOM", help="un nom par joueur")
    ajouter_regles(analyseur)


def lire_regles(options: Namespace) -> Regles:
    choisies = {nom: getattr(options, nom) for nom in vars(Regles())}
    return Regles(**{nom: valeur for nom, valeur in choisies.items() if valeur is not None})


def lire_la_donne(options: Namespace) -> Lecture | None:
    """Lit la donne s'il y en a une, en signale les bizarreries et la confronte à --joueurs."""
    if getattr(options, "fichier", None) is not None:
        texte = lire_texte(options.fichier)
    elif getattr(options, "exemple", None):
        texte = lire_exemple(options.exemple)
    elif options.donne is not None:
        texte = options.donne
    else:
        return None
    from ..notation.lecture import lire  # une partie ordinaire démarre plus vite sans lui

    lecture = lire(texte)
    for avertissement in lecture.avertissements:
        signaler(f"Attention : {avertissement}")
    mains = len(lecture.donne.mains)
    if options.joueurs not in (None, mains):
        raise ErreurBataille(f"--joueurs {options.joueurs} contredit la donne, qui a {mains} mains")
    return lecture
