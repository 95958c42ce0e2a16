"""Écrit le dossier à distribuer aux élèves : l'énoncé, un squelette à compléter, de quoi le
vérifier depuis Thonny, la leçon et le modèle du rapport. Aucun fichier n'est remplacé.
"""

from __future__ import annotations

import argparse
from pathlib import Path

from ..coeur.cartes import VALEURS
from ..coeur.erreurs import ErreurBataille
from ..devoir.sujet import ROLES, ecrire_le_sujet
from ..outils.francais import inoffensif
from ..verification.execution.sous_processus import arreter_sur_signal
from ..verification.lancement import conduire
from ..verification.options import Options
from . import code_de_sortie
from .sortie import ecrire_le_texte


def configurer(analyseur: argparse.ArgumentParser) -> None:
    analyseur.add_argument("dossier", metavar="DOSSIER", help="créé s'il n'existe pas")
    analyseur.add_argument(
        "--jeu", choices=list(VALEURS), default="32", help="le nombre de cartes (32 par défaut)"
    )


def executer(options: argparse.Namespace) -> int:
    ecrire_le_sujet(Path(options.dossier), options.jeu)
    print(f"Le dossier « {inoffensif(options.dossier)} » est prêt à distribuer, en entier :")
    for nom, role in ROLES.items():
        print(f"  {nom:<14}{role}")
    return 0


def guider(dossier: Path) -> None:
    """Ce que fait le `verifier.py` du sujet."""
    code_de_sortie(lambda: _dire_l_etape(dossier))


def _dire_l_etape(dossier: Path) -> int:
    print("Vérification de vos fichiers, tels qu'ils sont enregistrés...\n", flush=True)
    try:
        with arreter_sur_signal():
            verification = conduire(dossier, Options())
    except ErreurBataille as erreur:
        raise ErreurBataille(str(erreur).replace(str(dossier), dossier.name)) from None
    ecrire_le_texte(str(verification))
    return 0
