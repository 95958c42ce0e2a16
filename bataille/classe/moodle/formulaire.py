"""Le formulaire d'évaluation hors ligne : un participant par ligne.

Ses titres sont dans la langue du professeur, et doivent revenir tels quels. Voir
mod/assign/feedback/offline/, dans Moodle.
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import NamedTuple

from ...coeur.erreurs import ErreurBataille
from .. import tableur
from ..classe import Rendu
from ..noms import est_anonyme, est_ce_groupe, se_ressemblent
from ..questions import Question

_PARTICIPANT = re.compile(r"\D+(\d+)\s*")


class Participant(NamedTuple):
    identifiant: str
    nom: str
    groupe: str
    cases: list[str]

    def a_depose(self, rendu: Rendu) -> bool:
        if self.groupe:
            return est_ce_groupe(rendu.nom, self.groupe) or est_anonyme(rendu.nom)
        return self.identifiant == rendu.identifiant and se_ressemblent(self.nom, rendu.nom)


def est_un_formulaire(contenu: bytes, nom: str) -> bool:
    return tableur.trouver(contenu, nom, _sont_les_titres) is not None


class Formulaire:
    def __init__(self, contenu: bytes, nom: str) -> None:
        tableau = tableur.trouver(contenu, nom, _sont_les_titres)
        if not tableau or not tableau.lignes:
            raise _pas_un_formulaire(nom)
        self.nom, self.titres = nom, tableau.titres
        self.note = self._colonnes(r"note|grade")[0]
        self.commentaires = self._colonnes(r".*(comment|feedback).*")
        self.participants = [self._participant(ligne) for ligne in tableau.lignes]
        # Un devoir sans note n'a ni maximum ni barème.
        maximum = self._case(tableau.lignes[0], r"note maximale|maximum grade")
        if maximum and not re.fullmatch(r"\d+([.,]\d+)?", maximum):
            raise ErreurBataille(f"dans « {nom} », la note maximale n'est pas un nombre")
        self.maximum = float(maximum.replace(",", ".")) if maximum else None
        # Moodle 4 sépare les mentions par des espaces, et Moodle 5 par des fins de ligne.
        bareme = self._case(tableau.lignes[0], r"bareme|echelle|scale")
        self.mentions = [m.strip() for m in re.split(r"\n|\s{3,}", bareme) if m.strip()]

    @property
    def commentaire(self) -> int | None:
        """La colonne du commentaire de l'élève ; les suivantes sont celles des correcteurs."""
        usuelles = self._colonnes(r"feedback par commentaires|feedback comments")
        return next(iter([*usuelles, *self.commentaires]), None)

    def verifier_le_devoir(self, rendus: Iterable[Rendu]) -> None:
        """Refuse un formulaire où n'est aucun des rendus venus de Moodle."""
        deposes = [rendu for rendu in rendus if rendu.identifiant]
        if deposes and not any(p.a_depose(rendu) for rendu in deposes for p in self.participants):
            constat = f"« {self.nom} » est le formulaire d'un autre devoir que ces rendus"
            raise Question(constat, {}, autre_classe=True)

    def en_csv(self) -> str:
        lignes = [self.titres, *(participant.cases for participant in self.participants)]
        return tableur.ecrire(lignes, ",").decode("utf-8-sig")

    def _participant(self, ligne: list[str]) -> Participant:
        numero = _PARTICIPANT.fullmatch(self._case(ligne, r"identifiant|identifier"))
        if not numero:
            raise _pas_un_formulaire(self.nom)
        nom = self._case(ligne, r"nom complet|full name") or f"Participant {numero[1]}"
        return Participant(numero[1], nom, self._case(ligne, r"groupe?"), ligne)

    def _colonnes(self, motif: str) -> list[int]:
        titres = map(tableur.simplifier, self.titres)
        return [rang for rang, titre in enumerate(titres) if re.fullmatch(motif, titre)]

    def _case(self, ligne: list[str], motif: str) -> str:
        """Vide si le formulaire n'a pas cette colonne."""
        colonnes = self._colonnes(motif)
        return ligne[colonnes[0]].strip() if colonnes else ""


def _sont_les_titres(titres: list[str]) -> bool:
    a_les_siens = {"identifiant", "note"} <= set(titres) or {"identifier", "grade"} <= set(titres)
    return a_les_siens and {"constats", "cle"}.isdisjoint(titres)  # ceux de correction.csv


def _pas_un_formulaire(nom: str) -> ErreurBataille:
    return ErreurBataille(
        f"« {nom} » n'est pas la feuille d'évaluation d'un devoir Moodle, en français ou en "
        "anglais : il y faut un participant numéroté par ligne, et une colonne pour la note"
    )
