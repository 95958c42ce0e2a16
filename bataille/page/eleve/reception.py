"""Ce que devient le projet après un dépôt. Rien n'y est remplacé sans question.

La page rappelle `recevoir` avec une réponse de plus, jusqu'à ce qu'il n'ait plus rien à demander.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from ...classe.fiche_du_groupe import FicheDuGroupe
from ...outils.francais import de_qui, lister
from . import reunion
from .depot import Depot, nom_a_cote, separer_la_fiche
from .projet import RAPPORT, Fichier, est_un_programme
from .suites import Choix, Suite, conclure, demander
from .travail import lire_le_travail

_NOMS_CITES = 4
_DANS_LES_VERSIONS = "Ce qui est remplacé restera dans « Versions… »."


def recevoir(
    champs: Mapping[str, Any], recus: Sequence[Fichier], reponses: Mapping[str, Any]
) -> Suite:
    """Une question, des désaccords à trancher, ou le projet qui en résulte."""
    travail = lire_le_travail(champs)
    fiche, fichiers = separer_la_fiche(recus)
    if fiche and not travail.fiche:
        if "eleve" not in reponses:
            return _demander_le_nom(fiche)
        travail = travail.avec_la_fiche(_vue_par(reponses["eleve"], fiche))
    depot = Depot(travail, fichiers, fiche)
    action = reponses.get("action") or _action_sure(depot)
    if action == "reunir":
        return reunion.reunir_le_depot(depot, reponses)
    if action == "reunir_un_fichier_garde":
        return reunion.reunir_un_fichier_garde(travail, fichiers[0], reponses)
    return _ACTIONS[action](depot) if action else _demander_quoi_faire(depot)


def _demander_le_nom(fiche: FicheDuGroupe) -> Suite:
    choix = [Choix(f"Je suis {nom}", {"eleve": nom}) for nom in (fiche.eleve, *fiche.partenaires)]
    choix.append(Choix("Quelqu'un d'autre", {"eleve": ""}))
    return demander(f"Ce zip est celui {de_qui(fiche.eleve)}. Qui êtes-vous ?", choix)


def _vue_par(eleve: str, fiche: FicheDuGroupe) -> FicheDuGroupe | None:
    """La fiche de ce membre du groupe."""
    autres = tuple(nom for nom in (fiche.eleve, *fiche.partenaires) if nom != eleve)
    return replace(fiche, eleve=eleve, partenaires=autres) if eleve else None


def _a_du_code(depot: Depot) -> bool:
    return any(est_un_programme(fichier["nom"]) for fichier in depot.travail.fichiers)


def _action_sure(depot: Depot) -> str | None:
    """Celle qui va de soi, parce qu'elle n'ôte rien à l'élève."""
    est_peut_etre_le_sien = depot.est_complet and not depot.partenaire
    if est_peut_etre_le_sien:
        # Un zip sans nom peut être celui d'un partenaire, dès que l'élève a commencé.
        est_le_sien = depot.fiche or not depot.travail.fichiers
        return "reprendre" if est_le_sien and depot.contient_tout_le_travail() else None
    if depot.menaces() or depot.peut_etre_un_affichage():
        return None
    if _a_du_code(depot) and (depot.fiche or depot.programmes_inconnus()):
        return None
    return "remplacer"


def _demander_quoi_faire(depot: Depot) -> Suite:
    if depot.peut_etre_un_affichage():
        choix = [_choix("coller", "Vérifier cet affichage"), _choix("ajouter", "Ajouter au projet")]
        return demander(f"« {_citer(depot.fichiers)} » est-il ce qu'affiche un programme ?", choix)
    choix = _choix_pour_les_fichiers(depot)
    if depot.fiche and not depot.partenaire:
        choix.insert(0, _choix("reprendre", "Reprendre ce zip", _DANS_LES_VERSIONS))
        age = {True: "plus récent que", False: "plus ancien que", None: "différent de"}
        comparaison = f"{age[depot.est_plus_recent()]} ce qu'il y a dans la page"
        return demander(f"Ce zip est le vôtre. Il est {comparaison}.", choix)
    if depot.fiche:
        libelle = f"Je suis {depot.partenaire} : tout reprendre"
        choix.append(_choix("reprendre", libelle, "Le rapport aussi. " + _DANS_LES_VERSIONS))
    elif depot.est_complet and not depot.partenaire:
        libelle = "C'est mon travail : tout reprendre"
        choix.append(_choix("reprendre", libelle, "Le rapport aussi. " + _DANS_LES_VERSIONS))
    if depot.partenaire:
        return demander(f"Que faire du travail {de_qui(depot.partenaire)} ?", choix)
    return demander(f"Que faire de ce dépôt ({_citer(depot.fichiers)}) ?", choix)


def _choix_pour_les_fichiers(depot: Depot) -> list[Choix]:
    """Ceux qui laissent à l'élève son rapport, si le dépôt est le travail entier de quelqu'un."""
    choix = []
    a_du_code = depot.programmes and _a_du_code(depot)
    if a_du_code:
        detail = "Fonction par fonction. Mon rapport ne change pas."
        choix.append(_choix("reunir", "Réunir avec mon code", detail))
    if menaces := depot.menaces():
        choix.append(_choix("remplacer", f"Remplacer {_abreger(menaces)}", _DANS_LES_VERSIONS))
        choix.append(_choix("ajouter", "Garder les deux"))
    elif depot.programmes_inconnus():
        choix.append(_choix("ajouter", "Ajouter au projet"))
    if a_du_code and depot.programmes_inconnus():
        choix.append(_choix("changer_de_code", "Remplacer tout mon code", _DANS_LES_VERSIONS))
    return choix


def _choix(action: str, libelle: str, detail: str = "") -> Choix:
    return Choix(libelle, {"action": action}, detail)


def _citer(fichiers: Sequence[Fichier]) -> str:
    return _abreger([fichier["nom"] for fichier in fichiers])


def _abreger(noms: Sequence[str]) -> str:
    return lister(noms if len(noms) <= _NOMS_CITES else [*noms[: _NOMS_CITES - 1], "d'autres"])


def _remplacer(depot: Depot) -> Suite:
    """Chaque fichier prend la place de celui dont il est une version ; la dernière l'emporte."""
    fichiers = {fichier["nom"]: fichier for fichier in depot.travail.fichiers}
    for fichier in sorted(depot.a_prendre(), key=lambda f: depot.place_de(f) != f["nom"]):
        place = depot.place_de(fichier)
        fichiers[place] = {**fichier, "nom": place}
    return _conclure(depot, list(fichiers.values()))


def _ajouter(depot: Depot) -> Suite:
    """Chaque fichier s'ajoute, sous un autre nom si le sien est pris."""
    fichiers = list(depot.travail.fichiers)
    for fichier in depot.a_prendre():
        ajoute = {**fichier, "nom": nom_a_cote(fichier["nom"], depot.partenaire, fichiers)}
        if est_un_programme(fichier["nom"]) and depot.travail.trouver(depot.place_de(fichier)):
            ajoute["recu_de"] = depot.partenaire
        fichiers.append(ajoute)
    return _conclure(depot, fichiers)


def _changer_de_code(depot: Depot) -> Suite:
    gardes = [f for f in depot.travail.fichiers if not est_un_programme(f["nom"])]
    return _ajouter(Depot(replace(depot.travail, fichiers=gardes), depot.fichiers, depot.fiche))


def _reprendre(depot: Depot) -> Suite:
    fiche = depot.fiche or depot.travail.fiche
    annonce = f"Le travail {de_qui(fiche.eleve)} est repris." if fiche else "Le travail est repris."
    travail = replace(depot.travail, fiche=fiche)
    return conclure(travail, depot.fichiers, "Dépôt d'un projet entier", annonce, verifier=True)


def _coller(depot: Depot) -> Suite:
    (fichier,) = depot.fichiers
    suite = conclure(depot.travail, None, "Dépôt d'un affichage", f"Lu : {fichier['nom']}.")
    return {**suite, "projet": {"colle": fichier["texte"]}, "a_verifier": "affichage"}


def _conclure(depot: Depot, fichiers: Sequence[Fichier]) -> Suite:
    nouveaux = [fichier for fichier in fichiers if fichier not in depot.travail.fichiers]
    annonce = f"Reçu : {_citer(nouveaux)}." if nouveaux else "Rien de nouveau dans ce dépôt."
    if len(depot.du_groupe()) < len(depot.fichiers) and (depot.est_complet or depot.partenaire):
        auteur = de_qui(depot.partenaire) if depot.partenaire else "de ce dépôt"
        annonce += f" Le rapport et les images {auteur} ne sont pas repris."
    if depot.partenaire and not depot.travail.trouver(RAPPORT):
        fichiers = [*fichiers, *(f for f in depot.travail.depart if f["nom"] == RAPPORT)]
    return conclure(
        depot.travail,
        fichiers if nouveaux else None,
        f"Dépôt de {_citer(nouveaux)}" if nouveaux else "",
        annonce,
        verifier=bool(depot.programmes),
    )


_ACTIONS = {
    "remplacer": _remplacer,
    "ajouter": _ajouter,
    "changer_de_code": _changer_de_code,
    "reprendre": _reprendre,
    "coller": _coller,
}
