"""Ce que `verifier` a constaté sur un programme."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ..coeur.cartes import Donne
from ..coeur.evenements import Evenement
from ..devoir.devoir import ETAPES, EXIGENCES
from ..outils.francais import accorder, lignes_inoffensives
from .source.lieux import Lieu

_EXIGENCES = {
    "deux_fichiers": "deux fichiers",
    "pile": "une pile",
    "file": "des files",
    "card": "l'affichage de Card",
}
FAITE, FAUSSE, A_FAIRE = ETATS = ("faite", "fausse", "a_faire")
NON_ESSAYEE, FOURNIE = "non_essayee", "fournie"  # dans le JSON, null et "faite"
MOTS = {
    FAITE: "faite",
    FAUSSE: "à corriger",
    A_FAIRE: "à écrire",
    NON_ESSAYEE: "non essayée",
    FOURNIE: "fournie",
}
VERDICTS = {
    "correcte": "correct",
    "infinie": "partie sans fin",
    "incomplete": "sans conclusion",
    "fautive": "à corriger",
    "absente": "non vérifié",  # pour un rendu, dans une correction
}
REPONSES = {True: "oui", False: "non", None: "non établi"}  # à une exigence de l'énoncé


class Releve(NamedTuple):
    """Une partie de l'élève, de la donne à la faute : de quoi la montrer sur la table."""

    donne: Donne
    evenements: Sequence[Evenement]  # des Pose, Bataille, Penurie et Ramassage ; pas de Resultat
    titre: str
    lignes: Sequence[str]  # ce qu'il faut lire à la dernière étape


class Faute(NamedTuple):
    """Une faute, et toutes les parties où elle revient."""

    cause: str
    fichier: str | None
    ligne: int | None
    fonction: str | None
    parties: int  # 0 s'il n'a fallu jouer aucune partie
    resume: str  # en une phrase
    explication: str
    aussi: Sequence[Lieu] = ()  # les autres lignes à regarder
    etape: int | None = None

    def en_json(self) -> dict[str, Any]:
        aussi = [{"fichier": autre.fichier, "ligne": autre.ligne} for autre in self.aussi]
        return {**self._asdict(), "aussi": aussi}


@dataclass(frozen=True, repr=False)
class Verification:
    verdict: str  # "correcte", "infinie", "incomplete" ou "fautive"
    resume: str
    parties: int
    principal: str
    methode: str | None  # "tas", "texte", ou None si rien n'a pu être jugé
    fautes: Sequence[Faute]
    remarques: Sequence[str]  # les règles maison, et ce qui n'a pas été vérifié
    enonce: Mapping[str, bool | None]  # None : ce n'est pas établi, ou pas exigé
    sources: Mapping[str, str] = field(default_factory=dict)  # le texte que numérotent les fautes
    releve: Releve | None = None
    arrets: Sequence[Lieu] = ()  # les lignes où une exécution s'est arrêtée avant sa fin
    etape: int | None = None  # sur le squelette du sujet, l'étape à écrire ou à corriger
    etapes: Sequence[str | None] = (None,) * len(ETAPES)  # des ETATS ; None : pas pu l'essayer
    a_la_fin: str = ""  # sans faute, celle des remarques qui dit quoi faire
    provisoire: bool = False  # le verdict a tenu à la machine : un autre essai peut le changer
    exige: Sequence[str] = EXIGENCES  # les clés de `enonce` que le devoir demande
    fournies: Sequence[int] = ()  # les étapes dont le code est celui du professeur

    def en_json(self) -> dict[str, Any]:
        cles = ("verdict", "resume", "parties", "principal", "methode", "remarques", "enonce")
        champs = {cle: getattr(self, cle) for cle in cles}
        fautes = [faute.en_json() for faute in self.fautes]
        return {**champs, "etape": self.etape, "etapes": list(self.etapes), "fautes": fautes}

    def frequence(self, faute: Faute) -> str:
        """« 3 parties sur 30 », ou rien si la faute s'est vue sans jouer."""
        return f"{accorder(faute.parties, 'partie')} sur {self.parties}" if faute.parties else ""

    def __repr__(self) -> str:
        """Un carnet et la console de Thonny montrent ainsi le résultat sans `print`.

        Thonny n'en laisse voir que les huit dernières lignes : le plus utile est donc à la fin.
        """
        remarques = [une for une in self.remarques if une != self.a_la_fin or self.fautes]
        paragraphes = [
            [f"- {remarque}".replace("\n", "\n  ") for remarque in remarques],
            self._exigences(),
            *(self._faute(faute, "Ensuite") for faute in reversed(self.fautes[1:])),
            self._etapes(),
            [f"Verdict : {self.en_un_mot()} ({self.principal})", self.resume],
        ]
        if self.fautes:
            paragraphes.append(self._faute(self.fautes[0], "D'abord" if self.fautes[1:] else ""))
        elif self.a_la_fin:
            paragraphes.append([self.a_la_fin])
        return lignes_inoffensives("\n\n".join("\n".join(un) for un in paragraphes if un))

    def en_un_mot(self) -> str:
        """Le verdict en prose ou, pour un travail en cours, sa prochaine étape."""
        if self.verdict == "incomplete" and self.etape and self.etapes[self.etape - 1] == A_FAIRE:
            return f"étape {self.etape} à écrire"
        return VERDICTS[self.verdict]

    def etats(self) -> list[str]:
        """Une clé de MOTS par étape ; rien si aucune n'a pu être essayée."""
        if not any(self.etapes):
            return []
        return [
            FOURNIE if numero in self.fournies else etat or NON_ESSAYEE
            for numero, etat in enumerate(self.etapes, start=1)
        ]

    def _etapes(self) -> list[str]:
        return [
            f"Étape {numero}, {nom} : {MOTS[etat]}"
            for numero, (nom, etat) in enumerate(zip(ETAPES, self.etats()), start=1)
        ]

    def montre_les_exigences(self) -> bool:
        """Faux si rien n'est exigé, si une étape est en cours, ou si la pile est fausse."""
        return bool(self.enonce and self.exige) and not self.etape and self.etapes[0] != FAUSSE

    def _exigences(self) -> list[str]:
        if not self.montre_les_exigences():
            return []
        exigences = (f"{_EXIGENCES[cle]} : {REPONSES[self.enonce.get(cle)]}" for cle in self.exige)
        return [f"Ce que demande l'énoncé : {' ; '.join(exigences)}."]

    def _faute(self, faute: Faute, rang: str) -> list[str]:
        quand = [rang, f"étape {faute.etape}" if faute.etape else "", self.frequence(faute)]
        titre = ", ".join(filter(None, quand)) or "faute"
        explication = [f"  {ligne}" for ligne in faute.explication.split("\n")]
        return [f"{titre[0].upper()}{titre[1:]} : {faute.resume}", *explication]
