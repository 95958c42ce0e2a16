"""Retrouver les colonnes d'une feuille, même déplacées, renommées ou précédées d'un titre."""

from __future__ import annotations

import re
from typing import NamedTuple

from ...coeur.erreurs import ErreurBataille
from .. import tableur
from ..notes import lire_le_maximum
from . import cles
from .ecriture import IDENTIFIANT, TITRES

_CONNUS = {tableur.simplifier(titre): titre for titre in TITRES}
_RENOMMES = {
    cles.NOM: re.compile(r"nom|eleves?"),
    cles.NOTE: re.compile(r"notes?\b(?!.*equipe).*"),
    cles.NOTE_D_EQUIPE: re.compile(r"notes? d'equipe\b.*"),
    cles.COMMENTAIRE: re.compile(r"commentaires|appreciations?"),
}
_MAXIMUM = re.compile(r"(?:/|\bsur) ?(\d+(?:[.,]\d+)?)")


class Feuille(NamedTuple):
    nom: str
    lignes: list[dict[str, str]]  # par titre : le nôtre, ou celui d'une colonne ajoutée
    maximum: float | None  # celui que donne un titre comme « Note /20 »
    a_un_titre: bool  # le professeur a écrit au-dessus du tableau


def est_la_notre(contenu: bytes, nom: str) -> bool:
    """Vrai pour une feuille que la page ou la commande a écrite, même si on ne peut la relire."""
    return bool(tableur.trouver(contenu, nom, lambda t: "constats" in t or "cle" in t))


def a_des_notes(contenu: bytes, nom: str) -> bool:
    """Vrai aussi pour un tableau du professeur, avec une colonne de noms et une de notes."""
    return est_la_notre(contenu, nom) or bool(tableur.trouver(contenu, nom, _sont_les_titres))


def lire_la_feuille(contenu: bytes, nom: str) -> Feuille:
    tableau = tableur.trouver(contenu, nom, _sont_les_titres)
    if not tableau:
        raise ErreurBataille(f"« {nom} » n'a pas de colonne « {cles.NOM} » pour nommer les élèves")
    simples = [tableur.simplifier(titre) for titre in tableau.titres]
    if any(re.fullmatch(r"..?quipe", simple) and simple != "equipe" for simple in simples):
        raise ErreurBataille(f"les accents de « {nom} » sont abîmés : enregistrez-la en CSV UTF-8")
    titres = [_CONNUS.get(s, f"{s} (colonne {rang})") for rang, s in enumerate(simples)]
    if len(set(titres)) < len(titres):
        raise ErreurBataille(f"« {nom} » a deux colonnes du même titre : renommez-en une")
    maximum = _retitrer(titres, simples, nom)
    lignes = [{t: _case(t, case) for t, case in zip(titres, ligne)} for ligne in tableau.lignes]
    return Feuille(nom, lignes, maximum, bool(tableau.avant))


def _retitrer(titres: list[str], simples: list[str], nom: str) -> float | None:
    """Redonne nos `titres` aux colonnes renommées. Rend le maximum que dit « Note /20 »."""
    maximum = None
    for titre, motif in _RENOMMES.items():
        rangs = [rang for rang, simple in enumerate(simples) if motif.fullmatch(simple)]
        if titre in titres or not rangs:
            continue
        if len(rangs) > 1:
            raise ErreurBataille(f"dans « {nom} », titrez « {titre} » la seule colonne à relire")
        titres[rangs[0]] = titre
        if sur := _MAXIMUM.search(simples[rangs[0]]):
            if maximum not in (None, lire_le_maximum(sur[1])):
                raise ErreurBataille(f"dans « {nom} », les colonnes de notes ont deux maximums")
            maximum = lire_le_maximum(sur[1])
    return maximum


def _sont_les_titres(titres: list[str]) -> bool:
    a_les_noms = "groupe" in titres or any(map(_RENOMMES[cles.NOM].fullmatch, titres))
    a_les_notes = any(map(_RENOMMES[cles.NOTE].fullmatch, titres))
    return a_les_noms and (a_les_notes or "constats" in titres or "cle" in titres)


def _case(titre: str, texte: str) -> str:
    """Ce qu'elle contient, sans les décimales qu'un tableur peut ajouter à un numéro."""
    texte = tableur.sans_protection(texte.strip())
    return re.sub(r"[.,]0+$", "", texte) if titre in (IDENTIFIANT, cles.EQUIPE) else texte
