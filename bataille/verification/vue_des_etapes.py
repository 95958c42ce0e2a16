"""L'état de chacune des six étapes, en texte ou en HTML. Rien, si aucune n'a pu être essayée.

Le signe et la couleur de chaque état sont dans classe/modeles/correction.css.
"""

from __future__ import annotations

from ..devoir.devoir import ETAPES
from ..outils.francais import lister
from .resultat import FAITE, FOURNIE, MOTS, NON_ESSAYEE, Verification

_PLURIELS = {**MOTS, FAITE: "faites", NON_ESSAYEE: "non essayées", FOURNIE: "fournies"}


def etats(programme: Verification | None) -> list[str]:
    """Une clé de MOTS par étape, ou une liste vide."""
    return programme.etats() if programme else []


def en_texte(programme: Verification | None) -> str:
    """« Étapes 1, 2 et 4 faites ; étape 3 à corriger ; étapes 5 et 6 à écrire. »"""
    par_etat: dict[str, list[str]] = {}
    for numero, etat in enumerate(etats(programme), start=1):
        par_etat.setdefault(etat, []).append(str(numero))
    if not par_etat:
        return ""
    groupes = [_groupe(etat, numeros) for etat, numeros in par_etat.items()]
    return " ; ".join(groupes).capitalize() + "."


def _groupe(etat: str, numeros: list[str]) -> str:
    if len(numeros) == 1:
        return f"étape {numeros[0]} {MOTS[etat]}"
    return f"étapes {lister(numeros)} {_PLURIELS[etat]}"


def en_liste(programme: Verification | None) -> str:
    """Une liste HTML, où chaque étape a son nom et son état en toutes lettres."""
    lignes = [
        f'<li data-etat="{etat}">{nom} <span>{MOTS[etat]}</span></li>'
        for nom, etat in zip(ETAPES, etats(programme))
    ]
    if not lignes:
        return ""
    return f'<ol class="etapes" aria-label="Les étapes du sujet">{"".join(lignes)}</ol>'


def en_marques(programme: Verification | None) -> str:
    """Six petites marques en HTML, qu'expliquent leur infobulle et `legende`."""
    marques = []
    for numero, (nom, etat) in enumerate(zip(ETAPES, etats(programme)), start=1):
        titre = f"Étape {numero}, {nom}\u00a0: {MOTS[etat]}"
        marques.append(f'<span data-etat="{etat}" role="img" title="{titre}">{numero}</span>')
    if not marques:
        return ""
    return f'<span class="marques">{"".join(marques)}</span>'


def legende(avec_fournie: bool = False) -> str:
    """Un paragraphe HTML : au doigt comme sur papier, il n'y a pas d'infobulle."""
    possibles = [etat for etat in MOTS if avec_fournie or etat != FOURNIE]
    marques = " ".join(f'<span data-etat="{etat}">{MOTS[etat]}</span>' for etat in possibles)
    return f'<p class="marques note">Chaque étape du sujet est\u00a0: {marques}</p>'
