"""Ce que `verifier` a constaté sur un programme."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ..coeur.cartes import Donne
from ..coeur.evenements import Evenement
from ..outils.francais import accorder, lignes_inoffensives
from .cliches import Site

_EXIGENCES = (
    ("deux_fichiers", "deux fichiers"),
    ("pile", "une pile"),
    ("file", "des files"),
    ("card", "l'affichage de Card"),
)


class Releve(NamedTuple):
    """Une partie de l'élève, de la donne à la faute : de quoi la montrer sur la table."""

    donne: Donne
    evenements: Sequence[Evenement]  # des Pose, Bataille, Penurie et Ramassage ; pas de Resultat
    titre: str
    lignes: Sequence[str]  # ce qu'il faut lire à la dernière étape


def lieu(site: Site | None) -> tuple[str | None, int | None, str | None]:
    return (site.fichier, site.ligne, site.fonction) if site else (None, None, None)


class Defaut(NamedTuple):
    """Une faute, et toutes les parties où elle revient."""

    cause: str
    fichier: str | None
    ligne: int | None
    fonction: str | None
    parties: int
    resume: str  # en une phrase
    explication: str


@dataclass(frozen=True, repr=False)
class Verification:
    verdict: str  # "correcte", "infinie", "incomplete" ou "fautive"
    resume: str
    parties: int
    principal: str
    methode: str | None  # "tas", "texte", ou None si rien n'a pu être jugé
    fautes: Sequence[Defaut]
    remarques: Sequence[str]  # les règles maison, et ce qui n'a pas été vérifié
    enonce: Mapping[str, bool]
    sources: Mapping[str, str] = field(default_factory=dict)  # le texte que numérotent les fautes
    releve: Releve | None = None
    arrets: Sequence[Site] = ()  # les lignes où une exécution s'est arrêtée avant sa fin

    def en_json(self) -> dict[str, Any]:
        cles = ("verdict", "resume", "parties", "principal", "methode", "remarques", "enonce")
        champs = {cle: getattr(self, cle) for cle in cles}
        return {**champs, "fautes": [faute._asdict() for faute in self.fautes]}

    def __repr__(self) -> str:
        """Un carnet et la console de Thonny montrent ainsi le résultat sans `print`."""
        lignes = [f"Verdict : {self.verdict} ({self.principal})", self.resume]
        for rang, faute in enumerate(self.fautes, start=1):
            parties = f"{accorder(faute.parties, 'partie')} sur {self.parties}"
            lignes += ["", f"Faute {rang} ({parties}) : {faute.resume}"]
            lignes += [f"  {ligne}" for ligne in faute.explication.split("\n")]
        if self.remarques:
            lignes += ["", *(f"- {r}".replace("\n", "\n  ") for r in self.remarques)]
        exigences = (f"{nom} : {'oui' if self.enonce[cle] else 'non'}" for cle, nom in _EXIGENCES)
        lignes += ["", f"Ce que demande l'énoncé : {' ; '.join(exigences)}."]
        return lignes_inoffensives("\n".join(lignes))
