"""Essaie des parties au hasard, et donne les premières qui répondent à tous les critères."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace

from ..coeur.regles import Regles
from ..labo.criteres import BORNES, ISSUES, Criteres
from ..labo.experience import PARTIES_MAX
from ..labo.recherche import (
    COMBIEN_MAX,
    ESSAIS_A_DEUX,
    ESSAIS_DU_COEUR,
    ESSAIS_RAPIDES,
    Recherche,
    conclure,
    recherche,
)
from ..labo.reprise import choisir_la_graine
from ..outils.francais import nombre
from .labo import ajouter_calcul, derouler, interrompre, preparer
from .options import ajouter_format, ajouter_graine, ajouter_regles, entier, lire_regles
from .sortie import ecrire_json

_AIDES = {
    "gagnant": "ce joueur gagne",
    "plis_min": "la partie dure au moins N plis",
    "plis_max": "elle dure au plus N plis",
    "batailles_de_suite": "un pli compte au moins N batailles",
}


def configurer(analyseur: ArgumentParser) -> None:
    analyseur.add_argument(
        "-n",
        type=entier(1, PARTIES_MAX),
        help=f"parties à essayer au plus ({nombre(ESSAIS_RAPIDES)} par défaut ; sans le moteur "
        f"rapide, {nombre(ESSAIS_A_DEUX)} ou {nombre(ESSAIS_DU_COEUR)} selon les règles)",
    )
    analyseur.add_argument(
        "--combien",
        type=entier(1, COMBIEN_MAX),
        default=1,
        metavar="K",
        help="parties à trouver (1 par défaut)",
    )
    ajouter_graine(analyseur)
    criteres = analyseur.add_argument_group("critères")
    criteres.add_argument("--issue", choices=ISSUES, help="la façon dont la partie se termine")
    for nom, aide in _AIDES.items():
        option = "--" + nom.replace("_", "-")
        criteres.add_argument(option, type=entier(*BORNES[nom]), metavar="N", help=aide)
    ajouter_regles(analyseur)
    ajouter_calcul(analyseur)
    ajouter_format(analyseur)


def executer(options: Namespace) -> int:
    bornes = {nom: getattr(options, nom) for nom in BORNES}
    criteres = Criteres(options.combien, options.issue, **bornes)
    regles = Regles(**lire_regles(options))
    graine = choisir_la_graine(options.graine, options.reprise)
    calcul = preparer([recherche(options.n, regles, graine, criteres, options.moteur)], options)
    try:
        derouler(calcul)
    except KeyboardInterrupt:
        _afficher(conclure(calcul), options)
        return interrompre(options)
    resultat = conclure(calcul)
    _afficher(resultat, options)
    return 0 if resultat.trouvees else 1


def _afficher(resultat: Recherche, options: Namespace) -> None:
    if options.format == "json":
        ecrire_json(resultat.en_json())
    else:
        print(resultat)
