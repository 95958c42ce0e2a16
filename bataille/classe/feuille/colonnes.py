"""Retrouver les colonnes d'une feuille, même déplacées, renommées ou précédées d'un titre."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ...coeur.erreurs import ErreurBataille
from ...devoir.valeurs import simplifier
from ...outils.francais import inoffensif
from .. import tableur
from ..notes import lire_le_maximum
from . import cles
from .titres import IDENTIFIANT, TITRES, titre_du_critere

_CONNUS = {tableur.simplifier(titre): titre for titre in TITRES}
_RENOMMES = {
    cles.NOM: re.compile(r"nom|eleves?"),
    cles.NOTE: re.compile(r"notes?\b(?!.*equipe).*"),
    cles.NOTE_D_EQUIPE: re.compile(r"notes? d'equipe\b.*"),
    cles.COMMENTAIRE: re.compile(r"commentaires|appreciations?"),
}
_EQUIPE_ABIMEE = re.compile(r"(?!equipe)..?quipe")
_MAXIMUM = re.compile(r"(?:/|\bsur) ?(\d+(?:[.,]\d+)?)")


class Feuille(NamedTuple):
    nom: str
    lignes: list[dict[str, str]]  # par titre : le nôtre, ou celui d'une colonne ajoutée
    maximum: float | None  # celui que donne un titre comme « Note /20 »
    a_un_titre: bool  # le professeur a écrit au-dessus du tableau
    criteres: dict[str, str]  # le nom de ceux qui y ont une colonne, par titre
    ajoutees: list[str]  # les titres des autres colonnes, si elles ne sont pas vides


def est_la_notre(contenu: bytes, nom: str) -> bool:
    """Vrai pour une feuille que la page ou la commande a écrite, même si on ne peut la relire."""
    return bool(tableur.trouver(contenu, nom, lambda t: "constats" in t or "cle" in t))


def a_des_notes(contenu: bytes, nom: str) -> bool:
    """Vrai aussi pour un tableau du professeur, avec une colonne de noms et une de notes."""
    return est_la_notre(contenu, nom) or bool(tableur.trouver(contenu, nom, _sont_les_titres))


def lire_la_feuille(contenu: bytes, nom: str, criteres: Iterable[str] = ()) -> Feuille:
    """`criteres` : les noms de ceux dont elle peut avoir la colonne."""
    tableau = tableur.trouver(contenu, nom, _sont_les_titres)
    sans_noms = ErreurBataille(
        f"« {nom} » n'a pas de colonne « {cles.NOM} » pour nommer les élèves"
    )
    if not tableau:
        raise sans_noms
    simples = [tableur.simplifier(titre) for titre in tableau.titres]
    if any(map(_EQUIPE_ABIMEE.fullmatch, simples)):
        raise ErreurBataille(f"les accents de « {nom} » sont abîmés : enregistrez-la en CSV UTF-8")
    noms = {titre_du_critere(critere): critere for critere in criteres}
    titres = [_reconnaitre(titre, list(noms)) for titre in tableau.titres]
    if len(set(filter(None, titres))) < len(list(filter(None, titres))):
        raise ErreurBataille(f"« {nom} » a deux colonnes du même titre : renommez-en une")
    maximum = _retitrer(titres, simples, nom)
    if cles.NOM not in titres:  # celle qui en avait l'air est à un critère
        raise sans_noms
    presents = {titre: noms[titre] for titre in titres if titre in noms}
    lignes = [_par_titre(titres, ligne) for ligne in tableau.lignes]
    return Feuille(nom, lignes, maximum, bool(tableau.avant), presents, _ajoutees(tableau, titres))


def _reconnaitre(titre: str, des_criteres: Sequence[str]) -> str:
    """Le nôtre, celui d'un critère, même suivi de « /4 », ou rien."""
    if notre := _CONNUS.get(tableur.simplifier(titre)):
        return notre
    titre = tableur.sans_protection(titre.strip())
    for ecrit in (titre, _MAXIMUM.sub("", titre)):
        for reduire in (simplifier, _apres_un_tableur):
            trouves = [un for un in des_criteres if reduire(inoffensif(un)) == reduire(ecrit)]
            if len(trouves) == 1:
                return trouves[0]
    return ""


def _apres_un_tableur(titre: str) -> str:
    """Il peut courber une apostrophe, et changer en « ? » une lettre rare."""
    return tableur.simplifier(titre.encode("cp1252", "replace").decode("cp1252"))


def _par_titre(titres: Sequence[str], ligne: Sequence[str]) -> dict[str, str]:
    """Une colonne ajoutée reçoit un titre que ne peut avoir aucun critère."""
    return {
        titre or f"[colonne {rang}]": _case(titre, case)
        for rang, (titre, case) in enumerate(zip(titres, ligne))
    }


def _ajoutees(tableau: tableur.Tableau, reconnus: Sequence[str]) -> list[str]:
    return [
        titre.strip()
        for titre, reconnu, *cases in zip(tableau.titres, reconnus, *tableau.lignes)
        if titre.strip() and not reconnu and any(cases)
    ]


def _retitrer(titres: list[str], simples: list[str], nom: str) -> float | None:
    """Redonne nos `titres` aux colonnes qui n'en ont pas. Rend le maximum de « Note /20 »."""
    maximum = None
    for titre, motif in _RENOMMES.items():
        rangs = [rang for rang, s in enumerate(simples) if not titres[rang] and motif.fullmatch(s)]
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
