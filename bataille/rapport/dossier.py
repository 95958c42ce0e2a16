"""Les fichiers qu'un rapport insère : où il peut les prendre, et jusqu'à quelle taille."""

from __future__ import annotations

import os
import re
import unicodedata
from difflib import get_close_matches
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote, unquote

from ..coeur.erreurs import ErreurBataille
from ..outils.cellules import cellules_de_code
from ..outils.fichiers import declarer_entree, expliquer
from ..outils.francais import nombre
from ..outils.lecteur import CARNET_MAX, MEGAOCTET, lire_texte
from .extraits import extraire, extraire_du_carnet, lire_la_plage

IMAGES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".svg")
LANGAGES = {".py": "python", ".ipynb": "python", ".txt": ""}
# Très au-delà de cinq pages : ces limites évitent de composer longtemps pour refuser ensuite.
CARACTERES_MAX = 300_000
LIGNES_MAX = 5_000
MOT_MAX = 2_000
IMAGES_MAX = 30 * MEGAOCTET
# Un badge porte parfois son logo dans son adresse, qui n'est pas imprimée.
_ADRESSE_D_IMAGE = re.compile(
    r"""(!\[[^\[\]]*\]\(|src=["']?|^\[[^\[\]]*\]: *<?)(https?|data):\S+"""
)
# Tout signe qui peut avoir un sens en Markdown. « capture (1).png » reste lisible.
_A_PROTEGER = re.compile(r"(?P<parentheses>\([\w ]*\))|[^\w ./,'’+-]")


class LigneImprimee(NamedTuple):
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

    @property
    def est_un_dessin(self) -> bool:
        return self.chemin.lower().endswith(".svg")


class Dossier:
    """Lit le rapport et ses pièces, et garde la trace de tout ce qui sera imprimé."""

    def __init__(self, source: str, racine: str | None, dans_la_page: bool = False) -> None:
        if racine is not None and not os.path.isdir(racine):
            raise ErreurBataille(f"--racine : « {racine} » n'est pas un dossier")
        self.dans_la_page = dans_la_page
        self.base = Path(os.path.realpath(os.path.dirname(source)))
        self.racines = {self.base, Path(os.path.realpath(racine or self.base))}
        self.lignes: list[LigneImprimee] = []
        self.images: list[Image] = []
        self.texte = self._retenir("", list(enumerate(lire_texte(source).split("\n"), start=1)))

    def oublier_les_pieces(self) -> None:
        """Avant de relire le même rapport."""
        self.lignes = [ligne for ligne in self.lignes if not ligne.fichier]
        self.images = []

    def lire_code(self, chemin: str, nom: str) -> tuple[str, int]:
        """Tout un fichier, ou l'extrait que désigne `nom`, et le numéro de sa première ligne."""
        fichier = str(self._trouver(chemin))
        if chemin.lower().endswith(".ipynb"):
            cellules = cellules_de_code(lire_texte(fichier, CARNET_MAX), chemin)
            texte, lignes = extraire_du_carnet(cellules, nom, chemin)
        else:
            texte = lire_texte(fichier)
            lignes = extraire(texte, nom, chemin)
        pleines = [numero for numero, ligne in lignes if ligne.strip()]
        if not pleines:
            raise ErreurBataille(f"« {'#'.join(filter(None, [chemin, nom]))} » est vide")
        return self._retenir(chemin, lignes), pleines[0] if lire_la_plage(nom, texte) else 1

    def lire_image(self, chemin: str, ligne: int) -> Image:
        reste = IMAGES_MAX - sum(len(image.contenu) for image in self.images)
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
        return Image(ligne, chemin, contenu)

    def _retenir(self, fichier: str, lignes: list[tuple[int, str]]) -> str:
        nouvelles = [LigneImprimee(fichier, numero, _nettoyer(texte)) for numero, texte in lignes]
        toutes = self.lignes + nouvelles
        if len(toutes) > LIGNES_MAX or sum(len(ligne.texte) for ligne in toutes) > CARACTERES_MAX:
            sujet = f"avec « {fichier} », le rapport" if fichier else "le rapport"
            raise ErreurBataille(
                f"{sujet} dépasse la limite de {nombre(LIGNES_MAX)} lignes"
                f" ou de {nombre(CARACTERES_MAX)} caractères"
            )
        for ligne in nouvelles:
            if any(len(mot) > MOT_MAX for mot in _ADRESSE_D_IMAGE.sub("", ligne.texte).split()):
                raise ErreurBataille(
                    f"{ligne.lieu} : un mot dépasse la limite de {nombre(MOT_MAX)} caractères"
                )
        self.lignes = toutes
        return "\n".join(ligne.texte for ligne in nouvelles)

    def _trouver(self, chemin: str) -> Path:
        portable = chemin.replace("\\", "/")
        # Sur GitHub, « /images/a.png » part de la racine du dépôt.
        if portable.startswith("/") and os.path.isfile(self.base / portable.lstrip("/")):
            portable = portable.lstrip("/")
        # Les éditeurs écrivent une espace « %20 », et macOS décompose les accents.
        for ecriture in (portable, unquote(portable).replace("\0", "")):
            for forme in (ecriture, unicodedata.normalize("NFD", ecriture)):
                fichier = Path(os.path.realpath(self.base / forme))
                if self.racines.isdisjoint(fichier.parents):
                    raise ErreurBataille(self._expliquer_la_sortie(chemin))
                if os.path.isfile(fichier):
                    return fichier
        raise ErreurBataille(f"« {chemin} » est introuvable{_suggerer(fichier)}")

    def _expliquer_la_sortie(self, chemin: str) -> str:
        if self.dans_la_page:
            return f"« {chemin} » est hors du projet : ajoutez-y ce fichier avec « Ouvrir… »"
        return (
            f"« {chemin} » est hors du dossier du rapport : copiez-y ce fichier,"
            " ou autorisez son dossier avec --racine"
        )


def en_cible(chemin: str) -> str:
    """Ce qu'il faut écrire entre les parenthèses de ![](…) pour désigner ce fichier."""
    if unicodedata.is_normalized("NFD", chemin):  # `_trouver` essaie aussi cette forme
        chemin = unicodedata.normalize("NFC", chemin)
    return _A_PROTEGER.sub(lambda trouve: trouve["parentheses"] or quote(trouve[0]), chemin)


def est_une_adresse(chemin: str) -> bool:
    return bool(re.match(r"[/\\]{2}|\w{2,}:", chemin))


def _nettoyer(texte: str) -> str:
    """Recompose les accents ; ôte les couleurs d'un terminal et ce qui fait de ♠ un émoji."""
    return re.sub(r"\x1b\[[0-9;]*m|[\ufe0e\ufe0f]", "", unicodedata.normalize("NFC", texte))


def _suggerer(absent: Path) -> str:
    try:
        voisins = {nom.lower(): nom for nom in os.listdir(absent.parent) if nom != absent.name}
    except OSError:
        return ""
    proches = get_close_matches(absent.name.lower(), voisins, n=1, cutoff=0.75)
    return f" ; est-ce « {voisins[proches[0]]} » ?" if proches else ""
