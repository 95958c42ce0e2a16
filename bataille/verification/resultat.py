"""Ce que `verifier` a constaté sur un programme."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ..coeur.cartes import Donne
from ..coeur.evenements import Evenement
from ..outils.francais import accorder, lignes_inoffensives
from .source.exigences import exigences
from .source.lieux import Lieu
from .source.programme import Programme

_EXIGENCES = {
    "deux_fichiers": "deux fichiers",
    "pile": "une pile",
    "file": "des files",
    "card": "l'affichage de Card",
}
ETAPES = ("la Pile", "la File", "la distribution", "un pli", "une bataille", "la partie")
FAITE, FAUSSE, A_FAIRE = ETATS = ("faite", "fausse", "a_faire")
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
    enonce: Mapping[str, bool | None]  # None : ce n'est pas établi
    sources: Mapping[str, str] = field(default_factory=dict)  # le texte que numérotent les fautes
    releve: Releve | None = None
    arrets: Sequence[Lieu] = ()  # les lignes où une exécution s'est arrêtée avant sa fin
    etape: int | None = None  # sur le squelette du sujet, l'étape à écrire ou à corriger
    etapes: Sequence[str | None] = (None,) * len(ETAPES)  # des ETATS ; None : pas pu l'essayer
    provisoire: bool = False  # le verdict a tenu à la machine : un autre essai peut le changer

    def en_json(self) -> dict[str, Any]:
        cles = ("verdict", "resume", "parties", "principal", "methode", "remarques", "enonce")
        champs = {cle: getattr(self, cle) for cle in cles}
        fautes = [faute.en_json() for faute in self.fautes]
        return {**champs, "etape": self.etape, "etapes": list(self.etapes), "fautes": fautes}

    def frequence(self, faute: Faute) -> str:
        """« 3 parties sur 30 », ou rien si la faute s'est vue sans jouer."""
        return f"{accorder(faute.parties, 'partie')} sur {self.parties}" if faute.parties else ""

    def __repr__(self) -> str:
        """Un carnet et la console de Thonny montrent ainsi le résultat sans `print`."""
        lignes = [f"Verdict : {self.verdict} ({self.principal})", self.resume]
        for rang, faute in enumerate(self.fautes, start=1):
            parties = f" ({self.frequence(faute)})" if faute.parties else ""
            lignes += ["", f"Faute {rang}{parties} : {faute.resume}"]
            lignes += [f"  {ligne}" for ligne in faute.explication.split("\n")]
        if self.remarques:
            lignes += ["", *(f"- {r}".replace("\n", "\n  ") for r in self.remarques)]
        exigences = (f"{nom} : {REPONSES[self.enonce[cle]]}" for cle, nom in _EXIGENCES.items())
        lignes += ["", f"Ce que demande l'énoncé : {' ; '.join(exigences)}."]
        return lignes_inoffensives("\n".join(lignes))


def verification_vierge(programme: Programme) -> Verification:
    """Ce que l'on sait d'un programme sans l'exécuter."""
    sources = {fichier: programme.sources[fichier] for fichier in programme.employes()}
    return Verification(
        "incomplete", "", 0, programme.principal, None, [], [], exigences(programme), sources
    )
