"""Vérifier les nombres de cartes affichés, sans savoir d'avance à quel moment ils sont pris."""

from __future__ import annotations

import re
from collections.abc import Hashable, Iterable, Sequence

from ..observations import Compte
from .paquets import Incoherence

# Des nombres de forme inconnue sont peut-être un score : ils ne comptent qu'une fois tombés
# juste ce nombre de fois, sans aucune erreur, et après avoir monté et descendu comme un tas.
EPREUVES = 3
_MEMOIRE_MAX = 500
_PARLE_DES_TAS = re.compile(r"carte|card|\b(?:tas|paquets?|mains?|piles?|files?)\b")


class VerificateurDeComptes:
    def __init__(self) -> None:
        self.verifies = 0
        self._apres_une_bataille = False
        self._partiels: list[tuple[int, int]] = []
        self._manque: Incoherence | None = None  # un compte partiel, pas encore complété
        self._reussites = {"": EPREUVES}  # par forme ; -1 pour celles qui ne sont pas des comptes
        self._moments: dict[Hashable, list[int]] = {}
        self._ecarts: dict[str, int] = {}  # entre les deux nombres, au dernier compte juste
        self._hausses, self._baisses = {""}, {""}  # les formes dont l'écart a ainsi varié
        self._rangs: dict[str, int] = {}
        self._habituel: int | None = None  # le moment du dernier compte juste

    def nouvelle_pose(self) -> None:
        self._rangs.clear()
        self._partiels = []

    def bataille_gagnee(self, tailles: Sequence[int], gagnant: int, tapis: int) -> None:
        """Note les tailles intermédiaires : une fonction récursive rend le tapis par morceaux."""
        self._apres_une_bataille = True
        self._partiels = [
            (tailles[0] - reste * (gagnant == 1), tailles[1] - reste * (gagnant == 2))
            for reste in range(2, tapis, 2)
        ]

    def verifier(
        self, compte: Compte, moments: Sequence[tuple[int, int]], situation: Hashable, pli: int
    ) -> None:
        """Lève Contradiction si ce compte, d'une forme déjà fiable, ne va à aucun des `moments`.

        Ce sont les tailles des tas aux instants où un programme peut les avoir prises. Dans une
        même `situation`, un même `print` les prend toujours au même instant.
        """
        forme = compte.forme
        reussites = self._reussites.get(forme, 0 if len(self._reussites) < _MEMOIRE_MAX else -1)
        if reussites < 0:
            return
        rang = self._rangs[forme] = self._rangs.get(forme, 0) + 1
        cle = (forme, rang, situation)
        candidats = self._moments.get(cle) or range(len(moments))
        sens = (compte.tailles, compte.tailles[::-1]) if forme else (compte.tailles,)
        justes = [k for k in candidats if moments[k] in sens]
        if justes:
            if len(self._moments) < _MEMOIRE_MAX:
                self._moments[cle] = justes
            # Un score à ±1 imite les tailles des tas jusqu'à la première bataille.
            if self._apres_une_bataille or _PARLE_DES_TAS.search(forme):
                self._reussites[forme] = reussites + 1
            ecart = compte.tailles[0] - compte.tailles[1]
            if forme in self._reussites:
                avant, self._ecarts[forme] = self._ecarts.get(forme, ecart), ecart
                if ecart != avant:
                    (self._hausses if ecart > avant else self._baisses).add(forme)
            self._habituel, self._manque = justes[0], None
            self.verifies += 1
            return
        partiel = any(tailles in self._partiels for tailles in sens)
        if reussites < EPREUVES or forme not in self._hausses & self._baisses:
            if not partiel:
                self._reussites[forme] = -1
            return
        # On cite le moment le plus vraisemblable : l'habituel, ou celui qui a le même total.
        total = sum(compte.tailles)
        k = max(candidats, key=lambda k: (k == self._habituel, sum(moments[k]) == total))
        # Si les cartes manquantes ne reviennent pas, la faute date de leur disparition.
        self._manque = self._manque or Incoherence(
            _decrire(moments[k]), _decrire(compte.tailles), (compte.ligne, pli)
        )
        if not partiel:
            raise self._manque


def decaler(tailles: Sequence[int], ecarts: Iterable[int]) -> list[tuple[int, int]]:
    """Les deux tailles, décalées ensemble de chaque écart, comme le fait une pose."""
    return [(tailles[0] + ecart, tailles[1] + ecart) for ecart in ecarts]


def _decrire(tailles: tuple[int, int]) -> str:
    return f"des tas de {tailles[0]} et {tailles[1]} cartes ({sum(tailles)} en tout)"
