"""L'unique lecteur des fichiers de l'utilisateur."""

from __future__ import annotations

import io
import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import cast

from ..coeur.erreurs import ErreurBataille
from .editeur import se_dit_terminal
from .fichiers import declarer_entree, expliquer

MEGAOCTET = 2**20
CARNET_MAX = 30 * MEGAOCTET  # un carnet garde ses sorties
_LIGNE_MAX = 1024 * MEGAOCTET


def nommer(chemin: str) -> str:
    return "l'entrée standard" if chemin == "-" else f"« {chemin} »"


def decoder(octets: bytes) -> str:
    """UTF-8 ou UTF-16 (PowerShell) ; à défaut cp1252, celui du Bloc-notes."""
    try:
        return octets.decode(json.detect_encoding(octets))
    except UnicodeDecodeError:
        return octets.decode("cp1252", "replace")


def normaliser(texte: str) -> str:
    """Le texte sans sa marque d'encodage, fins de ligne ramenées à \\n."""
    return texte.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def lire_texte(chemin: str, limite: int = MEGAOCTET) -> str:
    """Tout le texte d'un fichier (« - » : l'entrée standard), fins de ligne ramenées à \\n."""
    with _ouvrir(chemin) as flux:
        octets = flux.read(limite + 1)
    if len(octets) > limite:
        raise ErreurBataille(f"{nommer(chemin)} dépasse la limite de {limite / MEGAOCTET:g} Mo")
    texte = decoder(octets)
    if "\0" in texte:
        raise ErreurBataille(f"{nommer(chemin)} n'est pas un fichier texte")
    return normaliser(texte)


def lire_lignes(chemin: str, largeur: int = 4096) -> Iterator[str]:
    """Les lignes d'un texte sans limite de taille, au fil de l'eau, coupées à `largeur`."""
    with _ouvrir(chemin) as flux:
        encodage = json.detect_encoding(flux.peek(4))
        texte = io.TextIOWrapper(
            flux, encodage, "surrogateescape" if "8" in encodage else "replace"
        )
        while ligne := texte.readline(largeur):
            suite, lus = ligne, 0
            while suite and not suite.endswith("\n"):
                suite = texte.readline(MEGAOCTET)
                lus += len(suite)
                if lus > _LIGNE_MAX:  # sinon, un tube sans fin de ligne serait lu sans fin
                    raise ErreurBataille(f"{nommer(chemin)} a une ligne de plus de 1 Go")
            if not ligne.isascii():  # ce qui n'était pas de l'UTF-8 est relu en cp1252
                ligne = decoder(ligne.encode(errors="surrogateescape"))
            yield ligne.rstrip("\n")


@contextmanager
def _ouvrir(chemin: str) -> Iterator[io.BufferedReader]:
    try:
        if chemin != "-":
            declarer_entree(chemin)
            with open(chemin, "rb") as flux:
                yield flux
        elif isinstance(sys.stdin, io.TextIOWrapper) and hasattr(sys.stdin.buffer, "peek"):
            declarer_entree(0)  # « < donne.txt »
            yield cast(io.BufferedReader, sys.stdin.buffer)
        else:
            yield io.BufferedReader(io.BytesIO(_lire_la_fenetre().encode(errors="replace")))
    except OSError as erreur:
        raise ErreurBataille(f"impossible de lire {nommer(chemin)} : {expliquer(erreur)}") from None


def _lire_la_fenetre() -> str:
    """Un éditeur n'offre que des lignes de texte : le `buffer` de Thonny porte ses ordres."""
    if sys.stdin is None:  # l'entrée est fermée
        return ""
    if se_dit_terminal(sys.stdin):
        print("Collez le texte, puis tapez Entrée et Ctrl-D.", file=sys.stderr)
    return "".join(iter(sys.stdin.readline, ""))
