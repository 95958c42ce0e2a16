"""Quand plus aucune carte ne bouge : trouver la boucle qui tourne, et dire si elle peut finir."""

from __future__ import annotations

import ast
import threading
import traceback
from collections.abc import Mapping
from types import FrameType
from typing import Callable, Iterable, Tuple

from ..source.lieux import Lieu
from ..source.syntaxe import blocs, instructions
from .mouvements import Fin

# Les lignes de ceux de ces cadres qui sont à l'élève.
Situer = Callable[[Iterable[Tuple[FrameType, int]]], Tuple[Lieu, ...]]


class BoucleSuspecte:
    """Les lignes qu'exécute un programme immobile, jusqu'à son pas numéro `dernier_pas`."""

    def __init__(self, sources: Mapping[str, str], situer: Situer, dernier_pas: int) -> None:
        self._sources, self._situer = sources, situer
        self.dernier_pas = dernier_pas
        self._lignes: dict[FrameType, set[int]] = {}
        self._nombres_au_debut: dict[FrameType, dict[str, object]] = {}

    def noter(self, cadre: FrameType) -> None:
        if cadre not in self._lignes:
            self._lignes[cadre] = set()
            self._nombres_au_debut[cadre] = _nombres(cadre)
        self._lignes[cadre].add(cadre.f_lineno)

    def conclure(self, cadre: FrameType, avec_du_hasard: bool) -> Fin:
        """« boucle » si elle ne peut plus finir, sinon « coupee ».

        La ligne citée est celle de la plus petite boucle qui contient toutes les lignes notées.
        """
        notes = [appel for appel, _ligne in traceback.walk_stack(cadre) if appel in self._lignes]
        exterieur = notes[-1]
        (lieu,) = self._situer([(exterieur, exterieur.f_lineno)])
        source = self._sources[lieu.fichier]
        boucle = _plus_petite_boucle(source, self._lignes[exterieur])
        if boucle is None:
            return Fin("coupee", (lieu,))
        peut_finir = (
            isinstance(boucle, ast.For)
            or avec_du_hasard
            or threading.active_count() > 1
            or self._un_compteur_avance(exterieur, instructions(source)[boucle.lineno].lus)
        )
        appelants = self._situer(traceback.walk_stack(exterieur))[1:]
        appels = (lieu._replace(ligne=boucle.lineno), *appelants)
        return Fin("coupee" if peut_finir else "boucle", appels)

    def _un_compteur_avance(self, cadre: FrameType, noms: Iterable[str]) -> bool:
        avant, apres = self._nombres_au_debut[cadre], _nombres(cadre)
        return any(avant.get(nom) != apres.get(nom) for nom in noms)


def _plus_petite_boucle(source: str, lignes: set[int]) -> ast.stmt | None:
    for bloc in blocs(source, *lignes):
        if isinstance(bloc, (ast.While, ast.For)):
            return bloc
    return None


def _nombres(cadre: FrameType) -> dict[str, object]:
    variables = {**cadre.f_globals, **cadre.f_locals}
    return {nom: valeur for nom, valeur in variables.items() if type(valeur) in (int, float)}
