"""L'unique lecteur des fichiers de l'utilisateur."""

from __future__ import annotations

import codecs
import io
import json
import sys
from typing import NamedTuple

from ..coeur.erreurs import ErreurBataille
from .editeur import se_dit_terminal
from .fichiers import declarer_entree, expliquer

MEGAOCTET = 2**20
CARNET_MAX = 30 * MEGAOCTET  # un carnet garde ses sorties


class Debut(NamedTuple):
    texte: str
    coupe: bool  # le fichier continue au-delà


def nommer(chemin: str) -> str:
    return "l'entrée standard" if chemin == "-" else f"« {chemin} »"


def decoder(octets: bytes, entier: bool = True) -> str:
    """UTF-8 ou UTF-16 (PowerShell) ; à défaut cp1252, celui du Bloc-notes.

    Si le texte n'est pas `entier`, il peut s'arrêter au milieu d'un caractère.
    """
    decodeur = codecs.getincrementaldecoder(json.detect_encoding(octets))()
    try:
        return decodeur.decode(octets, final=entier)
    except UnicodeDecodeError:
        return octets.decode("cp1252", "replace")


def normaliser(texte: str) -> str:
    """Le texte sans sa marque d'encodage, fins de ligne ramenées à \\n."""
    return texte.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def lire_texte(chemin: str, limite: int = MEGAOCTET) -> str:
    """Tout le texte d'un fichier (« - » : l'entrée standard), fins de ligne ramenées à \\n."""
    octets = _lire(chemin, limite + 1)
    if len(octets) > limite:
        raise ErreurBataille(f"{nommer(chemin)} dépasse la limite de {limite / MEGAOCTET:g} Mo")
    texte = decoder(octets)
    if "\0" in texte:
        raise ErreurBataille(f"{nommer(chemin)} n'est pas un fichier texte")
    return normaliser(texte)


def lire_le_debut(chemin: str, limite: int) -> Debut:
    """Les lignes qui tiennent en `limite` octets : un programme qui boucle écrit sans fin."""
    octets = _lire(chemin, limite + 1)
    texte = normaliser(decoder(octets[:limite], entier=False))  # Ctrl-C aussi coupe n'importe où
    if len(octets) <= limite:
        return Debut(texte, coupe=False)
    return Debut(texte.rpartition("\n")[0], coupe=True)


def _lire(chemin: str, taille: int) -> bytes:
    try:
        if chemin != "-":
            declarer_entree(chemin)
            with open(chemin, "rb") as flux:
                return flux.read(taille)
        if isinstance(sys.stdin, io.TextIOWrapper):
            declarer_entree(0)  # « < donne.txt »
            return bytes(sys.stdin.buffer.read(taille))
        return _lire_la_fenetre().encode(errors="replace")
    except OSError as erreur:
        raise ErreurBataille(f"impossible de lire {nommer(chemin)} : {expliquer(erreur)}") from None


def _lire_la_fenetre() -> str:
    """Un éditeur n'offre que des lignes de texte : le `buffer` de Thonny porte ses ordres."""
    if sys.stdin is None:  # l'entrée est fermée
        return ""
    if se_dit_terminal(sys.stdin):
        print("Collez le texte, puis tapez Entrée et Ctrl-D.", file=sys.stderr)
    return "".join(iter(sys.stdin.readline, ""))
