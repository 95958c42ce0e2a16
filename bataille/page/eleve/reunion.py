"""Réunir au projet le code d'un partenaire, et noter qui a écrit quelle étape."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from ...classe.fiche_du_groupe import FicheDuGroupe
from ...classe.noms import sont_voisins
from ...coeur.erreurs import ErreurBataille
from ...outils.francais import de_qui, lister
from ...reunion import Desaccord, Illisible, Reunion, reunir
from .depot import Depot, meme_eleve, nom_a_cote
from .projet import Fichier, avec_ce_texte, est_un_programme
from .suites import Choix, Suite, conclure, demander
from .travail import Travail

_PARTENAIRES_MAX = 3  # les champs de la fiche, dans ecran.html


def reunir_le_depot(depot: Depot, reponses: Mapping[str, Any]) -> Suite:
    return _suite(depot, _reunir(depot, reponses), reponses)


def _suite(depot: Depot, reunion: Reunion, reponses: Mapping[str, Any]) -> Suite:
    """La prochaine question que pose cette réunion, ou le projet qu'elle donne."""
    if reunion.illisibles and "a_cote" not in reponses:
        return _proposer_de_garder(reunion.illisibles)
    if reunion.desaccords and "siens_choisis" not in reponses:
        return {"desaccords": [_montrer(un, depot.partenaire) for un in reunion.desaccords]}
    fichiers = _fichiers_reunis(depot, reunion)
    a_cote = _gardes_a_cote(depot, reunion.illisibles, fichiers)
    choisis = [un for un in reunion.desaccords if un.cle in reponses.get("siens_choisis", ())]
    fiche = _noter_les_auteurs(depot, reunion, choisis)
    travail = replace(depot.travail, fichiers=[*fichiers, *a_cote]).avec_la_fiche(fiche)
    titres = [un.titre for un in reunion.apports] + [un.titre for un in choisis]
    suite = conclure(
        travail,
        travail.fichiers,
        "Réunion" + (f" avec {depot.partenaire}" if depot.partenaire else ""),
        _annonce(titres, a_cote, bool(reunion.textes)),
        verifier=not a_cote,
    )
    return {**suite, "a_ouvrir": a_cote[0]["nom"] if a_cote else None}


def reunir_un_fichier_garde(travail: Travail, garde: Fichier, reponses: Mapping[str, Any]) -> Suite:
    """Le fichier qui attendait à côté de ceux de l'élève s'y fond, et quitte le projet."""
    autres = [fichier for fichier in travail.fichiers if fichier["nom"] != garde["nom"]]
    recu = {cle: valeur for cle, valeur in garde.items() if cle != "recu_de"}
    fiche = FicheDuGroupe(garde["recu_de"]) if garde["recu_de"] else None
    depot = Depot(replace(travail, fichiers=autres), [recu], fiche)
    reunion = _reunir(depot, reponses)
    if reunion.illisibles:
        fichier, ligne = reunion.illisibles[0].fichier, reunion.illisibles[0].ligne
        raise ErreurBataille(f"corrigez d'abord l'erreur de syntaxe de {fichier}, ligne {ligne}")
    return _suite(depot, reunion, reponses)


def _reunir(depot: Depot, reponses: Mapping[str, Any]) -> Reunion:
    miens = [f for f in depot.travail.fichiers if est_un_programme(f["nom"]) and "recu_de" not in f]
    choix = reponses.get("siens_choisis", ()), reponses.get("doubles", ())
    return reunir(_textes(miens), _textes(depot.programmes), depot.travail.devoir, *choix)


def _textes(fichiers: Iterable[Fichier]) -> dict[str, str]:
    return {fichier["nom"]: fichier["texte"] for fichier in fichiers}


def _proposer_de_garder(illisibles: Sequence[Illisible]) -> Suite:
    erreurs = dict.fromkeys(
        f"{'Votre' if un.est_le_mien else 'Son'} fichier {un.fichier} a une erreur de syntaxe, "
        f"ligne {un.ligne}."
        for un in illisibles
    )
    noms = lister(list(dict.fromkeys(un.fichier_recu for un in illisibles)))
    detail = f"Corrigez l'erreur, puis ouvrez son {noms} pour le réunir."
    garder = Choix("Garder son code à côté du mien", {"a_cote": True}, detail)
    return demander(" ".join(erreurs), [garder])


def _montrer(desaccord: Desaccord, partenaire: str) -> dict[str, object]:
    """Avec le libellé de chaque réponse possible."""
    sien = f"Prendre le code {de_qui(partenaire)}" if partenaire else "Prendre le code reçu"
    libelles = {"miens": "Garder mon code", "siens_choisis": sien}
    if not desaccord.mien:
        libelles = {"miens": "Ne pas les prendre", "siens_choisis": "Les prendre"}
    if desaccord.autre_nom:
        libelles["doubles"] = f"Garder les deux : sa version s'appellera {desaccord.autre_nom}"
    return {
        "cle": desaccord.cle,
        "titre": f"{desaccord.titre} ({desaccord.fichier})",
        "mien": desaccord.mien,
        "sien": desaccord.sien,
        "libelles": libelles,
    }


def _fichiers_reunis(depot: Depot, reunion: Reunion) -> list[Fichier]:
    fichiers = {fichier["nom"]: fichier for fichier in depot.travail.fichiers}
    recus = {fichier["nom"]: fichier for fichier in depot.du_groupe()}
    for nom, texte in reunion.textes.items():
        fichiers[nom] = avec_ce_texte(fichiers.get(nom) or recus.get(nom) or {"nom": nom}, texte)
    for nom, fichier in recus.items():
        if not est_un_programme(nom) and not depot.travail.trouver(nom):
            fichiers[nom] = fichier
    return list(fichiers.values())


def _gardes_a_cote(
    depot: Depot, illisibles: Sequence[Illisible], fichiers: Sequence[Fichier]
) -> list[Fichier]:
    gardes: list[Fichier] = []
    for fichier in depot.programmes:
        if any(un.fichier_recu == fichier["nom"] for un in illisibles):
            nom = nom_a_cote(fichier["nom"], depot.partenaire, [*fichiers, *gardes])
            gardes.append({**fichier, "nom": nom, "recu_de": depot.partenaire})
    return gardes


def _noter_les_auteurs(
    depot: Depot, reunion: Reunion, choisis: Sequence[Desaccord]
) -> FicheDuGroupe | None:
    """La fiche de l'élève, complétée de ce partenaire et des étapes qu'un seul a écrites."""
    fiche = depot.travail.fiche
    if not fiche:
        return None
    est_nouveau = depot.partenaire and not _membres(depot.partenaire, fiche)
    if est_nouveau and len(fiche.partenaires) < _PARTENAIRES_MAX:
        fiche = replace(fiche, partenaires=(*fiche.partenaires, depot.partenaire))
    siennes = {un.etape for un in reunion.apports} | {un.etape for un in choisis}
    auteurs = {str(etape): fiche.eleve for etape in reunion.mes_etapes if etape not in siennes}
    for etape in siennes - {None, *reunion.mes_etapes}:
        # Dans un groupe de trois, il peut tenir cette étape du troisième.
        declare = depot.fiche.auteurs.get(str(etape)) if depot.fiche else None
        possibles = _membres(declare or depot.partenaire, fiche)
        if len(possibles) == 1:
            auteurs[str(etape)] = possibles[0]
    return replace(fiche, auteurs={**auteurs, **fiche.auteurs})


def _membres(nom: str, fiche: FicheDuGroupe) -> Sequence[str]:
    """Ceux de la fiche que ce nom peut désigner. Sans nom, tous les partenaires."""
    if not nom:
        return fiche.partenaires
    tous = (fiche.eleve, *fiche.partenaires)
    homonymes = [un for un in tous if meme_eleve(un, nom)]
    return homonymes or [un for un in tous if sont_voisins(un, nom)]


def _annonce(titres: Sequence[str], a_cote: Sequence[Fichier], a_change: bool) -> str:
    phrases = [f"Réuni à votre code : {lister(list(dict.fromkeys(titres)))}."] if titres else []
    if a_change and not titres:
        phrases.append("Seuls des commentaires ou des importations ont rejoint votre code.")
    if a_cote:
        phrases.append(f"Gardé à côté : {lister([fichier['nom'] for fichier in a_cote])}.")
    return " ".join(phrases) or "Votre code n'a pas changé."
