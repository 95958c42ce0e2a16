"""Les options que plusieurs sous-commandes partagent."""

from __future__ import annotations

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from typing import Any, Callable

from ..coeur.cartes import JOUEURS_MAX, cartes_du_jeu
from ..coeur.erreurs import citer
from ..coeur.hasard import GRAINE_MAX
from ..coeur.regles import CACHEES_MAX, PENURIES, PLIS_MAX, RAMASSAGES, Regles
from ..notation import ecrire_donne
from ..notation.demande import Demande, composer
from ..notation.exemples import EXEMPLES, lire_exemple
from ..outils.francais import accorder, lire_entier, nombre
from ..outils.lecteur import lire_texte
from .sortie import signaler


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


def ajouter_format(analyseur: ArgumentParser) -> None:
    choix = ("texte", "json")
    analyseur.add_argument("--format", choices=choix, default="texte", help="texte par défaut")


def ajouter_devoir(analyseur: ArgumentParser, defaut: str) -> None:
    aide = f"les réglages du professeur (par défaut : {defaut})"
    analyseur.add_argument("--devoir", metavar="FICHIER", help=aide)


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


def lire_regles(options: Namespace) -> dict[str, Any]:
    """Seulement celles qui sont demandées."""
    choisies = {nom: getattr(options, nom) for nom in vars(Regles())}
    return {nom: valeur for nom, valeur in choisies.items() if valeur is not None}


def lire_la_demande(options: Namespace) -> Demande:
    """La partie que désignent les options ; les bizarreries de sa donne sont signalées."""
    texte = options.donne
    if getattr(options, "fichier", None) is not None:
        texte = lire_texte(options.fichier)
    elif getattr(options, "exemple", None):
        texte = lire_exemple(options.exemple)
    noms = getattr(options, "noms", None) or ()
    demande = composer(lire_regles(options), options.graine, texte, noms)
    if demande.lue:
        signaler(f"Donne lue : {demande.lue}")
    for avertissement in demande.avertissements:
        signaler(f"Attention : {avertissement}")
    cartes = sum(map(len, demande.partie.donne.mains))
    if options.jeu is not None and cartes != len(cartes_du_jeu(demande.partie.regles.jeu)):
        signaler(f"Attention : --jeu ne change pas la donne, qui a {accorder(cartes, 'carte')}")
    return demande._replace(donne=demande.donne and ecrire_donne(demande.partie.donne))
