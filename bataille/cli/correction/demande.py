"""Les options de `corriger`, et ce qu'elles demandent."""

from __future__ import annotations

import argparse
from contextlib import ExitStack
from pathlib import Path

from ...classe import archives
from ...classe.listes import lire_la_liste
from ...classe.moodle.formulaire import Formulaire, est_un_formulaire
from ...classe.notes import lire_le_maximum
from ...classe.preparation import Demande
from ...classe.questions import AJOUTER, GARDER, PRENDRE, REMPLACER
from ...classe.sauvegarde import EXTENSION
from ...classe.tri import sources
from ...devoir.fichier_ini import lire_le_fichier
from ..options import ajouter_devoir, ajouter_format

SORTIE = "correction"


def ajouter_les_options(analyseur: argparse.ArgumentParser) -> None:
    ajouter = analyseur.add_argument
    ajouter(
        "rendus",
        metavar="RENDUS",
        nargs="+",
        help=f"un zip, un dossier ou le fichier d'une classe ({EXTENSION}), puis les retards",
    )
    ajouter("-o", "--sortie", metavar="DOSSIER", help=f"où écrire (par défaut : {SORTIE})")
    ajouter("--classe", metavar="NOM", help="le nom de la classe")
    ajouter_devoir(analyseur, "ceux que la classe a déjà, sinon le devoir d'origine")
    ajouter("--eleves", metavar="LISTE", help="un texte à un nom par ligne, ou un tableau")
    ajouter(
        "--moodle",
        metavar="FEUILLE",
        help="le formulaire d'évaluation de Moodle : il donne la liste, et recevra vos notes",
    )
    ajouter(
        "--modele",
        metavar="DOSSIER",
        help="le code que vous avez donné : il complète les rendus, et ne les rapproche pas",
    )
    reponses = analyseur.add_mutually_exclusive_group()
    reponses.add_argument(
        "--remplacer", action="store_true", help="un rendu met à jour celui qui a le même nom"
    )
    reponses.add_argument(
        "--ajouter", action="store_true", help="les rendus donnés sont ceux d'autres élèves"
    )
    qui_a_raison = analyseur.add_mutually_exclusive_group()
    for reponse, aide in ((PRENDRE, "la feuille"), (GARDER, "la classe")):
        qui_a_raison.add_argument(
            f"--{reponse}",
            dest="reponse_a_la_feuille",
            action="store_const",
            const=reponse,
            help=f"si la feuille contredit la classe, {aide} a raison",
        )
    ajouter(
        "--attribuer",
        metavar=("RENDU", "ÉLÈVE"),
        nargs="+",
        action="append",
        help="donner un rendu ou un PDF à ces élèves ; sans élève, le détacher",
    )
    ajouter("--ecarter", metavar="RENDU", action="append", help="mettre de côté un rendu ou un PDF")
    ajouter("--refaire", metavar="NOM", action="append", help="vérifier de nouveau ce rendu")
    _ajouter_la_notation(analyseur)
    ajouter(
        "--oui",
        action="store_true",
        help="sans l'extra « classe » : exécuter quand même les programmes, avec vos droits",
    )
    ajouter_format(analyseur)


def _ajouter_la_notation(analyseur: argparse.ArgumentParser) -> None:
    ajouter = analyseur.add_argument
    ajouter(
        "--sur",
        metavar="N",
        help="la note maximale (par défaut : le total du barème, sinon celle de Moodle, sinon 20)",
    )
    ajouter(
        "--accepter",
        metavar="ÉLÈVE",
        nargs="*",
        action="extend",
        help="prendre les points proposés, là où rien n'est tapé ; sans nom, pour toute la classe",
    )
    ajouter(
        "--renommer-le-critere",
        metavar=("ANCIEN", "NOUVEAU"),
        nargs=2,
        action="append",
        help="donner à un critère du barème les points qu'il avait sous un autre nom",
    )
    ajouter("--note-dans-les-retours", choices=["oui", "non"], help="par défaut : non")
    ajouter("--points-dans-les-retours", choices=["oui", "non"], help="par défaut : non")


def lire_la_demande(
    options: argparse.Namespace, chemins: list[Path], ouverts: ExitStack
) -> Demande:
    demande = Demande(
        sources.ouvrir(chemins, ouverts),
        reponse_a_la_feuille=options.reponse_a_la_feuille or "",
        attributions=options.attribuer or [],
        ecartes=options.ecarter or [],
        devoir=None if options.devoir is None else lire_le_fichier(options.devoir),
        maximum=lire_le_maximum(options.sur) if options.sur else None,
        criteres_renommes=options.renommer_le_critere or [],
    )
    if options.remplacer or options.ajouter:
        demande.reponse = REMPLACER if options.remplacer else AJOUTER
    if options.modele:
        demande.fournis = sources.ouvrir([Path(options.modele)], ouverts)[0].fichiers
    _lire_les_eleves(options, demande)
    return demande


def _lire_les_eleves(options: argparse.Namespace, demande: Demande) -> None:
    """Donne à la demande la liste, le formulaire de Moodle, ou les deux."""
    if options.moodle:
        demande.formulaire = Formulaire(archives.lire(Path(options.moodle)), options.moodle)
    if options.eleves:
        contenu = archives.lire(Path(options.eleves))
        if not options.moodle and est_un_formulaire(contenu, options.eleves):
            demande.formulaire = Formulaire(contenu, options.eleves)
        else:
            demande.liste = lire_la_liste(contenu, options.eleves)
