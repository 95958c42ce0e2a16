"""Écrit le dossier à distribuer aux élèves : l'énoncé, un squelette à compléter, de quoi le
vérifier depuis Thonny, la leçon et le modèle du rapport. Aucun fichier n'est remplacé.
"""

from __future__ import annotations

import argparse
import sys
from pathlib import Path

from ..classe.etapes import TITRES, prochain_obstacle
from ..classe.sujet import ROLES, ecrire_le_sujet
from ..coeur.erreurs import ErreurBataille
from ..outils.francais import inoffensif, lignes_inoffensives
from ..outils.invocation import noter_le_lancement
from . import main
from .sortie import preparer_les_sorties, signaler


def configurer(analyseur: argparse.ArgumentParser) -> None:
    analyseur.add_argument("dossier", metavar="DOSSIER", help="créé s'il n'existe pas")


def executer(options: argparse.Namespace) -> int:
    ecrire_le_sujet(Path(options.dossier))
    print(f"Le dossier « {inoffensif(options.dossier)} » est prêt à distribuer, en entier :")
    for nom, role in ROLES.items():
        print(f"  {nom:<14}{role}")
    return 0


def guider(dossier: Path) -> None:
    """Ce que fait le `verifier.py` du sujet."""
    if sys.argv[1:2] == ["verifier"]:  # l'élève recopie la commande qui rejoue une faute
        main()
        return
    preparer_les_sorties()
    try:
        obstacle = prochain_obstacle(dossier)
    except ErreurBataille as erreur:
        signaler(f"Erreur : {erreur}")
        return
    if obstacle is None:
        print("Votre programme joue maintenant des parties entières...\n", flush=True)
        noter_le_lancement(str(dossier / "verifier.py"))  # Thonny ne sait pas lancer un .pyz
        main(["verifier", str(dossier / "main.py")])
        return
    for rang, titre in enumerate(TITRES[: obstacle.etape], start=1):
        print(f"Étape {rang}, {titre} : c'est fait.")
    print(f"Prochaine étape ({obstacle.etape + 1} sur {len(TITRES)}) : {TITRES[obstacle.etape]}.\n")
    print(lignes_inoffensives(obstacle.explication))
    print("\nEnregistrez votre fichier, puis exécutez de nouveau verifier.py.")
