"""Ce que devient le travail quand l'élève valide la fiche de son groupe."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from ...classe.fiche_du_groupe import fiche_d_apres
from ...classe.noms import sont_voisins
from ...coeur.erreurs import ErreurBataille
from ...outils.francais import de_qui
from .suites import Choix, Suite, conclure, demander
from .travail import lire_le_travail


def changer_de_fiche(
    champs: Mapping[str, Any], saisie: Mapping[str, Any], reponses: Mapping[str, Any]
) -> Suite:
    """Sur un poste partagé, un autre nom peut être celui d'un autre élève : on le lui demande."""
    travail, fiche = lire_le_travail(champs), fiche_d_apres(saisie)
    if not fiche:
        raise ErreurBataille("écrivez d'abord votre nom")
    ancien = travail.fiche.eleve if travail.fiche else fiche.eleve
    a_ecrit = not all(map(travail.est_intact, travail.fichiers))
    if a_ecrit and not sont_voisins(ancien, fiche.eleve) and "est_un_autre" not in reponses:
        detail = f"Le travail {de_qui(ancien)} restera dans « Versions… »."
        choix = [
            Choix("C'est le mien : changer son nom", {"est_un_autre": False}),
            Choix("Commencer mon propre travail", {"est_un_autre": True}, detail),
        ]
        return demander(f"Le travail de cette page est au nom {de_qui(ancien)}.", choix)
    if reponses.get("est_un_autre"):
        travail = replace(travail, fiche=replace(fiche, auteurs={}))
        annonce = f"Le travail {de_qui(ancien)} est dans « Versions… »."
        return conclure(travail, travail.depart, f"Arrivée {de_qui(fiche.eleve)}", annonce)
    signe = travail.avec_la_fiche(fiche)
    fichiers = None if signe.fichiers == travail.fichiers else signe.fichiers
    return conclure(signe, fichiers, "Noms écrits dans le rapport", "")
