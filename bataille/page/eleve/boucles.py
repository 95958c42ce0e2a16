"""Savoir dans quelle boucle tourne le programme que la console exécute.

La page ne peut pas interroger un worker occupé, et suivre chaque ligne, comme le vérificateur,
ralentirait trop une longue partie. Chaque boucle est donc compilée de façon à compter ses tours :

    with boucle:
        while condition:
            boucle.tourner()
            ...
"""

from __future__ import annotations

import ast
import builtins
import os
import sys
from collections.abc import Mapping
from contextlib import suppress
from importlib.machinery import SOURCE_SUFFIXES, FileFinder, SourceFileLoader
from types import CodeType
from typing import Callable, cast

from ...verification.execution.compilation import compiler
from ...verification.source.lieux import Lieu

_NOM = "_boucles_de_la_console"  # parmi les builtins, où tous les modules le trouvent


class Boucles:
    """Celles d'un programme. `prevenir` apprend, de loin en loin, laquelle dure."""

    def __init__(self, prevenir: Callable[[Lieu | None], None]) -> None:
        self._prevenir = prevenir
        self._fichiers: Mapping[str, str] = {}
        self._toutes: list[_Boucle] = []
        self.en_cours: list[_Boucle] = []  # de la plus extérieure à la plus intérieure
        self.tours = 0  # ceux de toutes les boucles : c'est notre horloge
        self.prochaine_annonce = 0
        self.annoncee: Lieu | None = None

    def installer(self, fichiers: Mapping[str, str]) -> None:
        """Suit désormais ces fichiers, même importés. `fichiers` donne leur nom, par chemin."""
        self._fichiers = fichiers
        vars(builtins)[_NOM] = self._toutes
        dossiers = {os.path.dirname(chemin) for chemin in fichiers}
        compiler_un_module = self.compiler

        class Chargeur(SourceFileLoader):
            def get_code(self, nom: str) -> CodeType:
                return compiler_un_module(self.get_source(nom) or "", os.path.abspath(self.path))

        def chercher_dans(dossier: str) -> FileFinder:
            if os.path.abspath(dossier) not in dossiers:
                raise ImportError  # Python essaie alors ses propres chercheurs
            return FileFinder(dossier, (Chargeur, SOURCE_SUFFIXES))

        sys.path_hooks.insert(0, chercher_dans)

    def compiler(self, source: str, chemin: str) -> CodeType:
        """Son code, dont chaque ligne garde son numéro."""
        if chemin in self._fichiers:
            # Les « with » peuvent dépasser l'imbrication permise. Une vraie erreur reviendra.
            with suppress(SyntaxError, RecursionError):
                arbre = ast.parse(source, chemin)
                self._equiper(arbre, self._fichiers[chemin])
                return compiler(arbre, chemin)
        return compiler(source, chemin)

    def qui_dure(self) -> Lieu | None:
        """La plus extérieure des boucles qui ont fait un tour dans la seconde moitié du temps.

        Celles qui l'entourent attendent qu'elle finisse ; celles qu'elle contient finissent.
        """
        for boucle in self.en_cours:
            if 2 * boucle.dernier_tour >= self.tours:
                return boucle.lieu
        return self.en_cours[-1].lieu if self.en_cours else None

    def annoncer(self) -> None:
        """Ne dit que ce qui a changé : pour la page, tout message est un signe de vie."""
        self.prochaine_annonce = self.tours + self.tours // 4
        if (lieu := self.qui_dure()) != self.annoncee:
            self.annoncee = lieu
            self._prevenir(lieu)

    def _equiper(self, arbre: ast.Module, fichier: str) -> None:
        blocs = [
            bloc
            for noeud in ast.walk(arbre)
            for _champ, bloc in ast.iter_fields(noeud)
            if isinstance(bloc, list)
        ]
        for bloc in blocs:
            for rang, noeud in enumerate(bloc):
                if isinstance(noeud, (ast.While, ast.For)):
                    bloc[rang] = self._entourer(noeud, fichier)

    def _entourer(self, boucle: ast.While | ast.For, fichier: str) -> ast.With:
        """Le « with » qui la remplace."""
        sienne = f"{_NOM}[{len(self._toutes)}]"
        self._toutes.append(_Boucle(self, Lieu(fichier, boucle.lineno)))
        entourage = cast(ast.With, ast.parse(f"with {sienne}: {sienne}.tourner()").body[0])
        for noeud in ast.walk(entourage):
            ast.copy_location(noeud, boucle.test if isinstance(boucle, ast.While) else boucle.iter)
        boucle.body.insert(0, entourage.body[0])
        entourage.body = [boucle]
        return entourage


class _Boucle:
    def __init__(self, boucles: Boucles, lieu: Lieu) -> None:
        self._boucles, self.lieu = boucles, lieu
        self.dernier_tour = 0
        self._entrees = 0  # une fonction récursive y entre plusieurs fois

    def __enter__(self) -> None:
        if not self._entrees:
            self._boucles.en_cours.append(self)
        self._entrees += 1

    def tourner(self) -> None:
        boucles = self._boucles
        self.dernier_tour = boucles.tours = boucles.tours + 1
        if boucles.tours > boucles.prochaine_annonce:
            boucles.annoncer()

    def __exit__(self, erreur: object, *_details: object) -> None:
        self._entrees -= 1
        if not self._entrees:
            self._boucles.en_cours.remove(self)
            # Après une RecursionError ou une MemoryError, un appel de plus échouerait à son tour.
            if erreur is None and self._boucles.annoncee is self.lieu:
                self._boucles.annoncer()
