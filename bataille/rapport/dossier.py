"""Les fichiers qu'un rapport insère : où il peut les prendre, et jusqu'à quelle taille."""

from __future__ import annotations

import os
import re
import unicodedata
from difflib import get_close_matches
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from ..coeur.erreurs import ErreurBataille, citer
from ..outils.fichiers import declarer_entree, expliquer
from ..outils.francais import nombre
from ..outils.lecteur import MEGAOCTET, lire_texte
from .extraits import extraire

IMAGES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".svg")
LANGAGES = {".py": "python", ".txt": ""}
# Très au-delà de cinq pages : ces limites évitent de composer longtemps pour refuser ensuite.
CARACTERES_MAX = 300_000
LIGNES_MAX = 5_000
MOT_MAX = 2_000
IMAGES_MAX = 30 * MEGAOCTET


class Ligne(NamedTuple):
    fichier: str  # vide pour le rapport lui-même
    numero: int
    texte: str

    @property
    def lieu(self) -> str:
        return f"ligne {self.numero}" + (f" de « {self.fichier} »" if self.fichier else "")


class Image(NamedTuple):
    ligne: int
    chemin: str
    contenu: bytes


class Dossier:
    """Lit le rapport et ses pièces, et garde la trace de tout ce qui sera imprimé."""

    def __init__(self, source: str, racine: str | None) -> None:
        if racine is not None and not os.path.isdir(racine):
            raise ErreurBataille(f"--racine : « {racine} » n'est pas un dossier")
        self.base = Path(os.path.realpath(os.path.dirname(source)))
        self.racines = {self.base, Path(os.path.realpath(racine or self.base))}
        self.lignes: list[Ligne] = []
        self.images: dict[str, Image] = {}
        self.texte = self._retenir("", list(enumerate(lire_texte(source).split("\n"), start=1)))

    def lire_code(self, chemin: str, nom: str) -> str:
        """Tout un fichier de texte, ou seulement la définition de `nom`."""
        texte = lire_texte(str(self._trouver(chemin)))
        if nom:
            return self._retenir(chemin, extraire(texte, nom, chemin))
        if not texte.strip():
            raise ErreurBataille(f"« {chemin} » est vide")
        return self._retenir(chemin, list(enumerate(texte.split("\n"), start=1)))

    def lire_image(self, chemin: str, ligne: int) -> str:
        """Rend le nom sous lequel la mise en page trouvera l'image."""
        reste = IMAGES_MAX - sum(len(image.contenu) for image in self.images.values())
        fichier = self._trouver(chemin)
        declarer_entree(fichier)
        try:
            with open(fichier, "rb") as flux:
                contenu = flux.read(reste + 1)
        except OSError as erreur:
            raise ErreurBataille(f"impossible de lire « {chemin} » : {expliquer(erreur)}") from None
        if len(contenu) > reste:
            raise ErreurBataille(
                f"avec « {chemin} », les images dépassent la limite de {IMAGES_MAX // MEGAOCTET} Mo"
            )
        # Sans extension, Typst reconnaît le format au contenu : un JPEG nommé .png passe.
        nom = f"image{len(self.images)}{'.svg' if chemin.lower().endswith('.svg') else ''}"
        self.images[nom] = Image(ligne, chemin, contenu)
        return nom

    def _retenir(self, fichier: str, lignes: list[tuple[int, str]]) -> str:
        nouvelles = [Ligne(fichier, numero, _nettoyer(texte)) for numero, texte in lignes]
        toutes = self.lignes + nouvelles
        if len(toutes) > LIGNES_MAX or sum(len(ligne.texte) for ligne in toutes) > CARACTERES_MAX:
            sujet = f"avec « {fichier} », le rapport" if fichier else "le rapport"
            raise ErreurBataille(
                f"{sujet} dépasse la limite de {nombre(LIGNES_MAX)} lignes"
                f" ou de {nombre(CARACTERES_MAX)} caractères"
            )
        for ligne in nouvelles:
            if any(len(mot) > MOT_MAX for mot in ligne.texte.split()):
                raise ErreurBataille(
                    f"{ligne.lieu} : un mot dépasse la limite de {nombre(MOT_MAX)} caractères"
                )
        self.lignes = toutes
        return "\n".join(ligne.texte for ligne in nouvelles)

    def _trouver(self, chemin: str) -> Path:
        portable = chemin.replace("\\", "/")
        if re.match(r"//|\w{2,}:", portable):
            raise ErreurBataille(
                f"{citer(chemin)} est une adresse : enregistrez ce fichier à côté du rapport"
            )
        # Les éditeurs écrivent une espace « %20 », et macOS décompose les accents.
        for ecriture in (portable, unquote(portable).replace("\0", "")):
            for forme in (ecriture, unicodedata.normalize("NFD", ecriture)):
                fichier = Path(os.path.realpath(self.base / forme))
                if self.racines.isdisjoint(fichier.parents):
                    raise ErreurBataille(
                        f"« {chemin} » est hors du dossier du rapport : copiez-y ce fichier,"
                        " ou autorisez son dossier avec --racine"
                    )
                if os.path.isfile(fichier):
                    return fichier
        raise ErreurBataille(f"« {chemin} » est introuvable{_suggerer(fichier)}")


def _nettoyer(texte: str) -> str:
    """Recompose les accents, et ôte le sélecteur invisible qui fait de ♠ un émoji."""
    return re.sub("[\ufe0e\ufe0f]", "", unicodedata.normalize("NFC", texte))


def _suggerer(absent: Path) -> str:
    try:
        voisins = {nom.lower(): nom for nom in os.listdir(absent.parent) if nom != absent.name}
    except OSError:
        return ""
    proches = get_close_matches(absent.name.lower(), voisins, n=1, cutoff=0.75)
    return f" ; est-ce « {voisins[proches[0]]} » ?" if proches else ""
