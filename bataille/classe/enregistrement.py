"""Écrire une correction dans son dossier, après y avoir relu ce que le professeur a tapé."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from ..coeur.erreurs import ErreurBataille
from ..outils.francais import accorder, lister
from . import feuille, moodle, tableur
from .archives import FEUILLE, lire
from .attribution import Rendu
from .correction import Correction, Groupe
from .dossier import Dossier
from .equipes import Saisie
from .feuille import Relecture
from .fichiers import ENSEMBLE, fichiers
from .pages import RETOURS, Documents


def relire_la_feuille(correction: Correction, dossier: Dossier) -> Relecture:
    """Les saisies de la feuille, et celles qu'on garde pour les rendus qui n'y sont plus."""
    gardees = {cle: Saisie(*champs) for cle, champs in dossier.memoire.get("saisies", {}).items()}
    # La feuille nomme les rendus comme quand elle a été écrite.
    nommes = [Rendu(n, [], identifiant=i, cle=c) for n, i, c in dossier.memoire.get("rendus", [])]
    presents, noms = {r.cle for r in correction.rendus}, {(r.nom, r.identifiant) for r in nommes}
    absents = [rendu for rendu in nommes if rendu.cle not in presents]
    nommes += [rendu for rendu in correction.rendus if (rendu.nom, rendu.identifiant) not in noms]
    _signaler_les_changements(correction, dossier, absents)
    chemin = dossier.racine / FEUILLE
    for classeur in filter(Path.exists, map(chemin.with_suffix, (".xlsx", ".xls", ".ods"))):
        dossier.signaler(f"« {classeur} » n'est pas lu : enregistrez-le aussi sous {FEUILLE}.")
    if not chemin.exists():
        return Relecture(gardees)
    contenu = lire(chemin)
    ecrite = dossier.memoire.get("feuille", "").encode() or feuille.ecrire(correction.groupes({}))
    try:
        relue = feuille.relire(contenu, nommes, gardees, ecrite)
    except ErreurBataille:
        if FEUILLE not in dossier.anciens and not _a_nos_colonnes(contenu):
            return Relecture(gardees)  # elle n'est pas de nous, et sera mise de côté
        if feuille.a_des_saisies(contenu):
            raise
        return Relecture(gardees, retouchee=True)
    etendues, a_part = feuille.etendre(correction.groupes(relue.saisies), gardees)
    if a_part:
        dossier.signaler(f"La note d'équipe ne remplace pas celle de {lister(a_part)}.")
    saisies = {**relue.saisies, **etendues}
    partis = [rendu.nom for rendu in absents if any(saisies.get(rendu.cle, ()))]
    return Relecture(saisies, [*relue.inconnus, *partis], relue.retouchee)


def enregistrer(
    correction: Correction, dossier: Dossier, de_moodle: moodle.FeuilleDeMoodle | None
) -> tuple[list[Groupe], dict[str, Path]]:
    """Rend les groupes, et les principaux fichiers écrits, chacun après son titre."""
    saisies, inconnus, retouchee = relire_la_feuille(correction, dossier)
    if inconnus:
        dossier.garder_la_feuille(f"aucun rendu ne correspond à {lister(inconnus)}")
    elif retouchee:
        dossier.garder_la_feuille("seules ses colonnes Équipe, Note et Commentaire sont reprises")
    groupes = correction.groupes(saisies)
    documents = Documents(correction, groupes)
    dossier.memoire["saisies"] = saisies
    complet = False
    try:
        for chemin, contenu in fichiers(documents):
            dossier.ecrire(chemin, contenu)
            if chemin == FEUILLE:
                dossier.memoire["feuille"] = contenu.decode()
                dossier.memoire["rendus"] = [
                    (r.nom, r.identifiant, r.cle) for r in correction.rendus
                ]
        titres = {
            "La vue d'ensemble": dossier.racine / ENSEMBLE,
            "La feuille, où taper notes et commentaires": dossier.racine / FEUILLE,
            "Les retours": dossier.racine / RETOURS,
        }
        if de_moodle:
            # Un retour que le professeur a retouché part avec ses retouches.
            retours = {
                g.rendu.cle: lire(dossier.racine / documents.liens[g.nom].retour) for g in groupes
            }
            pour_moodle, avertissements = de_moodle.remplir(groupes, retours)
            for titre, nom in (("Les notes", moodle.NOTES), ("Le zip des retours", moodle.RETOURS)):
                dossier.ecrire(nom, pour_moodle[nom])
                titres[f"{titre}, pour Moodle"] = dossier.racine / nom
            for avertissement in avertissements:
                dossier.signaler(f"Moodle. {avertissement}.")
        elif dossier.conserver(moodle.NOTES, moodle.RETOURS):
            dossier.signaler("Les fichiers pour Moodle ne sont refaits qu'avec --moodle.")
        complet = True
    finally:
        dossier.ranger(complet)
    return groupes, titres


def _a_nos_colonnes(contenu: bytes) -> bool:
    """Vrai pour une feuille venue de la page ou d'un autre dossier, même si on ne peut la lire."""
    try:
        lignes = tableur.lire(contenu, FEUILLE)
    except ErreurBataille:
        return False
    return any(map(feuille.est_la_feuille, lignes))


def _signaler_les_changements(
    correction: Correction, dossier: Dossier, absents: Sequence[Rendu]
) -> None:
    if correction.reconnus_au_nom:
        dossier.signaler(
            "Des rendus ont changé de place, et leurs notes les suivent d'après leur nom. Si c'est "
            "une autre classe, donnez-lui son propre dossier (-o)."
        )
    if absents:
        dossier.signaler(
            f"Par rapport à la dernière fois, il manque {accorder(len(absents), 'rendu')}, dont "
            f"{absents[0].nom}. Pour ajouter un retard, donnez-le après les autres rendus : les "
            "notes reviendront."
        )
