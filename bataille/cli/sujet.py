"""Écrit le dossier à distribuer aux élèves : l'énoncé, un squelette à compléter, de quoi le
vérifier et le partager depuis Thonny, la leçon et le modèle du rapport. Aucun fichier n'est
remplacé.
"""

from __future__ import annotations

import argparse
from dataclasses import replace
from pathlib import Path

from ..coeur.cartes import VALEURS
from ..coeur.erreurs import ErreurBataille
from ..devoir.bareme import avertir
from ..devoir.devoir import Devoir
from ..devoir.fichier_ini import lire_le_fichier
from ..devoir.sujet import ecrire_le_dossier, fichiers_du_sujet, role_de
from ..devoir.transport import devoir_de_l_eleve
from ..outils.francais import inoffensif
from ..outils.pyz import ARCHIVE, archive_en_cours
from ..verification.execution.sous_processus import arreter_sur_signal
from ..verification.lancement import conduire
from ..verification.modules_du_professeur import essayer_les_modules
from ..verification.options import Options
from . import code_de_sortie
from .options import ajouter_devoir
from .sortie import ecrire_le_texte, signaler


def configurer(analyseur: argparse.ArgumentParser) -> None:
    analyseur.add_argument("dossier", metavar="DOSSIER", help="créé s'il n'existe pas")
    analyseur.add_argument(
        "--jeu", choices=list(VALEURS), help="le nombre de cartes (32, ou celui du devoir)"
    )
    ajouter_devoir(analyseur, "le devoir d'origine")
    analyseur.add_argument(
        "--corrige", action="store_true", help="pour vous seul : le squelette est complété"
    )


def executer(options: argparse.Namespace) -> int:
    devoir = lire_le_fichier(options.devoir) if options.devoir else Devoir()
    devoir = replace(devoir, jeu_impose=options.jeu or devoir.jeu_impose)
    controler_le_devoir(devoir)
    contenus, dossier = fichiers_du_sujet(devoir), inoffensif(options.dossier)
    if options.corrige:
        ecrire_le_dossier(Path(options.dossier), {**contenus, **_corrige(devoir)})
        print(f"Le dossier « {dossier} » contient le corrigé : ne le distribuez pas.")
        return 0
    ecrire_le_dossier(Path(options.dossier), contenus)
    print(f"Le dossier « {dossier} » est prêt à distribuer, en entier :")
    for nom in contenus:
        print(f"  {nom:<13} {role_de(nom)}")
    return 0


def controler_le_devoir(devoir: Devoir) -> None:
    """Avant de le distribuer : refuse un module faux, et signale un barème douteux."""
    with arreter_sur_signal():
        essayer_les_modules(devoir)
    if avis := avertir(devoir):
        signaler(inoffensif(avis))


def _corrige(devoir: Devoir) -> dict[str, bytes]:
    if archive_en_cours():
        raise ErreurBataille(f"le corrigé n'est pas dans {ARCHIVE} : il faut le dossier du projet")
    from ..devoir.corrige import corrige

    return {nom: texte.encode() for nom, texte in corrige(devoir).items()}


def guider(dossier: Path) -> None:
    """Ce que fait le `verifier.py` du sujet."""
    code_de_sortie(lambda: _dire_l_etape(dossier))


def _dire_l_etape(dossier: Path) -> int:
    print("Vérification de vos fichiers, tels qu'ils sont enregistrés...\n", flush=True)
    try:
        with arreter_sur_signal():
            verification = conduire(dossier, Options(devoir=devoir_de_l_eleve(dossier)))
    except ErreurBataille as erreur:
        raise ErreurBataille(str(erreur).replace(str(dossier), dossier.name)) from None
    ecrire_le_texte(str(verification))
    return 0
