"""Ce que fait la commande avant de vérifier : ouvrir la classe d'un dossier, et y faire entrer ce
qu'on lui donne. Rien n'est écrit ici : après une erreur ou une question, tout est comme avant."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field

from ..coeur.erreurs import ErreurBataille
from ..devoir.devoir import Devoir
from . import criteres, decisions, migration
from .archives import Fichier, sans_zip
from .attribution import destinataires
from .classe import Classe, Rendu
from .enregistrement import Enregistrement
from .listes import donner_la_liste, donner_le_formulaire
from .moodle.formulaire import Formulaire
from .notes import maximum_de
from .questions import AJOUTER, Question
from .reception import Reception, fournir
from .recherche import trouver, trouver_l_eleve
from .tri.sources import Source


@dataclass
class Demande:
    sources: Sequence[Source]
    fournis: Sequence[Fichier] = ()
    liste: Sequence[str] = ()
    formulaire: Formulaire | None = None
    reponse: str = ""  # aux questions que l'on poserait
    reponse_a_la_feuille: str = ""
    attributions: list[list[str]] = field(default_factory=list)  # un rendu, puis ses élèves
    ecartes: Sequence[str] = ()
    devoir: Devoir | None = None  # sinon, la classe garde le sien
    maximum: float | None = None  # celui des notes
    criteres_renommes: Sequence[Sequence[str]] = ()  # l'ancien nom, puis le nouveau


def preparer(demande: Demande, enregistrement: Enregistrement) -> Classe:
    """La classe du dossier, à jour ; ou une autre, si le professeur n'y avait rien décidé."""
    if classe := enregistrement.ouvrir():
        classe, avis = _continuer(classe, demande, enregistrement)
    elif anciens := enregistrement.anciens_rendus():
        classe = _nouvelle_classe(demande.devoir)
        fournir(classe, demande.fournis)
        Reception(classe, demande.reponse or AJOUTER).recevoir(demande.sources)
        migration.reprendre(classe, anciens, demande.reponse, enregistrement.anciens_codes())
        enregistrement.relire_les_feuilles(classe, demande.reponse_a_la_feuille)
        avis = _recevoir(classe, demande)
    else:
        classe = _nouvelle_classe(demande.devoir)
        avis = _recevoir(classe, demande)
        enregistrement.relire_les_feuilles(classe, demande.reponse_a_la_feuille)
    classe.echelle.maximum = demande.maximum or classe.echelle.maximum
    for ancien, nouveau in demande.criteres_renommes:
        criteres.renommer(classe, ancien, nouveau)
    for texte in avis:
        enregistrement.dossier.signaler(texte)
    return classe


def _continuer(
    classe: Classe, demande: Demande, enregistrement: Enregistrement
) -> tuple[Classe, list[str]]:
    """Cette classe ou celle qui prend sa place, et ce qu'il faut en dire."""
    maximum = maximum_de(classe.echelle)
    criteres.changer_le_devoir(classe, demande.devoir or classe.devoir)
    enregistrement.relire_les_feuilles(classe, demande.reponse_a_la_feuille)
    avis = [] if demande.maximum else criteres.garder_le_maximum(classe, maximum)
    perdrait_sa_liste = classe.liste_donnee and not demande.liste
    peut_etre_refaite = not (classe.decisions or enregistrement.est_nommee or perdrait_sa_liste)
    try:
        return classe, [*avis, *_recevoir(classe, demande)]
    except Question as question:
        if not (question.autre_classe and peut_etre_refaite and demande.sources):
            raise
    enregistrement.recommencer()
    autre = _nouvelle_classe(classe.devoir)
    return autre, _recevoir(autre, demande)


def _nouvelle_classe(devoir: Devoir | None) -> Classe:
    classe = Classe()
    criteres.changer_le_devoir(classe, devoir or Devoir())
    return classe


def _recevoir(classe: Classe, demande: Demande) -> list[str]:
    """Rend ce qu'il faut en dire."""
    attribues = [sans_zip(nom) for nom, *_eleves in demande.attributions]
    reception = Reception(classe, demande.reponse, attribues)
    fournir(classe, demande.fournis)
    if demande.liste:
        donner_la_liste(classe, demande.liste, demande.reponse)
    if demande.formulaire:
        donner_le_formulaire(classe, demande.formulaire, demande.reponse)
    reception.recevoir(demande.sources)
    if demande.formulaire:
        demande.formulaire.verifier_le_devoir(classe.rendus_actifs)
    for nom, *eleves in demande.attributions:
        _attribuer(classe, nom, eleves)
    for nom in demande.ecartes:
        _ecarter(classe, nom)
    if demande.reponse != AJOUTER:
        _refuser_les_ambigus(classe, reception.nouveaux)
    return reception.avis


def _refuser_les_ambigus(classe: Classe, rendus: Sequence[Rendu]) -> None:
    for rendu in rendus:
        designation = destinataires(classe, rendu)
        if designation.ambigue and not (rendu.eleves or rendu.decide):
            choix = [f'--attribuer "{rendu.nom}" "{classe.nom_de(e)}"' for e in designation.eleves]
            raise ErreurBataille(
                f"le rendu « {rendu.nom} » peut être à plusieurs élèves. Rien n'a changé. Ajoutez "
                "l'une de ces options :\n    "
                + "\n    ".join([*choix, "--ajouter, pour le laisser à attribuer"])
            )


def _attribuer(classe: Classe, nom: str, noms_d_eleves: Sequence[str]) -> None:
    rendu, rapport = trouver(classe, nom)
    eleves = list(dict.fromkeys(trouver_l_eleve(classe, sien) for sien in noms_d_eleves))
    if rapport and len(eleves) > 1:
        raise ErreurBataille(f"le rapport « {nom} » ne peut avoir qu'un auteur")
    if rapport:
        auteur = eleves[0] if eleves else None
        if rendu.auteurs.get(rapport, 0) != (auteur and auteur.numero):
            decisions.attribuer_le_rapport(classe, rendu, rapport, auteur)
    elif rendu.ecarte or not rendu.decide or rendu.eleves != [eleve.numero for eleve in eleves]:
        decisions.attribuer(classe, rendu, eleves)


def _ecarter(classe: Classe, nom: str) -> None:
    rendu, rapport = trouver(classe, nom)
    if rapport:
        decisions.ecarter_le_rapport(classe, rendu, rapport)
    elif rendu.ecarte != decisions.ECARTE_A_LA_MAIN:
        decisions.ecarter(classe, rendu)
