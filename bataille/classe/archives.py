"""Voir un dossier ou un zip comme une liste de fichiers, sans rien extraire encore."""

from __future__ import annotations

import io
import os
import re
import unicodedata
import zlib
from collections.abc import Iterator
from datetime import datetime
from functools import partial
from itertools import count, islice, takewhile
from pathlib import Path
from typing import IO, Callable, NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from ..coeur.erreurs import ErreurBataille
from ..outils.fichiers import expliquer
from ..outils.francais import nombre
from ..outils.lecteur import MEGAOCTET, decoder

ZIP_MAX = 1024 * MEGAOCTET
ENTREES_MAX = 100_000
ZIPS_EMBOITES_MAX = 4
FEUILLE = "correction.csv"
MEMOIRE = "resultats-gardes"  # ce sous-dossier marque celui d'une correction
DE_MOODLE = "_assignsubmission_"  # dans le nom de tout ce qu'un élève y dépose
PROGRAMMES = (".py", ".pyw", ".ipynb")
AUTRES_ARCHIVES = (".rar", ".7z", ".tar", ".gz", ".tgz", ".xz")
RAPPORTS = (".pdf", ".doc", ".docx", ".odt", ".pages")

# Ce que déposent les systèmes et les éditeurs, en plus des noms cachés.
_PARASITES = {"__macosx", "__pycache__", "thumbs.db", "desktop.ini", "venv", "site-packages"}
_ZIP_ABIME = (BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError, OverflowError)
_CHIFFRE, _NOM_EN_UTF8 = 0x1, 0x800  # deux drapeaux du format zip


class Fichier(NamedTuple):
    """Un fichier sans nom tient la place d'un dossier vide : c'est peut-être un rendu."""

    chemin: tuple[str, ...]
    taille: int
    lire: Callable[[], bytes]
    erreur: str = ""  # pourquoi il ne peut pas être ouvert
    module: str = ""  # le nom sous lequel on l'importe, si ce n'est pas le sien
    date: float = 0  # de sa dernière modification, ou de celle du zip où on l'a rendu
    somme: str = ""  # celle de son contenu, une fois qu'une classe le garde

    @property
    def nom(self) -> str:
        return self.chemin[-1]

    @property
    def vrai_nom(self) -> str:
        """Son nom, sans l'extension que le Bloc-notes ou un navigateur ajoute à un programme."""
        return re.sub(r"(?i)(\.py|\.ipynb)\.(txt|json)$", r"\1", self.nom)

    @property
    def extension(self) -> str:
        return os.path.splitext(self.vrai_nom)[1].lower()

    @property
    def adresse(self) -> str:
        return "/".join(self.chemin)

    @property
    def dossier(self) -> str:
        return "/".join(self.chemin[:-1])

    def descendre(self, niveaux: int = 1) -> Fichier:
        return self._replace(chemin=self.chemin[niveaux:])


def lister_le_dossier(dossier: Path) -> list[Fichier]:
    fichiers = list(islice(_parcourir(dossier), ENTREES_MAX + 1))
    _verifier_le_nombre(len(fichiers), dossier.name)
    return _ranger(fichiers)


def lister_le_zip(flux: IO[bytes], nom: str, limite: int | None = None) -> list[Fichier]:
    """`flux` doit rester ouvert tant qu'on lit les fichiers."""
    limite = ZIP_MAX if limite is None else limite
    if flux.seek(0, os.SEEK_END) > limite:
        raise ErreurBataille(f"« {nom} » dépasse la limite de {nombre(limite // MEGAOCTET)} Mo")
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
            extraire = partial(_extraire, archive, entree, dernier)
            fichiers.append(Fichier(chemin, entree.file_size, extraire, date=_date(entree)))
        else:
            fichiers.append(Fichier((*filter(None, chemin), ""), 0, bytes))
    return _ranger(fichiers)


def deplier(archive: Fichier, limite: int) -> list[Fichier]:
    """Le contenu d'un zip et de ceux qu'il contient, jusqu'à `limite` octets de zips.

    Chacun devient un dossier du même nom ; celui qui ne s'ouvre pas reste, avec son `erreur`.
    """
    a_voir, fichiers, lus = [(archive, 0)], [], 0
    for fichier, niveau in a_voir:
        if fichier.extension != ".zip" or fichier.erreur:
            fichiers.append(fichier)
            continue
        try:
            if niveau == ZIPS_EMBOITES_MAX:
                raise ErreurBataille(f"le rendu dépasse la limite de {niveau} zips emboîtés")
            if (lus := lus + fichier.taille) > limite:
                megaoctets = nombre(limite // MEGAOCTET)
                raise ErreurBataille(f"« {fichier.nom} » dépasse la limite de {megaoctets} Mo")
            contenu = lister_le_zip(io.BytesIO(fichier.lire()), fichier.nom)
            _verifier_le_nombre(len(a_voir) + len(contenu), archive.nom)
        except ErreurBataille as erreur:
            fichiers.append(fichier._replace(erreur=str(erreur)))
        else:
            contenu = contenu or [Fichier(("",), 0, bytes)]
            for dedans in contenu:
                chemin = fichier.chemin + dedans.chemin
                # Moodle date chaque dépôt ; ailleurs, une date ne dit pas quand on a rendu.
                date = dedans.date if DE_MOODLE in dedans.adresse else fichier.date
                a_voir.append((dedans._replace(chemin=chemin, date=date), niveau + 1))
    return fichiers


def distinguer(nom: str, pris: set[str]) -> str:
    """« Léa », puis « Léa (2) ». Le nom rendu entre dans `pris`, en minuscules pour Windows."""
    essais = (nom if rang == 1 else f"{nom} ({rang})" for rang in count(1))
    libre = next(essai for essai in essais if essai.lower() not in pris)
    pris.add(libre.lower())
    return libre


def sans_zip(nom: str) -> str:
    return re.sub(r"(?i)\.zip$", "", nom)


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
        noms += [nom for nom in sous_dossiers if os.path.islink(Path(dossier, nom))]
        for chemin in (Path(dossier, nom) for nom in noms if not _est_parasite(nom)):
            nom = _nom_sur_le_disque(chemin.name)
            if os.path.islink(chemin):
                yield Fichier(
                    (*parents, nom), 0, bytes, f"« {nom} » est un lien : il n'est pas suivi"
                )
            elif os.path.isfile(chemin):
                yield sur_le_disque(chemin)._replace(chemin=(*parents, nom))


def sur_le_disque(chemin: Path) -> Fichier:
    etat, nom = chemin.stat(), _nom_sur_le_disque(chemin.name)
    return Fichier((nom,), etat.st_size, partial(lire, chemin), date=etat.st_mtime)


def _est_une_correction(dossier: Path) -> bool:
    """Finie ou en cours : le professeur a pu l'écrire au milieu des rendus."""
    return os.path.exists(dossier / MEMOIRE) or os.path.exists(dossier / FEUILLE)


def _ranger(fichiers: list[Fichier]) -> list[Fichier]:
    """Dans l'ordre, et sans les dossiers qui ne sont pas vides."""
    fichiers = sorted(fichiers, key=lambda fichier: fichier.chemin)
    suivants = [*(fichier.chemin for fichier in fichiers[1:]), ()]
    return [
        fichier
        for fichier, suivant in zip(fichiers, suivants)
        if fichier.nom or suivant[: len(fichier.chemin) - 1] != fichier.chemin[:-1]
    ]


def lire(chemin: Path) -> bytes:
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


def _date(entree: ZipInfo) -> float:
    try:
        return datetime(*entree.date_time).timestamp()
    except ValueError:  # certains outils n'en mettent pas
        return 0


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
