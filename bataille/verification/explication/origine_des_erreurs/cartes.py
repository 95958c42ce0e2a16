"""Les erreurs qui confondent une carte, qui est un couple (i, j), et la Card qui la dessine."""

from __future__ import annotations

import ast

from ...source.syntaxe import nom_de
from .contexte import Contexte, Details
from .definitions import methodes_par_nom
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


def card_sans_ses_deux_nombres(contexte: Contexte) -> Details | None:
    """L'appel Card(carte), ou Card(carte1, carte2), et ce qu'il fallait écrire."""
    init = methodes_par_nom("Card", contexte.programme).get("__init__")
    if not init or init.parametres[:3] != ["self", "i", "j"]:
        return None
    appels = appels_de("Card", contexte)
    if contexte.nom == "j":
        appels = [appel for appel in appels if len(appel.args) == 1]
    elif not _a_lieu_dans_card(contexte, "__init__"):
        return None
    if not appels:
        return None
    return Details(hors_de_card(contexte), _en_card(nommer(appels[0].args, "carte")))


def couple_a_dessiner(contexte: Contexte) -> Details | None:
    """L'appel qui fait dessiner un couple, et la Card à mettre à sa place."""
    objets = objets_devant(_DESSIN, contexte)
    if not objets or nom_de(objets[0]) == "Card":  # c'est d'abord l'appel qui est mal formé
        return None
    if contexte.nom == _DESSIN:
        couples = objets
    elif _a_lieu_dans_card(contexte, _DESSIN):
        couples = [argument for appel in appels_de(_DESSIN, contexte) for argument in appel.args]
    else:
        return None
    return Details(hors_de_card(contexte), _en_card(nommer(couples, "carte")))


def dessin_mal_appele(contexte: Contexte) -> Details | None:
    """L'appel d'affiche_bataille auquel il manque l'une de ses deux Card."""
    en_cause = contexte.nom == _DESSIN or _a_lieu_dans_card(contexte, _DESSIN)
    if en_cause and appels_de(_DESSIN, contexte) and _le_dessin_est_celui_du_sujet(contexte):
        return Details(hors_de_card(contexte))
    return None


def attribut_d_un_couple(contexte: Contexte) -> Details | None:
    """La ligne qui lit carte.valeur, et ce qu'il fallait écrire : carte[0]."""
    if contexte.nom not in _PLACES_DANS_LE_COUPLE or hors_de_card(contexte) != contexte.lieu:
        return None
    carte = nommer(objets_devant(contexte.nom, contexte), "carte")
    return Details(contexte.lieu, f"{carte}[{_PLACES_DANS_LE_COUPLE[contexte.nom]}]")


def _en_card(couple: str) -> str:
    return f"Card({couple}[0], {couple}[1])"


def _a_lieu_dans_card(contexte: Contexte, methode: str) -> bool:
    """Vrai si l'erreur s'est produite dans Card, pendant un appel de cette méthode."""
    appel = hors_de_card(contexte)
    if not appel:
        return False
    dans_card = contexte.erreur.appels[: contexte.erreur.appels.index(appel)]
    return any(lieu.fonction == methode for lieu in dans_card)


def _le_dessin_est_celui_du_sujet(contexte: Contexte) -> bool:
    """Faux si l'élève a écrit sa propre affiche_bataille, qui peut s'appeler autrement."""
    methode = methodes_par_nom("Card", contexte.programme).get(_DESSIN)
    definitions = [
        noeud
        for _fichier, noeud in contexte.programme.noeuds()
        if isinstance(noeud, ast.FunctionDef) and noeud.name == _DESSIN
    ]
    if not methode or len(definitions) > 1:
        return False
    return methode.parametres == ["self", "card", "visible"]
