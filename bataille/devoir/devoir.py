"""Ce que le professeur demande. `Devoir()` est le devoir d'origine."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import NamedTuple

from ..rapport.exigences import RapportDemande

FICHIERS, CARNET, LIBRE = FORMES = ("fichiers", "carnet", "libre")
EXIGENCES = ("deux_fichiers", "pile", "file", "card")
ETAPES = ("la Pile", "la File", "la distribution", "un pli", "une bataille", "la partie")
ETAPE_DE_LA_CLASSE = {"Pile": 1, "File": 2}
# Les noms des manuels et des sujets du bac, acceptés à la place des nôtres.
SYNONYMES = {
    "empiler": "empile",
    "depiler": "depile",
    "enfiler": "enfile",
    "defiler": "defile",
    "longueur": "taille",
}
# Les méthodes de chaque classe, sous nos noms, qui sont aussi les champs de `Noms`.
METHODES = {
    "Pile": ("empiler", "depiler", "est_vide"),
    "File": ("enfiler", "defiler", "est_vide", "longueur"),
}


class Noms(NamedTuple):
    """Ceux des méthodes. La Pile et la File peuvent avoir les mêmes."""

    empiler: str = "empiler"
    depiler: str = "depiler"
    enfiler: str = "enfiler"
    defiler: str = "defiler"
    est_vide: str = "est_vide"
    longueur: str = "longueur"

    def de(self, classe: str) -> tuple[str, ...]:
        """Ceux de la Pile ou de la File, dans l'ordre de METHODES."""
        return tuple(getattr(self, methode) for methode in METHODES[classe])


class Module(NamedTuple):
    """Un fichier Python donné aux élèves."""

    fichier: str
    code: str
    classes: tuple[str, ...]  # « Pile », « File », les deux, ou aucune

    @property
    def nom(self) -> str:
        return self.fichier[: -len(".py")]


class Critere(NamedTuple):
    nom: str
    points: float
    par_equipe: bool  # sinon, chaque élève a les siens
    etapes: tuple[int, ...] = ()  # celles dont l'état permet de proposer des points


@dataclass(frozen=True)
class Devoir:
    titre: str = "Projet : la bataille"
    texte: str = ""  # celui du professeur, en Markdown
    jeu_impose: str | None = None  # sinon, l'énoncé dit 32 cartes, mais tout jeu est accepté
    cachees_imposees: int | None = None  # sinon, il en dit une, mais en poser plus est accepté
    forme: str = FICHIERS
    structures_fournies: bool = False  # les nôtres
    modules: tuple[Module, ...] = ()  # ceux du professeur
    exige: tuple[str, ...] = EXIGENCES
    noms: Noms = field(default_factory=Noms)
    rapport: RapportDemande = field(default_factory=RapportDemande)
    bareme: tuple[Critere, ...] = ()

    @property
    def jeu(self) -> str:
        return self.jeu_impose or "32"

    @property
    def cachees(self) -> int:
        return 1 if self.cachees_imposees is None else self.cachees_imposees

    @property
    def total(self) -> float:
        """Celui du barème ; 0 s'il n'y en a pas."""
        return round(sum(critere.points for critere in self.bareme), 2)

    @property
    def classes_du_professeur(self) -> list[str]:
        return [classe for module in self.modules for classe in module.classes]

    @property
    def classes_fournies(self) -> list[str]:
        """Celles que les élèves n'écrivent pas. Un squelette fournit celle qui n'est pas exigée."""
        return [
            classe
            for classe in METHODES
            if self.structures_fournies
            or classe in self.classes_du_professeur
            or (self.forme != LIBRE and classe.lower() not in self.exige)
        ]

    @property
    def etapes_fournies(self) -> list[int]:
        return [ETAPE_DE_LA_CLASSE[classe] for classe in self.classes_fournies]

    def etapes_a_ecrire(self, critere: Critere) -> list[int]:
        """Celles de ce critère qui ne sont pas fournies."""
        return [etape for etape in critere.etapes if etape not in self.etapes_fournies]
