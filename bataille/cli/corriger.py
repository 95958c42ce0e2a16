"""Vérifie tous les rendus d'une classe, puis écrit une vue d'ensemble, un retour par rendu et une
feuille pour le tableur. Aucune note n'est donnée : tapez les vôtres dans la feuille, et relancez
la même commande, qui ne refait que ce qui a changé.

Chaque programme tourne dans un bac à sable, sans accès à vos fichiers ni au réseau.
"""

from __future__ import annotations

import argparse
import os
import platform
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path

from ..arbitre.execution.sous_processus import arreter_sur_signal
from ..arbitre.vue_html import en_un_mot
from ..bac_a_sable.rendu import examiner as examiner_sur_place
from ..classe import archives, libelles, rendus
from ..classe.correction import Correction, Groupe, par_equipe
from ..classe.dossier import Dossier
from ..classe.enregistrement import enregistrer, relire_la_feuille
from ..classe.moodle import FeuilleDeMoodle
from ..classe.pdf import sait_lire_les_pdf
from ..classe.travaux import Examiner, tout_examiner
from ..coeur.erreurs import ErreurBataille
from ..outils.extras import est_installe, installation
from ..outils.fichiers import expliquer
from ..outils.francais import accorder, inoffensif, lister
from ..outils.invocation import programme
from .options import ajouter_format
from .sortie import ecrire_json, est_un_terminal, signaler

_PYTHON_DE_DENO = (3, 10)  # pip ne l'installe pas sur un plus ancien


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
    ajouter(
        "--oui",
        action="store_true",
        help="sans l'extra « classe » : exécuter quand même les programmes, avec vos droits",
    )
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
        if not (options.oui or _a_le_bac_a_sable()):
            raise _sans_bac_a_sable()
        if options.format != "json":
            signaler("\n".join(map(inoffensif, _decrire_le_tri(correction))))
    relire_la_feuille(correction, dossier)  # si elle est illisible, mieux vaut le savoir d'abord
    examiner: Examiner = examiner_sur_place
    if correction.a_verifier() and _a_le_bac_a_sable():
        from ..bac_a_sable.lanceur import BacASable

        with arreter_sur_signal():
            examiner = BacASable(signaler).examiner
    try:
        tout_examiner(correction, examiner, _montrer_l_avancement)
    except KeyboardInterrupt:
        enregistrer(correction, dossier, None)
        dossier.signaler("Ce qui est fait est gardé : relancez la commande pour finir.")
        raise
    groupes, ecrits = enregistrer(correction, dossier, moodle)
    if restent := len(correction.a_verifier()):
        dossier.signaler(
            f"Pour {accorder(restent, 'programme')}, le résultat peut tenir à cet ordinateur : "
            "relancez la commande pour réessayer."
        )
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


def _a_le_bac_a_sable() -> bool:
    return est_installe("deno", "psutil")


def _sans_bac_a_sable() -> ErreurBataille:
    if sys.version_info >= _PYTHON_DE_DENO:
        installer = f"installez l'extra « classe » :\n    {installation('classe')}"
    else:
        installer = (
            f"il faut Python 3.10 au moins, et celui-ci est le {platform.python_version()} : "
            "installez l'extra « classe » dans un nouvel environnement, créé par un plus récent."
        )
    return ErreurBataille(
        "il manque le bac à sable, qui tient les programmes à l'écart de vos fichiers.\n"
        f"Pour l'avoir, {installer}\n"
        "Ou bien corrigez dans le navigateur, avec la page bataille.html qu'écrit :\n"
        f"    {programme()} page\n"
        "À défaut, --oui exécute les programmes sur cet ordinateur, avec vos droits."
    )


def _montrer_l_avancement(faits: int, total: int) -> None:
    if est_un_terminal(sys.stderr):
        ligne = f"Programmes et rapports vérifiés : {faits} sur {total}"
        ligne = ligne if faits < total else " " * len(ligne)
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
