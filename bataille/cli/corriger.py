"""Vérifie tous les rendus d'une classe, puis écrit une vue d'ensemble, un retour par élève et une
feuille pour le tableur. Tapez vos notes, ou les points de votre barème, dans la feuille, et
relancez la même commande, qui ne refait que ce qui a changé.

Chaque programme tourne dans un bac à sable, sans accès à vos fichiers ni au réseau.
"""

from __future__ import annotations

import argparse
import os
from contextlib import ExitStack
from pathlib import Path

from ..classe import archives, decisions, libelles
from ..classe.classe import Classe, Eleve
from ..classe.correction import Correction
from ..classe.dossier import Dossier
from ..classe.enregistrement import CLASSE, Enregistrement
from ..classe.pdf import sait_lire_les_pdf
from ..classe.preparation import Demande, preparer
from ..classe.questions import Question
from ..classe.reception import nom_de_la_classe
from ..classe.recherche import eleve_connu, trouver
from ..classe.sauvegarde import EXTENSION
from ..classe.verifications import Verifications
from ..coeur.erreurs import ErreurBataille
from ..outils.extras import installation
from ..outils.fichiers import expliquer
from ..outils.francais import accorder, inoffensif
from .correction import execution, textes
from .correction.demande import SORTIE, ajouter_les_options, lire_la_demande
from .sortie import ecrire_json, signaler


def configurer(analyseur: argparse.ArgumentParser) -> None:
    ajouter_les_options(analyseur)


def executer(options: argparse.Namespace) -> int:
    for nom in [*options.rendus, options.moodle, options.modele, options.eleves]:
        if nom is not None and not os.path.exists(nom):
            raise ErreurBataille(f"« {nom} » : ce fichier ou ce dossier n'existe pas")
    chemins = [Path(nom) for nom in options.rendus]
    fichier = _fichier_de_la_classe(chemins)
    sortie = Path(options.sortie) if options.sortie else _sortie_de(fichier)
    if any(sortie.resolve() == chemin.resolve() for chemin in chemins):
        raise ErreurBataille("la correction se mêlerait aux rendus : prenez un autre dossier (-o)")
    dits: dict[str, None] = {}  # sans répétition, et à la fin : on les lirait mal plus haut
    try:
        with ExitStack() as ouverts:
            demande = lire_la_demande(options, [c for c in chemins if c != fichier], ouverts)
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


def _fichier_de_la_classe(chemins: list[Path]) -> Path | None:
    classes = [chemin for chemin in chemins if chemin.suffix.lower() == EXTENSION]
    if len(classes) > 1:
        raise ErreurBataille("corrigez une seule classe à la fois")
    return classes[0] if classes else None


def _sortie_de(fichier: Path | None) -> Path:
    """Chaque fichier de classe a son dossier."""
    if fichier is None:
        return Path(SORTIE)
    if fichier.name == CLASSE and (fichier.parent / archives.MEMOIRE).is_dir():
        return fichier.parent
    return Path(f"{SORTIE}-{fichier.stem}")


def _corriger(options: argparse.Namespace, demande: Demande, enregistrement: Enregistrement) -> int:
    dossier = enregistrement.dossier
    classe = preparer(demande, enregistrement)
    _regler(classe, options, demande)
    acceptes = _eleves_acceptes(classe, options.accepter)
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
        _enregistrer(verifications, demande, enregistrement, acceptes=[])
        dossier.signaler("Ce qui est fait est gardé : relancez la commande pour finir.")
        raise
    correction, ecrits = _enregistrer(verifications, demande, enregistrement, acceptes)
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
    if not classe.nom and demande.sources and options.sortie:
        classe.nom = Path(options.sortie).resolve().name
    classe.nom = nom_de_la_classe(classe, demande.sources)
    if options.note_dans_les_retours:
        classe.note_dans_les_retours = options.note_dans_les_retours == "oui"
    if options.points_dans_les_retours:
        classe.points_dans_les_retours = options.points_dans_les_retours == "oui"


def _eleves_acceptes(classe: Classe, noms: list[str] | None) -> list[Eleve]:
    """Ceux que désigne --accepter."""
    if noms is None:
        return []
    if not any(critere.etapes for critere in classe.devoir.bareme):
        raise ErreurBataille(
            "il n'y a rien à accepter : aucun critère du barème n'est lié à des étapes (--devoir)"
        )
    return [eleve_connu(classe, nom) for nom in noms] or list(classe.eleves)


def _enregistrer(
    verifications: Verifications,
    demande: Demande,
    enregistrement: Enregistrement,
    acceptes: list[Eleve],
) -> tuple[Correction, dict[str, Path]]:
    # Le professeur a pu taper dans la feuille pendant la vérification.
    enregistrement.relire_les_feuilles(verifications.classe, demande.reponse_a_la_feuille)
    verifications.oublier_l_inutile()
    for ligne in Correction(verifications).lignes if acceptes else ():
        if ligne.eleve in acceptes:
            decisions.accepter(verifications.classe, ligne.eleve, ligne.points)
    correction = Correction(verifications)
    return correction, enregistrement.ecrire(correction)


def _signaler_ce_qui_reste(correction: Correction, dossier: Dossier) -> None:
    classe = correction.classe
    notee = any(ligne.note.texte or ligne.a_des_points for ligne in correction.lignes)
    for reserve in libelles.reserves(correction, avec_les_notes=notee or bool(classe.formulaire)):
        dossier.signaler(f"{reserve}.")
    if libelles.d_un_autre_devoir(correction):
        dossier.signaler("Pour changer le devoir de la classe, ajoutez --devoir FICHIER.")
    for conseil in textes.conseils_sur_les_points(correction):
        dossier.signaler(conseil)
    if correction.contradictions:
        dossier.signaler(f"{libelles.COMMENT_TRANCHER}, dans {archives.FEUILLE}.")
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
