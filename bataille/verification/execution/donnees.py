"""Les fichiers de la copie, tels que le programme doit les trouver à chaque exécution."""

from __future__ import annotations

import os
import posixpath
import shutil
from contextlib import suppress
from pathlib import Path

from ...outils.lecteur import decoder
from .incidents import sauf_disque_plein


class Donnees:
    def __init__(self, racine: Path) -> None:
        self._racine = racine
        self._contenus = {chemin: _lire(chemin) for chemin in self._chemins()}

    def _chemins(self) -> list[Path]:
        """Ceux des dossiers et des fichiers de la copie, sans ce que Python y a compilé."""
        chemins = []
        for parent, dossiers, fichiers in os.walk(self._racine):
            if "__pycache__" in dossiers:
                dossiers.remove("__pycache__")
            chemins += [Path(parent, nom) for nom in [*dossiers, *fichiers]]
        return chemins

    def remettre(self) -> None:
        """Efface ce que le programme a créé, et rétablit ce qu'il a changé."""
        for chemin in self._chemins():
            if chemin not in self._contenus:
                with suppress(OSError):
                    _effacer(chemin)
        for chemin, contenu in self._contenus.items():
            if contenu is not None and _lire(chemin) != contenu:
                with sauf_disque_plein():
                    chemin.parent.mkdir(parents=True, exist_ok=True)
                    chemin.write_bytes(contenu)

    def passer_en_utf8(self) -> bool:
        """Vrai si un texte était en cp1252, que lit open() sous Windows."""
        textes = {f: c for f, c in self._contenus.items() if c and b"\0" not in c}
        return self._changer({f: decoder(contenu).encode() for f, contenu in textes.items()})

    def trouver_comme_windows(self, nom: str, principal: str) -> bool:
        """Vrai si ce nom désigne un fichier, avec les barres et la casse de Windows."""
        voulu = (self._racine / principal).parent / nom
        cle = posixpath.normpath(voulu.as_posix().replace("\\", "/")).lower()
        trouves = [c for f, c in self._contenus.items() if c and f.as_posix().lower() == cle]
        return self._changer({voulu: trouves[0]} if trouves else {})

    def _changer(self, contenus: dict[Path, bytes]) -> bool:
        change = any(self._contenus.get(chemin) != contenu for chemin, contenu in contenus.items())
        self._contenus.update({d: None for chemin in contenus for d in chemin.parents})
        self._contenus.update(contenus)
        self.remettre()
        return change


def _effacer(chemin: Path) -> None:
    if chemin.is_dir():
        shutil.rmtree(chemin)
    else:
        chemin.unlink()


def _lire(chemin: Path) -> bytes | None:
    return chemin.read_bytes() if chemin.is_file() else None
