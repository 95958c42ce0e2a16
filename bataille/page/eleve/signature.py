"""Écrire la fiche du groupe dans le rapport, sans toucher à ce que l'élève y a écrit lui-même."""

from __future__ import annotations

import re

from ...classe.fiche_du_groupe import FicheDuGroupe
from ...devoir.devoir import ETAPES
from ...outils.francais import lister
from ...rapport.entete import lire_entete

_A_COMPLETER = "à compléter"
_RANG_A_COMPLETER = re.compile(rf"(?m)^\| {_A_COMPLETER} \| +\| +\|$")  # voir rapport/modele.md
_BALISAGE = re.compile(r"[\\`*_<>\[\]$#~&|]")


def signer(texte: str, ancienne: FicheDuGroupe | None, fiche: FicheDuGroupe | None) -> str:
    """Ce rapport, où la fiche remplace ce qui est à compléter et ce qui venait de l'`ancienne`."""
    if not fiche:
        return texte
    return _remplir_le_tableau(_remplir_l_entete(texte, ancienne, fiche), ancienne, fiche)


def auteur_de(texte: str) -> str:
    """Le nom qui signe ce rapport, ou rien."""
    champs, _hauteur = lire_entete(texte.split("\n"))
    noms = [champ.valeur for champ in champs if champ.role == "auteur"]
    return next((nom for nom in noms if nom.lower() != _A_COMPLETER), "")


def _remplir_l_entete(texte: str, ancienne: FicheDuGroupe | None, fiche: FicheDuGroupe) -> str:
    lignes = texte.split("\n")
    avant, apres = _entete(ancienne) if ancienne else {}, _entete(fiche)
    champs, _hauteur = lire_entete(lignes)
    for champ in champs:
        role = champ.role or ""
        if role in apres and champ.valeur in ("", _A_COMPLETER, avant.get(role)):
            lignes[champ.ligne - 1] = f"{champ.nom} : {apres[role]}"
    return "\n".join(lignes)


def _entete(fiche: FicheDuGroupe) -> dict[str, str]:
    """La valeur de chaque champ, par rôle."""
    groupe = ", ".join([fiche.eleve, *fiche.partenaires])
    return {"auteur": _en_texte(fiche.eleve), "groupe": _en_texte(groupe)}


def _remplir_le_tableau(texte: str, ancienne: FicheDuGroupe | None, fiche: FicheDuGroupe) -> str:
    avant, apres = _rangs(ancienne) if ancienne else "", _rangs(fiche)
    if not apres:
        return texte
    if avant and avant in texte:
        return texte.replace(avant, apres, 1)
    return _RANG_A_COMPLETER.sub(lambda _rang: apres, texte, count=1)


def _rangs(fiche: FicheDuGroupe) -> str:
    """Ceux du tableau de la répartition, un par élève qui a écrit une étape."""
    etapes: dict[str, list[str]] = {}
    for numero, etape in enumerate(ETAPES, start=1):
        if auteur := fiche.auteurs.get(str(numero)):
            etapes.setdefault(auteur, []).append(etape)
    return "\n".join(
        f"| {_en_texte(auteur)} | {lister(siennes)} | {_A_COMPLETER} |"
        for auteur, siennes in etapes.items()
    )


def _en_texte(nom: str) -> str:
    return _BALISAGE.sub(r"\\\g<0>", nom)
