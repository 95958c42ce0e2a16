"""Ce que donne une réunion."""

from __future__ import annotations

from dataclasses import dataclass


@dataclass(frozen=True)
class Apport:
    """Ce qui est pris au partenaire sans question, hors importations et commentaires."""

    fichier: str  # celui des miens qui le reçoit
    titre: str  # « Pile », « File.defiler », « le programme principal »
    etape: int | None


@dataclass(frozen=True)
class Desaccord:
    """Une question : ce que les deux ont écrit, chacun à sa façon, ou les essais du partenaire."""

    cle: str  # la même à chaque réunion des mêmes fichiers
    fichier: str
    titre: str
    etape: int | None
    mien: str  # rien, en face de ses essais
    sien: str
    autre_nom: str = ""  # celui que prendrait le sien, s'il est utile de garder les deux


@dataclass(frozen=True)
class Illisible:
    """Une erreur de syntaxe."""

    fichier: str
    ligne: int
    est_le_mien: bool
    fichier_recu: str  # celui du partenaire, qu'elle empêche de réunir


@dataclass(frozen=True)
class Reunion:
    textes: dict[str, str]  # mes programmes qui changent, et ceux que le partenaire a seul
    apports: list[Apport]
    desaccords: list[Desaccord]  # tous, quel que soit le choix
    illisibles: list[Illisible]
    mes_etapes: list[int]  # celles où j'avais déjà écrit quelque chose
