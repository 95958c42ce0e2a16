"""Voir un dossier ou un zip comme une liste de fichiers, sans rien extraire encore."""

from __future__ import annotations

import io
import os
import re
import unicodedata
import zlib
from collections.abc import Iterator
from functools import partial
from itertools import islice, takewhile
from pathlib import Path
from typing import IO, Callable, NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from ..coeur.erreurs import ErreurBataille
from ..outils.fichiers import expliquer
from ..outils.francais import nombre
from ..outils.lecteur import MEGAOCTET, decoder

ZIP_MAX = 1024 * MEGAOCTET
ENTREES_MAX = 100_000
FEUILLE, TRAVAIL = "correction.csv", ".rendus-"  # ce qu'une correction met dans son dossier

# Ce que déposent les systèmes et les éditeurs, en plus des noms cachés.
_PARASITES = {"__macosx", "__pycache__", "thumbs.db", "desktop.ini", "venv", "site-packages"}
_ZIP_ABIME = (BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError, OverflowError)
_CHIFFRE, _NOM_EN_UTF8 = 0x1, 0x800  # deux drapeaux du format zip


class Fichier(NamedTuple):
    """Un fichier sans nom tient la place d'un dossier vide : c'est peut-être un rendu."""

    chemin: tuple[str, ...]
    taille: int
    lire: Callable[[], bytes]

    @property
    def nom(self) -> str:
        return self.chemin[-1]

    @property
    def extension(self) -> str:
        return os.path.splitext(self.nom)[1].lower()


def lister_le_dossier(dossier: Path) -> list[Fichier]:
    fichiers = list(islice(_parcourir(dossier), ENTREES_MAX + 1))
    _verifier_le_nombre(len(fichiers), dossier.name)
    return _ranger(fichiers)


def lister_le_zip(flux: IO[bytes], nom: str) -> list[Fichier]:
    """`flux` doit rester ouvert tant qu'on lit les fichiers."""
    if flux.seek(0, os.SEEK_END) > ZIP_MAX:
        raise ErreurBataille(f"« {nom} » dépasse la limite de {nombre(ZIP_MAX // MEGAOCTET)} Mo")
    try:
        archive = ZipFile(flux)
    except (*_ZIP_ABIME, OSError):
        raise ErreurBataille(f"« {nom} » n'est pas un zip, ou il est abîmé") from None
    _verifier_le_nombre(len(archive.infolist()), nom)
    fichiers = []
    for entree in archive.infolist():
        *dossiers, dernier = re.split(r"[/\\]", _nom_dans_le_zip(entree))
        noms = [*(d for d in dossiers if d.strip(".")), dernier]  # ni « .. » ni racine
        chemin = tuple(map(_composer, takewhile(lambda nom: not _est_parasite(nom), noms)))
        if dernier and len(chemin) == len(noms):
            lire = partial(_extraire, archive, entree, dernier)
            fichiers.append(Fichier(chemin, entree.file_size, lire))
        else:
            fichiers.append(Fichier((*filter(None, chemin), ""), 0, bytes))
    return _ranger(fichiers)


def ouvrir(archive: Fichier) -> list[Fichier]:
    """Le contenu d'un zip, dans un dossier qui porte son nom et prend sa place."""
    dossier = (*archive.chemin[:-1], archive.nom[: -len(".zip")])
    fichiers = lister_le_zip(io.BytesIO(archive.lire()), archive.nom)
    return [fichier._replace(chemin=dossier + fichier.chemin) for fichier in fichiers]


def nom_de_fichier(nom: str) -> str:
    """Un nom que tous les systèmes acceptent, et qui ne sort pas de son dossier."""
    nom = "".join(c if c.isprintable() and c not in '<>:"/\\|?*' else "_" for c in nom)
    nom = re.sub(r"(?i)^(?=(con|prn|aux|nul|com\d|lpt\d) *(\.|$))", "_", nom.strip(". "))
    return nom.encode()[-100:].decode(errors="ignore") or "_"


def _parcourir(racine: Path) -> Iterator[Fichier]:
    """Les liens ne sont pas suivis : un rendu ne fait pas lire ce qui est hors de lui."""
    for dossier, sous_dossiers, noms in os.walk(racine):
        sous_dossiers[:] = [
            nom
            for nom in sous_dossiers
            if not _est_parasite(nom) and not _est_une_correction(Path(dossier, nom))
        ]
        parents = tuple(map(_nom_sur_le_disque, Path(dossier).relative_to(racine).parts))
        yield Fichier((*parents, ""), 0, bytes)
        for chemin in (Path(dossier, nom) for nom in noms if not _est_parasite(nom)):
            if os.path.isfile(chemin) and not chemin.is_symlink():
                nom = _nom_sur_le_disque(chemin.name)
                yield Fichier((*parents, nom), chemin.stat().st_size, partial(_lire, chemin))


def _est_une_correction(dossier: Path) -> bool:
    """Finie ou en cours : le professeur a pu l'écrire au milieu des rendus."""
    return os.path.exists(dossier / FEUILLE) or any(dossier.glob(f"{TRAVAIL}*"))


def _ranger(fichiers: list[Fichier]) -> list[Fichier]:
    """Dans l'ordre, et sans les dossiers qui ne sont pas vides."""
    fichiers = sorted(fichiers, key=lambda fichier: fichier.chemin)
    suivants = [*(fichier.chemin for fichier in fichiers[1:]), ()]
    return [
        fichier
        for fichier, suivant in zip(fichiers, suivants)
        if fichier.nom or suivant[: len(fichier.chemin) - 1] != fichier.chemin[:-1]
    ]


def _lire(chemin: Path) -> bytes:
    try:
        return chemin.read_bytes()
    except OSError as erreur:
        raise ErreurBataille(f"« {chemin.name} » est illisible : {expliquer(erreur)}") from None


def _extraire(archive: ZipFile, entree: ZipInfo, nom: str) -> bytes:
    if entree.flag_bits & _CHIFFRE:
        raise ErreurBataille(f"« {nom} » est protégé par un mot de passe")
    if entree.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # les seules que zipfile borne
        raise ErreurBataille(f"« {nom} » est compressé autrement que dans un zip ordinaire")
    try:
        with archive.open(entree) as flux:
            return flux.read(entree.file_size + 1)  # la taille annoncée peut mentir
    except (*_ZIP_ABIME, OSError):
        raise ErreurBataille(f"« {nom} » est abîmé dans le zip") from None


def _nom_dans_le_zip(entree: ZipInfo) -> str:
    """Sans le dire, macOS écrit les noms en UTF-8, et un Windows français en cp850."""
    if entree.flag_bits & _NOM_EN_UTF8:
        return entree.filename
    octets = entree.orig_filename.encode("cp437")
    try:
        return octets.decode()
    except UnicodeDecodeError:
        return octets.decode("cp850")


def _nom_sur_le_disque(nom: str) -> str:
    return _composer(decoder(os.fsencode(nom)))


def _composer(nom: str) -> str:
    """macOS range l'accent à part de sa lettre."""
    return unicodedata.normalize("NFC", nom)


def _est_parasite(nom: str) -> bool:
    return nom.startswith((".", "~$")) or nom.lower() in _PARASITES


def _verifier_le_nombre(entrees: int, nom: str) -> None:
    if entrees > ENTREES_MAX:
        raise ErreurBataille(f"« {nom} » dépasse la limite de {nombre(ENTREES_MAX)} fichiers")
