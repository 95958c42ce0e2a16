"""Le travail d'un élève dans la page : ses fichiers, sa fiche, et le devoir auquel il répond."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from ...classe.fiche_du_groupe import FicheDuGroupe, fiche_d_apres
from ...devoir.devoir import Devoir
from ...rapport.dossier import en_cible
from . import sujet
from .projet import RAPPORT, Fichier, avec_ce_texte
from .signature import signer


@dataclass(frozen=True)
class Travail:
    fichiers: Sequence[Fichier]  # sauf ceux qui sont vides
    fiche: FicheDuGroupe | None
    jeu: str
    reglages: str

    @cached_property
    def devoir(self) -> Devoir:
        return sujet.devoir_choisi(self.jeu, self.reglages)

    @cached_property
    def depart(self) -> list[Fichier]:
        """Les fichiers d'où part l'élève. Leur rapport est à son nom."""
        fichiers = sujet.squelette(self.jeu, self.reglages)
        for fichier in fichiers:
            if fichier["nom"] == RAPPORT:
                fichier["texte"] = signer(fichier["texte"], None, self.fiche)
        return fichiers

    def avec_la_fiche(self, fiche: FicheDuGroupe | None) -> Travail:
        """Le même, où cette fiche a remplacé l'ancienne jusque dans le rapport."""
        fichiers = [
            avec_ce_texte(f, signer(f["texte"], self.fiche, fiche)) if f["nom"] == RAPPORT else f
            for f in self.fichiers
        ]
        return replace(self, fichiers=fichiers, fiche=fiche)

    def trouver(self, nom: str) -> Fichier | None:
        """Celui de ce nom, aux majuscules près : Windows ne les distinguerait pas dans le zip."""
        return next((f for f in self.fichiers if f["nom"].lower() == nom.lower()), None)

    def est_intact(self, fichier: Fichier) -> bool:
        """Vrai si l'élève n'y a rien écrit."""
        de_depart = {f["nom"]: f["texte"] for f in self.depart}
        return "texte" in fichier and fichier["texte"] == de_depart.get(fichier["nom"])


def lire_le_travail(champs: Mapping[str, Any]) -> Travail:
    """Celui qu'envoie travail.js."""
    fichiers = [fichier for fichier in champs["fichiers"] if fichier.get("texte") != ""]
    fiche = fiche_d_apres(champs["fiche"] or {})
    return Travail(fichiers, fiche, champs["jeu"], champs["reglages"])


def depart(champs: Mapping[str, Any]) -> list[Fichier]:
    return lire_le_travail(champs).depart


def renommer_dans_le_rapport(champs: Mapping[str, Any], ancien: str, nouveau: str) -> str | None:
    """Son texte, où ce fichier est cité sous son nouveau nom ; None s'il n'y est pas cité."""
    rapport = lire_le_travail(champs).trouver(RAPPORT)
    if not rapport or not citation_de(ancien).search(rapport["texte"]):
        return None
    return citation_de(ancien).sub(lambda _cible: en_cible(nouveau), rapport["texte"])


def citation_de(nom: str) -> re.Pattern[str]:
    """Ce nom, là où le rapport insère le fichier ou l'un de ses extraits."""
    ecritures = "|".join(map(re.escape, (en_cible(nom), nom)))
    return re.compile(rf"(?<=\]\()(?:{ecritures})(?=[#) ])")
