"""Met en page votre rapport : un texte en Markdown devient un PDF, de la longueur permise.

Commencez par --modele rapport.md, et répondez aux consignes dans un éditeur de texte.

  ## Titre                         une partie
  **gras**  *italique*  `code`     dans une phrase
  ![Légende](capture.png)          une image ; (capture.png "50 %") règle sa largeur
  ![Légende](jeu.py#File.defiler)  une fonction, une classe ou une méthode, lue dans son fichier
  ![Légende](jeu.py#L14-L24)       ces lignes ; un carnet (jeu.ipynb) s'insère de même
  $\\frac{3}{31}$                   une formule
"""

from __future__ import annotations

import os
from argparse import ArgumentParser, Namespace
from pathlib import Path

from ..coeur.erreurs import ErreurBataille
from ..devoir.devoir import Devoir
from ..devoir.fichier_ini import lire_le_fichier
from ..devoir.sujet import rapport_de_depart
from ..devoir.transport import devoir_de_l_eleve
from ..outils.extras import exiger
from ..outils.fichiers import ecrire_fichier, verifier_destination
from ..outils.francais import accorder, inoffensif
from ..outils.invocation import programme, proteger
from ..rapport.exigences import RapportDemande
from ..rapport.modele import ecrire_modele
from .options import ajouter_devoir
from .sortie import signaler


def configurer(analyseur: ArgumentParser) -> None:
    action = analyseur.add_mutually_exclusive_group()
    action.add_argument("source", nargs="?", metavar="FICHIER.md", help="le texte du rapport")
    action.add_argument(
        "--modele", metavar="FICHIER.md", help="écrit un modèle à compléter, sans rien écraser"
    )
    analyseur.add_argument(
        "-o", "--sortie", metavar="FICHIER.pdf", help="le PDF (par défaut, à côté du texte)"
    )
    analyseur.add_argument(
        "--racine",
        metavar="DOSSIER",
        help="permet d'insérer les fichiers de ce dossier, en plus de ceux du dossier du rapport",
    )
    ajouter_devoir(analyseur, "ceux du sujet qui est dans le même dossier")


def executer(options: Namespace) -> int:
    if options.modele is None and options.source is None:
        raise ErreurBataille("donnez le rapport (FICHIER.md), ou commencez par --modele FICHIER.md")
    devoir = _devoir(options)
    if options.modele is None:
        demande = devoir.rapport.a_composer()
        _mettre_en_page(options.source, _destination(options), options.racine, demande)
    elif options.sortie is not None or options.racine is not None:
        raise ErreurBataille("--modele s'emploie seul : -o et --racine servent à faire le PDF")
    else:
        ecrire_modele(options.modele, rapport_de_depart(devoir))
        print(inoffensif(f"Modèle écrit dans « {options.modele} ». Complétez-le, puis lancez :"))
        print(inoffensif(f"{programme()} rapport {proteger(options.modele)}"))
    return 0


def _devoir(options: Namespace) -> Devoir:
    if options.devoir:
        return lire_le_fichier(options.devoir)
    return devoir_de_l_eleve(Path(options.source or options.modele or "").parent)


def _destination(options: Namespace) -> str:
    """Un nom en .pdf, et pas celui de la source : une faute de frappe n'écrase aucun travail."""
    if options.source.lower().endswith(".pdf"):
        raise ErreurBataille(f"« {options.source} » est un PDF : donnez le texte du rapport (.md)")
    if options.sortie is None:
        if options.source == "-":
            raise ErreurBataille("un rapport lu sur l'entrée standard demande -o FICHIER.pdf")
        return f"{os.path.splitext(options.source)[0]}.pdf"
    if not options.sortie.lower().endswith(".pdf"):
        raise ErreurBataille(f"-o : le nom « {options.sortie} » doit finir par .pdf")
    return str(options.sortie)


def _mettre_en_page(
    source: str, destination: str, racine: str | None, demande: RapportDemande
) -> None:
    verifier_destination(destination)
    exiger(
        "rapport",
        "le rapport",
        "typst",
        "markdown_it",
        "mdit_py_plugins",
        "html5lib",
        "latex2mathml",
    )
    from ..rapport.fabrication import fabriquer

    rapport = fabriquer(source, racine, demande)
    for avertissement in rapport.avertissements:
        signaler(f"Attention : {avertissement}")
    ecrire_fichier(destination, rapport.pdf)
    print(inoffensif(f"Rapport écrit dans « {destination} » ({accorder(rapport.pages, 'page')})."))
