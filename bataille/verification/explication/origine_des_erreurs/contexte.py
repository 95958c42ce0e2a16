"""Ce que reçoit une recherche, et ce qu'elle rend."""

from __future__ import annotations

from typing import Callable, NamedTuple, Optional

from ...execution.mouvements import Erreur
from ...source.lieux import Lieu
from ...source.programme import Programme


class Contexte(NamedTuple):
    """Une erreur dont le message est connu, et le programme où chercher son origine."""

    nom: str  # ce que le motif a capturé
    erreur: Erreur
    programme: Programme

    @property
    def lieu(self) -> Lieu | None:
        """La ligne de l'erreur, si elle est dans le programme."""
        return self.erreur.appels[0] if self.erreur.appels else None


class Details(NamedTuple):
    """De quoi compléter le texte d'une explication."""

    lieu: Lieu | None = None  # la ligne à changer, si la recherche la connaît
    mot: str = ""
    classe: str = ""


class Explication(NamedTuple):
    texte: str
    lieu: Lieu | None = None
    machine: bool = False  # l'erreur tient à ce Python, et non à l'élève


Recherche = Callable[[Contexte], Optional[Details]]
