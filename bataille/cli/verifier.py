"""Exécute un programme de bataille, le fait jouer une trentaine de parties, et dit quoi corriger.

Le verdict est « correcte », « infinie », « incomplete » ou « fautive » (code de sortie 1).
Le programme tourne sur une copie, sans réseau : cela protège d'un accident, pas d'un code hostile.
"""

from __future__ import annotations

import atexit
import gc
from argparse import ArgumentParser, Namespace
from pathlib import Path

from ..coeur.hasard import GRAINE_MAX
from ..coeur.regles import CACHEES_MAX
from ..outils.fichiers import declarer_entree, ecrire_fichier, verifier_destination
from ..verification.execution.sous_processus import arreter_sur_signal
from ..verification.lancement import conduire
from ..verification.options import PARTIES_MAX, PARTIES_PAR_DEFAUT, Saisie, lire_les_options
from .options import ajouter_devoir, ajouter_format, entier
from .sortie import ecrire_json, ecrire_le_texte, signaler

_REGLAGES = ("parties", "graine", "cachees", "reponses", "tas", "devoir")


def configurer(analyseur: ArgumentParser) -> None:
    ajouter = analyseur.add_argument
    ajouter("programme", metavar="PROGRAMME", help="un fichier .py, un carnet .ipynb ou un dossier")
    ajouter_devoir(analyseur, "ceux du bataille.pyz voisin")
    ajouter(
        "--parties",
        type=entier(1, PARTIES_MAX),
        default=PARTIES_PAR_DEFAUT,
        metavar="N",
        help=f"parties au hasard, en plus des donnes choisies ({PARTIES_PAR_DEFAUT} par défaut)",
    )
    ajouter(
        "--graine",
        type=entier(0, GRAINE_MAX),
        default=0,
        metavar="N",
        help="celle de la première partie (0 par défaut)",
    )
    ajouter(
        "--cachees",
        type=entier(0, CACHEES_MAX),
        metavar="N",
        help="exige ce nombre de cartes face cachée par bataille",
    )
    ajouter(
        "--reponses",
        nargs="+",
        default=[],
        metavar="TEXTE",
        help="les réponses aux premières questions du programme",
    )
    ajouter("--tas", nargs=2, metavar="EXPR", help="nomme les deux tas : --tas j1.main j2.main")
    ajouter("--html", metavar="FICHIER", help="écrit la table, avec votre partie jusqu'à la faute")
    ajouter_format(analyseur)


def executer(options: Namespace) -> int:
    atexit.register(gc.freeze)  # sinon, Python parcourt tous ses objets avant de quitter
    if options.html is not None:
        for entree in filter(None, [options.programme, options.devoir]):
            declarer_entree(entree)
        verifier_destination(options.html)
    reglages = {nom: getattr(options, nom) for nom in _REGLAGES}
    demandees = lire_les_options(Saisie.COMMANDE, options.programme, **reglages)
    with arreter_sur_signal():
        verification = conduire(Path(options.programme), demandees)
    if options.format == "json":
        ecrire_json(verification.en_json())
    else:
        ecrire_le_texte(str(verification))
    if options.html is not None and verification.releve:
        from ..web.page import page_du_releve

        ecrire_fichier(options.html, page_du_releve(verification.releve).encode())
        signaler(f"Partie écrite dans « {options.html} », à ouvrir dans un navigateur.")
    elif options.html is not None:
        signaler(f"« {options.html} » n'est pas écrit : aucune partie n'a pu être suivie.")
    return int(verification.verdict == "fautive")
