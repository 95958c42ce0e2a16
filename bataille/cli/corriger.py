"""Vérifie tous les rendus d'une classe, puis écrit une vue d'ensemble, un retour par élève et une
feuille pour le tableur. Aucune note n'est donnée : tapez les vôtres dans la feuille, et relancez
la même commande, qui ne refait que ce qui a changé.

Chaque programme tourne dans un bac à sable, sans accès à vos fichiers ni au réseau.
"""

from __future__ import annotations

import argparse
import os
from contextlib import ExitStack
from pathlib import Path

from ..classe import archives, libelles
from ..classe.classe import Classe
from ..classe.correction import Correction
from ..classe.dossier import Dossier
from ..classe.enregistrement import CLASSE, Enregistrement
from ..classe.listes import lire_la_liste
from ..classe.moodle.formulaire import Formulaire, est_un_formulaire
from ..classe.notes import lire_le_maximum
from ..classe.pdf import sait_lire_les_pdf
from ..classe.preparation import Demande, preparer
from ..classe.questions import AJOUTER, GARDER, PRENDRE, REMPLACER, Question
from ..classe.recherche import trouver
from ..classe.sauvegarde import EXTENSION
from ..classe.tri import sources
from ..classe.verifications import Verifications
from ..coeur.erreurs import ErreurBataille
from ..outils.extras import installation
from ..outils.fichiers import expliquer
from ..outils.francais import accorder, inoffensif
from .correction import execution, textes
from .options import ajouter_format
from .sortie import ecrire_json, signaler

_SORTIE = "correction"


def configurer(analyseur: argparse.ArgumentParser) -> None:
    ajouter = analyseur.add_argument
    ajouter(
        "rendus",
        metavar="RENDUS",
        nargs="+",
        help=f"un zip, un dossier ou le fichier d'une classe ({EXTENSION}), puis les retards",
    )
    ajouter("-o", "--sortie", metavar="DOSSIER", help=f"où écrire (par défaut : {_SORTIE})")
    ajouter("--classe", metavar="NOM", help="le nom de la classe")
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
    ajouter("--sur", metavar="N", help="la note maximale (par défaut : 20, ou celle de Moodle)")
    ajouter("--note-dans-les-retours", choices=["oui", "non"], help="par défaut : non")
    ajouter(
        "--oui",
        action="store_true",
        help="sans l'extra « classe » : exécuter quand même les programmes, avec vos droits",
    )
    ajouter_format(analyseur)


def executer(options: argparse.Namespace) -> int:
    for nom in [*options.rendus, options.moodle, options.modele, options.eleves]:
        if nom is not None and not os.path.exists(nom):
            raise ErreurBataille(f"« {nom} » : ce fichier ou ce dossier n'existe pas")
    chemins = [Path(nom) for nom in options.rendus]
    classes = [chemin for chemin in chemins if chemin.suffix.lower() == EXTENSION]
    if len(classes) > 1:
        raise ErreurBataille("corrigez une seule classe à la fois")
    fichier = classes[0] if classes else None
    sortie = Path(options.sortie) if options.sortie else _sortie_de(fichier)
    if any(sortie.resolve() == chemin.resolve() for chemin in chemins):
        raise ErreurBataille("la correction se mêlerait aux rendus : prenez un autre dossier (-o)")
    dits: dict[str, None] = {}  # sans répétition, et à la fin : on les lirait mal plus haut
    try:
        with ExitStack() as ouverts:
            demande = _lire_la_demande(options, [c for c in chemins if c != fichier], ouverts)
            return _corriger(
                options, demande, Enregistrement(Dossier(sortie, dits.setdefault), fichier)
            )
    except Question as question:
        dits.clear()  # ils parlent de ce qui n'a pas été fait
        raise ErreurBataille(textes.poser(question)) from None
    except OSError as erreur:
        cause = expliquer(erreur)
        raise ErreurBataille(f"impossible d'écrire dans « {sortie} » : {cause}") from None
    finally:
        for message in dits:
            signaler(inoffensif(message))


def _sortie_de(fichier: Path | None) -> Path:
    """Chaque fichier de classe a son dossier."""
    if fichier is None:
        return Path(_SORTIE)
    if fichier.name == CLASSE and (fichier.parent / archives.MEMOIRE).is_dir():
        return fichier.parent
    return Path(f"{_SORTIE}-{fichier.stem}")


def _lire_la_demande(
    options: argparse.Namespace, chemins: list[Path], ouverts: ExitStack
) -> Demande:
    demande = Demande(
        sources.ouvrir(chemins, ouverts),
        reponse_a_la_feuille=options.reponse_a_la_feuille or "",
        attributions=options.attribuer or [],
        ecartes=options.ecarter or [],
    )
    if options.remplacer or options.ajouter:
        demande.reponse = REMPLACER if options.remplacer else AJOUTER
    if options.modele:
        demande.fournis = sources.ouvrir([Path(options.modele)], ouverts)[0].fichiers
    if options.moodle:
        demande.formulaire = Formulaire(archives.lire(Path(options.moodle)), options.moodle)
    if options.eleves:
        contenu = archives.lire(Path(options.eleves))
        if not options.moodle and est_un_formulaire(contenu, options.eleves):
            demande.formulaire = Formulaire(contenu, options.eleves)
        else:
            demande.liste = lire_la_liste(contenu, options.eleves)
    return demande


def _corriger(options: argparse.Namespace, demande: Demande, enregistrement: Enregistrement) -> int:
    dossier = enregistrement.dossier
    classe = preparer(demande, enregistrement)
    _regler(classe, options, demande)
    verifications = Verifications(classe)
    cles = verifications.cles()
    gardes = {cle: dossier.memoire[cle] for cle in cles if cle in dossier.memoire}
    classe.resultats.update(gardes)
    for nom in options.refaire or ():
        verifications.oublier(trouver(classe, nom)[0])
    if verifications.a_verifier():
        execution.exiger_le_bac_a_sable(options.oui)
        if options.format != "json":
            signaler("\n".join(map(inoffensif, textes.decrire_le_tri(Correction(verifications)))))
    try:
        execution.tout_verifier(verifications, dossier.memoire)
    except KeyboardInterrupt:
        _enregistrer(verifications, demande, enregistrement)
        dossier.signaler("Ce qui est fait est gardé : relancez la commande pour finir.")
        raise
    correction, ecrits = _enregistrer(verifications, demande, enregistrement)
    _signaler_ce_qui_reste(correction, dossier)
    if options.format == "json":
        ecrire_json(correction.en_json())
    else:
        lignes = [*textes.resumer(correction), *(f"{t} : {c}" for t, c in ecrits.items())]
        print("\n".join(map(inoffensif, lignes)))
    return int("fautive" in map(libelles.verdict, correction.examens.values()))


def _regler(classe: Classe, options: argparse.Namespace, demande: Demande) -> None:
    """Ces réglages restent dans la classe."""
    classe.nom = options.classe or classe.nom
    if not classe.nom and demande.sources:
        classe.nom = (
            Path(options.sortie).resolve().name if options.sortie else demande.sources[0].nom
        )
    if options.sur:
        classe.bareme.maximum = lire_le_maximum(options.sur)
    if options.note_dans_les_retours:
        classe.note_dans_les_retours = options.note_dans_les_retours == "oui"


def _enregistrer(
    verifications: Verifications, demande: Demande, enregistrement: Enregistrement
) -> tuple[Correction, dict[str, Path]]:
    # Le professeur a pu taper dans la feuille pendant la vérification.
    enregistrement.relire_les_feuilles(verifications.classe, demande.reponse_a_la_feuille)
    verifications.oublier_l_inutile()
    correction = Correction(verifications)
    return correction, enregistrement.ecrire(correction)


def _signaler_ce_qui_reste(correction: Correction, dossier: Dossier) -> None:
    classe = correction.classe
    commencee = bool(classe.formulaire) or any(ligne.note.texte for ligne in correction.lignes)
    for reserve in libelles.reserves(correction, avec_les_notes=commencee):
        dossier.signaler(f"{reserve}.")
    if correction.en_attente():
        dossier.signaler(textes.comment_attribuer(correction))
    if restent := len(correction.verifications.a_verifier()):
        dossier.signaler(
            f"Pour {accorder(restent, 'programme')}, le résultat peut tenir à cet ordinateur : "
            "relancez la commande pour réessayer."
        )
    if not sait_lire_les_pdf():
        dossier.signaler(
            f"Les PDF ne sont pas lus sans l'extra « classe » : {installation('classe')}"
        )
