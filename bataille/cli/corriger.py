"""Vérifie tous les rendus d'une classe, puis écrit une feuille pour le tableur, une vue
d'ensemble et un retour par groupe. Aucune note n'est donnée.

Les programmes des élèves sont exécutés sur cet ordinateur, avec vos droits. Pour du code dont
vous n'êtes pas sûr, déposez plutôt le zip dans bataille.html (commande « page »).
"""

from __future__ import annotations

import argparse
import os
import shutil
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

from ..classe import libelles
from ..classe.archives import FEUILLE, TRAVAIL
from ..classe.correction import Correction, corriger
from ..classe.pages import ENSEMBLE, RETOURS, fichiers
from ..classe.rapports import sait_lire_les_pdf
from ..classe.rendus import distinguer
from ..coeur.erreurs import ErreurBataille
from ..outils.extras import installation
from ..outils.fichiers import ecrire_fichier, expliquer
from ..outils.francais import inoffensif
from .options import ajouter_format
from .sortie import ecrire_json, est_un_terminal, signaler

_AVERTISSEMENT = (
    "les programmes des élèves vont être exécutés sur cet ordinateur, avec vos droits.\n"
    "Pour du code dont vous n'êtes pas sûr, déposez plutôt le zip dans bataille.html."
)
_EN_PARALLELE_MAX = 8


def configurer(analyseur: argparse.ArgumentParser) -> None:
    analyseur.add_argument("rendus", metavar="RENDUS", help="un zip ou un dossier")
    analyseur.add_argument(
        "-o",
        "--sortie",
        metavar="DOSSIER",
        default="correction",
        help="où écrire (par défaut : correction)",
    )
    analyseur.add_argument(
        "--oui", action="store_true", help="exécuter les programmes sans demander d'abord"
    )
    ajouter_format(analyseur)


def executer(options: argparse.Namespace) -> int:
    source, sortie = Path(options.rendus), Path(options.sortie)
    if not options.rendus or not os.path.exists(source):
        raise ErreurBataille(f"« {options.rendus} » : ce fichier ou ce dossier n'existe pas")
    if sortie.resolve() == source.resolve():
        raise ErreurBataille(
            "la correction se mêlerait aux rendus : choisissez un autre dossier (-o)"
        )
    if not options.oui:
        _demander()
    try:
        correction = _corriger(source, sortie)
        _ecrire(fichiers(correction), sortie)
    except OSError as erreur:
        raise ErreurBataille(
            f"impossible d'écrire dans « {sortie} » : {expliquer(erreur)}"
        ) from None
    if not sait_lire_les_pdf():
        signaler(f"Les PDF ne sont pas lus sans l'extra « classe » : {installation('classe')}")
    if options.format == "json":
        ecrire_json(correction.en_json())
    else:
        _resumer(correction, sortie)
    return int("fautive" in map(libelles.verdict, correction.groupes))


def _demander() -> None:
    if not (est_un_terminal(sys.stdin) and est_un_terminal(sys.stderr)):
        raise ErreurBataille(f"{_AVERTISSEMENT}\nPour accepter, ajoutez --oui.")
    print(f"Attention : {_AVERTISSEMENT}\nContinuer ? [o/N] ", end="", file=sys.stderr, flush=True)
    if sys.stdin.readline().strip().lower() not in ("o", "oui"):
        raise ErreurBataille("sans votre accord, rien n'a été exécuté")


def _corriger(source: Path, sortie: Path) -> Correction:
    """Les rendus sont déballés dans le dossier de sortie, le temps de la correction."""
    nouveau = not sortie.exists()
    sortie.mkdir(parents=True, exist_ok=True)
    travail = Path(tempfile.mkdtemp(prefix=TRAVAIL, dir=sortie)).resolve()
    # Chaque fil attend le processus d'un élève.
    fils = ThreadPoolExecutor(min(os.cpu_count() or 1, _EN_PARALLELE_MAX))
    ailleurs, tempfile.tempdir = tempfile.tempdir, str(travail)  # les copies de `verifier` aussi
    try:
        with fils:
            return corriger(source, travail, _suivre, fils.map)
    finally:
        tempfile.tempdir = ailleurs
        shutil.rmtree(travail, ignore_errors=True)
        if nouveau:
            with suppress(OSError):
                sortie.rmdir()


def _suivre(faits: int, total: int) -> None:
    if est_un_terminal(sys.stderr):
        ligne = f"Rendus vérifiés : {faits} sur {total}"
        print(ligne if faits < total else " " * len(ligne), end="\r", file=sys.stderr, flush=True)


def _ecrire(contenus: dict[str, bytes], sortie: Path) -> None:
    (sortie / RETOURS).mkdir(parents=True, exist_ok=True)
    feuille = sortie / FEUILLE
    if (
        feuille.is_file() and feuille.read_bytes() != contenus[FEUILLE]
    ):  # elle porte peut-être des notes
        nom = distinguer(feuille.stem, {voisin.stem.lower() for voisin in sortie.iterdir()})
        ancienne = feuille.with_name(nom + feuille.suffix)
        feuille.rename(ancienne)
        signaler(f"La feuille précédente est gardée dans « {ancienne} ».")
    for chemin, contenu in contenus.items():
        ecrire_fichier(str(sortie / chemin), contenu, chemin.rpartition(".")[2])


def _resumer(correction: Correction, sortie: Path) -> None:
    lignes = []
    for groupe in correction.groupes:
        verdict = libelles.verdict(groupe)
        lignes.append(f"{groupe.nom} : {libelles.VERDICTS[verdict]}")
        if verdict != "correcte":
            lignes += [f"    {constat}" for constat in libelles.constats(groupe)]
        lignes += [f"    à comparer avec {proche}" for proche in libelles.proches(groupe)]
    lignes += [
        "",
        f"{libelles.bilan(correction)}.",
        f"La vue d'ensemble : {sortie / ENSEMBLE}",
        f"La feuille :        {sortie / FEUILLE}",
        f"Les retours :       {sortie / RETOURS}",
    ]
    print("\n".join(map(inoffensif, lignes)))
