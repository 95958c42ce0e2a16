"""Vérifie tous les rendus d'une classe, puis écrit une vue d'ensemble, un retour par rendu et une
feuille pour le tableur. Aucune note n'est donnée : tapez les vôtres dans la feuille, et relancez
la même commande, qui ne refait que ce qui a changé.

Les programmes des élèves sont exécutés sur cet ordinateur, avec vos droits. Pour du code dont
vous n'êtes pas sûr, déposez plutôt le zip dans bataille.html (commande « page »).
"""

from __future__ import annotations

import argparse
import os
import sys
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, as_completed
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from ..arbitre.execution.sous_processus import arreter_sur_signal
from ..arbitre.vue_html import en_un_mot
from ..classe import archives, libelles, rendus
from ..classe.correction import Correction, Groupe, par_equipe
from ..classe.dossier import Dossier
from ..classe.enregistrement import enregistrer, relire_la_feuille
from ..classe.moodle import FeuilleDeMoodle
from ..classe.pdf import lire_le_pdf, sait_lire_les_pdf
from ..classe.programmes import verifier_le_programme
from ..coeur.erreurs import ErreurBataille
from ..outils.extras import installation
from ..outils.fichiers import expliquer
from ..outils.francais import accorder, inoffensif, lister
from .options import ajouter_format
from .sortie import ecrire_json, est_un_terminal, signaler

_AVERTISSEMENT = (
    "les programmes des élèves vont être exécutés sur cet ordinateur, avec vos droits.\n"
    "Pour du code dont vous n'êtes pas sûr, déposez plutôt le zip dans bataille.html."
)
_EN_PARALLELE_MAX = 8


def configurer(analyseur: argparse.ArgumentParser) -> None:
    ajouter = analyseur.add_argument
    ajouter("rendus", metavar="RENDUS", nargs="+", help="un zip ou un dossier, puis les retards")
    ajouter(
        "-o",
        "--sortie",
        metavar="DOSSIER",
        default="correction",
        help="où écrire (par défaut : correction)",
    )
    ajouter(
        "--moodle",
        metavar="FEUILLE",
        help="la feuille d'évaluation exportée de Moodle, à remplir avec vos notes",
    )
    ajouter(
        "--modele",
        metavar="DOSSIER",
        help="le code que vous avez donné : il ne compte pas dans les ressemblances",
    )
    ajouter(
        "--remplacer", action="store_true", help="un retard met à jour le rendu qui a le même nom"
    )
    ajouter("--refaire", metavar="NOM", action="append", help="vérifier de nouveau ce rendu")
    ajouter("--oui", action="store_true", help="exécuter les programmes sans demander d'abord")
    ajouter_format(analyseur)


def executer(options: argparse.Namespace) -> int:
    for nom in [*options.rendus, options.moodle, options.modele]:
        if nom is not None and not os.path.exists(nom):
            raise ErreurBataille(f"« {nom} » : ce fichier ou ce dossier n'existe pas")
    sortie = Path(options.sortie)
    if any(sortie.resolve() == Path(nom).resolve() for nom in options.rendus):
        raise ErreurBataille("la correction se mêlerait aux rendus : prenez un autre dossier (-o)")
    dits: dict[str, None] = {}  # sans répétition, et à la fin : on les lirait mal plus haut
    try:
        with ExitStack() as ouverts:
            return _corriger(options, Dossier(sortie, dits.setdefault), ouverts)
    except OSError as erreur:
        cause = expliquer(erreur)
        raise ErreurBataille(f"impossible d'écrire dans « {sortie} » : {cause}") from None
    finally:
        for message in dits:
            signaler(inoffensif(message))


def _corriger(options: argparse.Namespace, dossier: Dossier, ouverts: ExitStack) -> int:
    moodle = None
    if options.moodle:
        moodle = FeuilleDeMoodle(archives.lire(Path(options.moodle)), options.moodle)
    modele = rendus.ouvrir([Path(options.modele)], ouverts)[0].fichiers if options.modele else []
    sources = rendus.ouvrir([Path(nom) for nom in options.rendus], ouverts)
    sources = [source._replace(remplace=options.remplacer) for source in sources]
    correction = Correction(sources, dossier.memoire, modele)
    if homonymes := correction.homonymes:
        dossier.signaler(
            f"Plusieurs rendus s'appellent {lister(homonymes)}. Si le dernier donné doit mettre "
            "l'autre à jour, ajoutez --remplacer."
        )
    deja_vue = "fichiers" in dossier.memoire
    for nom in options.refaire or ():
        correction.oublier(nom)
    if correction.a_verifier() or not deja_vue:
        if not (options.oui and options.format == "json"):
            signaler("\n".join(map(inoffensif, _decrire_le_tri(correction))))
        if not options.oui:
            _demander()
    relire_la_feuille(correction, dossier)  # si elle est illisible, mieux vaut le savoir d'abord
    try:
        _examiner(correction)
    except KeyboardInterrupt:
        enregistrer(correction, dossier, None)
        dossier.signaler("Ce qui est fait est gardé : relancez la commande pour finir.")
        raise
    groupes, ecrits = enregistrer(correction, dossier, moodle)
    if not sait_lire_les_pdf():
        dossier.signaler(
            f"Les PDF ne sont pas lus sans l'extra « classe » : {installation('classe')}"
        )
    if options.format == "json":
        ecartes = [ecarte._asdict() for ecarte in correction.ecartes]
        ecrire_json({"groupes": [groupe.en_json() for groupe in groupes], "ecartes": ecartes})
    else:
        lignes = [*_resumer(groupes), *_decrire_les_ecartes(correction)]
        lignes += ["", f"{libelles.bilan(groupes)}.", *(f"{t} : {c}" for t, c in ecrits.items())]
        print("\n".join(map(inoffensif, lignes)))
    return int("fautive" in map(libelles.verdict, groupes))


def _decrire_le_tri(correction: Correction) -> Iterator[str]:
    yield f"{accorder(len(correction.rendus), 'rendu')} :"
    for rendu in correction.rendus:
        yield f"  {rendu.nom} : {libelles.fichiers(rendu)}"
        if rendu.erreur:
            yield f"    ne sera pas vérifié : {rendu.erreur}"
    yield from _decrire_les_ecartes(correction)
    yield ""


def _decrire_les_ecartes(correction: Correction) -> list[str]:
    lignes = [f"  {fichier} : {raison}" for fichier, raison in correction.ecartes]
    return ["Mis de côté :", *lignes] if lignes else []


def _demander() -> None:
    if not (est_un_terminal(sys.stdin) and est_un_terminal(sys.stderr)):
        raise ErreurBataille(f"{_AVERTISSEMENT}\nPour accepter, ajoutez --oui.")
    print(f"Attention : {_AVERTISSEMENT}\nContinuer ? [o/N] ", end="", file=sys.stderr, flush=True)
    if sys.stdin.readline().strip().lower() not in ("o", "oui"):
        raise ErreurBataille("sans votre accord, rien n'a été exécuté")


def _examiner(correction: Correction) -> None:
    """Range chaque résultat dans la mémoire dès qu'il arrive."""
    # Chaque fil attend le processus d'un élève ; pendant ce temps, un seul suffit aux PDF.
    lecteur = ThreadPoolExecutor(1)
    fils = ThreadPoolExecutor(min(os.cpu_count() or 1, _EN_PARALLELE_MAX))
    with arreter_sur_signal(), fils, lecteur, ExitStack() as annuler:
        a_verifier, a_lire = correction.a_verifier(), correction.a_lire()
        travaux: dict[Future[Any], str] = {
            **{fils.submit(verifier_le_programme, code): cle for cle, code in a_verifier.items()},
            **{
                lecteur.submit(lambda f: lire_le_pdf(f.lire()), f): cle for cle, f in a_lire.items()
            },
        }
        for travail in travaux:
            annuler.callback(travail.cancel)
        for faits, travail in enumerate(as_completed(travaux), start=1):
            correction.memoire[travaux[travail]] = travail.result()
            if est_un_terminal(sys.stderr):
                ligne = f"Programmes et rapports vérifiés : {faits} sur {len(travaux)}"
                ligne = ligne if faits < len(travaux) else " " * len(ligne)
                print(ligne, end="\r", file=sys.stderr, flush=True)


def _resumer(groupes: Sequence[Groupe]) -> Iterator[str]:
    for numero, membres in par_equipe(groupes).items():
        yield " : ".join(filter(None, [f"Équipe {numero}", membres[0].doute]))
        details: dict[str, None] = {}
        for groupe in membres:
            yield f"  {groupe.nom} : {en_un_mot(groupe.programme)}"
            correct = libelles.verdict(groupe) == "correcte"
            lignes = libelles.constats(groupe)[correct:]
            lignes += [f"à comparer avec {libelles.proche(proche)}" for proche in groupe.proches]
            for rapport in groupe.rapports:
                if rapport.modele or rapport.copies:
                    lignes.append(f"{groupe.nom}, {rapport.nom} : {rapport.remarque}")
            details.update(dict.fromkeys(lignes))
        yield from (f"    {ligne}" for ligne in details)
