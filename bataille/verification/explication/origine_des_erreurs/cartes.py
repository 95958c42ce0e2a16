"""Les erreurs qui confondent une carte, qui est un couple (i, j), et la Card qui la dessine."""

from __future__ import annotations

import ast

from ...source.syntaxe import nom_de
from .definitions import methodes_par_nom
from .incident import Details, Incident
from .ligne_de_l_eleve import appels_de, hors_de_card, nommer, objets_devant

_DESSIN = "affiche_bataille"
_PLACES_DANS_LE_COUPLE = {
    "i": 0,
    "value": 0,
    "valeur": 0,
    "rang": 0,
    "j": 1,
    "suit": 1,
    "couleur": 1,
}


def card_sans_ses_deux_nombres(incident: Incident) -> Details | None:
    """L'appel Card(carte), ou Card(carte1, carte2), et ce qu'il fallait écrire."""
    init = methodes_par_nom("Card", incident.programme).get("__init__")
    if not init or init.parametres[:3] != ["self", "i", "j"]:
        return None
    appels = appels_de("Card", incident)
    if incident.nom == "j":
        appels = [appel for appel in appels if len(appel.args) == 1]
    elif not _a_lieu_dans_card(incident, "__init__"):
        return None
    if not appels:
        return None
    return Details(hors_de_card(incident), _en_card(nommer(appels[0].args, "carte")))


def couple_a_dessiner(incident: Incident) -> Details | None:
    """L'appel qui fait dessiner un couple, et la Card à mettre à sa place."""
    objets = objets_devant(_DESSIN, incident)
    if not objets or nom_de(objets[0]) == "Card":  # c'est d'abord l'appel qui est mal formé
        return None
    if incident.nom == _DESSIN:
        couples = objets
    elif _a_lieu_dans_card(incident, _DESSIN):
        couples = [argument for appel in appels_de(_DESSIN, incident) for argument in appel.args]
    else:
        return None
    return Details(hors_de_card(incident), _en_card(nommer(couples, "carte")))


def dessin_mal_appele(incident: Incident) -> Details | None:
    """L'appel d'affiche_bataille auquel il manque l'une de ses deux Card."""
    en_cause = incident.nom == _DESSIN or _a_lieu_dans_card(incident, _DESSIN)
    if en_cause and appels_de(_DESSIN, incident) and _le_dessin_est_celui_du_sujet(incident):
        return Details(hors_de_card(incident))
    return None


def attribut_d_un_couple(incident: Incident) -> Details | None:
    """La ligne qui lit carte.valeur, et ce qu'il fallait écrire : carte[0]."""
    if incident.nom not in _PLACES_DANS_LE_COUPLE or hors_de_card(incident) != incident.lieu:
        return None
    carte = nommer(objets_devant(incident.nom, incident), "carte")
    return Details(incident.lieu, f"{carte}[{_PLACES_DANS_LE_COUPLE[incident.nom]}]")


def _en_card(couple: str) -> str:
    return f"Card({couple}[0], {couple}[1])"


def _a_lieu_dans_card(incident: Incident, methode: str) -> bool:
    """Vrai si l'erreur s'est produite dans Card, pendant un appel de cette méthode."""
    appel = hors_de_card(incident)
    if not appel:
        return False
    dans_card = incident.erreur.appels[: incident.erreur.appels.index(appel)]
    return any(lieu.fonction == methode for lieu in dans_card)


def _le_dessin_est_celui_du_sujet(incident: Incident) -> bool:
    """Faux si l'élève a écrit sa propre affiche_bataille, qui peut s'appeler autrement."""
    methode = methodes_par_nom("Card", incident.programme).get(_DESSIN)
    definitions = [
        noeud
        for _fichier, noeud in incident.programme.noeuds()
        if isinstance(noeud, ast.FunctionDef) and noeud.name == _DESSIN
    ]
    if not methode or len(definitions) > 1:
        return False
    return methode.parametres == ["self", "card", "visible"]
