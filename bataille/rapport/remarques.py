"""Ce qu'on a à dire d'un rapport, ligne par ligne : tout est signalé d'un coup."""

from __future__ import annotations

from ..coeur.erreurs import ErreurBataille

ERREURS_MAX = 10


class Remarques:
    def __init__(self) -> None:
        self.consignes: set[int] = set()  # les lignes qui attendent une réponse
        self._avertissements: list[tuple[int, str]] = []
        self._erreurs: list[tuple[int, str]] = []

    @property
    def avertissements(self) -> list[str]:
        return _messages(self._avertissements)

    def avertir(self, ligne: int, cause: str) -> None:
        self._avertissements.append((ligne, cause))

    def refuser(self, ligne: int, cause: str) -> None:
        self._erreurs.append((ligne, cause))
        if len(self._erreurs) == ERREURS_MAX:
            self.conclure()

    def conclure(self) -> None:
        if self._erreurs:
            raise ErreurBataille("\n".join(_messages(self._erreurs)))


def _messages(remarques: list[tuple[int, str]]) -> list[str]:
    dans_l_ordre = sorted(dict.fromkeys(remarques), key=lambda remarque: remarque[0])
    return [f"ligne {ligne} : {cause}" for ligne, cause in dans_l_ordre]
