"""Le bac à sable de la commande : un processus et un interpréteur neufs pour chaque rendu."""

from __future__ import annotations

import json
from collections.abc import Mapping
from typing import Callable

from ..coeur.erreurs import ErreurBataille
from ..verification.execution.sous_processus import Panne
from ..verification.serialisation import sans_verdict
from . import pyodide
from .processus import Depassement, interroger
from .rendu import arguments_pour


class BacASable:
    def __init__(self, signaler: Callable[[str], object]) -> None:
        """Python démarre ici une fois pour toutes, sans aucun code d'élève."""
        fichiers = pyodide.obtenir(signaler)
        try:
            self._fichiers = {**fichiers, "instantane": interroger(fichiers, None)}
        except ErreurBataille as erreur:
            raise ErreurBataille(
                f"aucun programme ne peut être vérifié : {erreur}.\n"
                "bataille.html (commande « page ») fait la même correction dans le navigateur."
            ) from None

    def examiner(self, dossier: str, contenus: Mapping[str, bytes], devoir: str = "") -> object:
        """Ce que rend `rendu.examiner`, ou la raison pour laquelle il a été arrêté."""
        arguments = arguments_pour(dossier, contenus, devoir)
        try:
            return json.loads(interroger(self._fichiers, arguments))
        except Depassement as erreur:
            return sans_verdict(str(erreur))
        except Panne as erreur:
            return sans_verdict(str(erreur), provisoire=True)
        except (ValueError, RecursionError):
            return sans_verdict("la vérification a rendu une réponse illisible")
