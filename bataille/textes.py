"""L'unique lecteur des textes de l'utilisateur, tels que ses logiciels les enregistrent.

UTF-8 avec ou sans BOM, UTF-16 (PowerShell), cp1252 (Bloc-notes) ; toute fin de ligne.
"""

from __future__ import annotations

import codecs
import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import BinaryIO

from .erreurs import ErreurBataille
from .fichiers import expliquer

MEGAOCTET = 2**20
_LIGNE_MAX = 1024 * MEGAOCTET


def nommer(chemin: str) -> str:
    return "l'entrée standard" if chemin == "-" else f"« {chemin} »"


def lire_texte(chemin: str, limite: int = MEGAOCTET) -> str:
    """Tout le texte d'un fichier (« - » : l'entrée standard), fins de ligne ramenées à \\n."""
    with _ouvrir(chemin) as flux:
        octets = flux.read(limite + 1)
    if len(octets) > limite:
        raise ErreurBataille(f"{nommer(chemin)} dépasse la limite de {limite / MEGAOCTET:g} Mo")
    encodage = _encodage_large(octets)
    texte = octets.decode(encodage, "replace") if encodage else _decoder(octets)
    if "\0" in texte:
        raise ErreurBataille(f"{nommer(chemin)} n'est pas un fichier texte")
    return texte.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def lire_lignes(chemin: str, largeur: int = 4096) -> Iterator[str]:
    """Les lignes d'un texte sans limite de taille, au fil de l'eau, coupées à `largeur`."""
    with _ouvrir(chemin) as flux:
        debut = flux.read(4)
        encodage = _encodage_large(debut)
        # latin-1 rend les octets tels quels : chaque ligne est décodée ensuite, pour elle-même.
        tampon = io.BufferedReader(_Recolle(debut, flux))
        texte = io.TextIOWrapper(tampon, encodage or "latin-1", "replace")
        while ligne := texte.readline(largeur):
            suite, lus = ligne, 0
            while suite and not suite.endswith("\n"):
                suite = texte.readline(MEGAOCTET)
                lus += len(suite)
                if lus > _LIGNE_MAX:  # sinon, un tube sans fin de ligne serait lu sans fin
                    raise ErreurBataille(f"{nommer(chemin)} a une ligne de plus de 1 Go")
            if not encodage and not ligne.isascii():
                ligne = _decoder(ligne.encode("latin-1"), coupe=len(ligne) == largeur)
            yield ligne.rstrip("\n").lstrip("\ufeff")


@contextmanager
def _ouvrir(chemin: str) -> Iterator[BinaryIO]:
    try:
        if chemin != "-":
            with open(chemin, "rb") as flux:
                yield flux
        elif hasattr(sys.stdin, "buffer"):
            yield sys.stdin.buffer
        else:  # IDLE n'offre que du texte, et l'entrée peut être fermée
            yield io.BytesIO(sys.stdin.read().encode() if sys.stdin else b"")
    except OSError as erreur:
        raise ErreurBataille(f"impossible de lire {nommer(chemin)} : {expliquer(erreur)}") from None


def _encodage_large(octets: bytes) -> str | None:
    """Reconnaît UTF-16 et UTF-32, à leur BOM ou aux octets nuls d'un début en ASCII."""
    if octets.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if octets.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    if octets[:4].count(0) in (1, 2):
        return "utf-16-be" if 0 in octets[0:4:2] else "utf-16-le"
    return None


def _decoder(octets: bytes, coupe: bool = False) -> str:
    try:
        return codecs.getincrementaldecoder("utf-8")().decode(octets, final=not coupe)
    except UnicodeDecodeError:
        return octets.replace(codecs.BOM_UTF8, b"", 1).decode("cp1252", "replace")


class _Recolle(io.RawIOBase):
    """Remet devant un flux les octets lus pour deviner son encodage : un tube ne recule pas."""

    def __init__(self, debut: bytes, flux: BinaryIO) -> None:
        self._debut = debut
        self._lire = getattr(flux, "read1", flux.read)

    def readable(self) -> bool:
        return True

    def readinto(self, tampon: memoryview) -> int:  # type: ignore[override]
        octets, self._debut = self._debut or self._lire(len(tampon)), b""
        tampon[: len(octets)] = octets
        return len(octets)
