"""Les fichiers de l'élève dans la page.

Un fichier a un `nom`, un `texte` s'il se lit, et ses `octets` (en base 64) tant qu'il n'est pas
retouché. Un carnet garde toujours les siens : son `texte` ne montre que les cellules de code.
Sa `date`, en millisecondes, est celle de sa dernière modification. S'il attend d'être réuni au code
de l'élève, `recu_de` nomme le partenaire qui l'a écrit, ou est vide.
"""

from __future__ import annotations

import io
import time
from collections.abc import Mapping, Sequence
from os.path import commonpath
from pathlib import Path, PurePosixPath
from typing import Any, Dict

from ...classe import archives
from ...classe.tri.dossiers import MOODLE
from ...classe.tri.sources import TAILLE_MAX
from ...coeur.erreurs import ErreurBataille
from ...devoir.sujet import est_un_outil
from ...outils.lecteur import MEGAOCTET, decoder, normaliser
from ...reunion import carnet
from ...verification.source.carnets import mettre_a_plat
from ...verification.source.programme import FICHIERS_MAX
from .. import fichiers_en_memoire
from ..fichiers_en_memoire import depuis_base64, en_base64

Fichier = Dict[str, Any]

RAPPORT = "rapport.md"
TEXTE_MAX = 5 * MEGAOCTET
AFFICHAGES = (".txt", ".log", ".out")
_TEXTES = (".py", ".pyw", ".md", ".csv", *AFFICHAGES)


def ouvrir(depot: str) -> list[Fichier]:
    """Les fichiers déposés, sortis de leurs zips et du dossier qui les contient tous."""
    contenus = _deballer(Path(depot))
    if not contenus:
        raise ErreurBataille("ce dépôt ne contient aucun fichier de votre projet")
    racine = PurePosixPath()
    if any(est_un_programme(chemin.name) for chemin in contenus):  # « images/ » reste un dossier
        racine = PurePosixPath(commonpath([chemin.parent for chemin in contenus]))
    relatifs = {str(chemin.relative_to(racine)): octets for chemin, octets in contenus.items()}
    dates = _dates(Path(depot))
    return [{**f, "date": dates.get(racine / f["nom"], 0)} for f in lire(relatifs, racine.name)]


def lire(contenus: Mapping[str, bytes], dossier: str = "") -> list[Fichier]:
    """Ces fichiers, et les modules qu'écrivent leurs carnets."""
    fichiers: dict[str, Fichier] = {}
    for nom, octets in contenus.items():
        textes = _textes(nom, octets)
        fichiers[nom] = {"nom": nom, "dossier": dossier, "octets": en_base64(octets)}
        if nom in textes:
            fichiers[nom]["texte"] = textes.pop(nom)
        for module, texte in textes.items():
            fichiers.setdefault(module, {"nom": module, "texte": texte})
    return list(fichiers.values())


def avec_ce_texte(fichier: Fichier, texte: str) -> Fichier:
    """Le même, comme si l'élève venait d'y taper ce texte."""
    if fichier.get("texte") == texte:
        return fichier
    retouche = {**fichier, "texte": texte, "date": 1000 * time.time()}
    if not est_un_carnet(fichier["nom"]):
        retouche.pop("octets", None)
    return retouche


def renumeroter(fichiers: Sequence[Fichier]) -> list[Fichier]:
    """Les mêmes, où le texte de chaque carnet est celui dont le verdict comptera les lignes."""
    octets = contenus([fichier for fichier in fichiers if "texte" in fichier])
    return [
        {**f, "octets": en_base64(octets[nom]), "texte": _textes(nom, octets[nom])[nom]}
        if est_un_carnet(nom := f["nom"])
        else f
        for f in fichiers
    ]


def contenus(fichiers: Sequence[Fichier]) -> dict[str, bytes]:
    """Les octets de chaque fichier, par nom."""
    textes = {f["nom"]: f["texte"] for f in fichiers if "texte" in f}
    resultat = {}
    for fichier in fichiers:
        nom, octets = fichier["nom"], depuis_base64(fichier.get("octets", ""))
        if est_un_carnet(nom):
            octets = carnet.retoucher(octets, nom, textes)
        elif "octets" not in fichier:
            octets = textes[nom].encode(errors="replace")
        resultat[nom] = octets
    return resultat


def ecrire(fichiers: Sequence[Fichier]) -> Path:
    """Leur dossier, nommé comme celui d'où ils viennent : un programme peut s'importer ainsi."""
    if not any(est_un_programme(f["nom"]) and f.get("texte", "").strip() for f in fichiers):
        raise ErreurBataille("écrivez ou déposez d'abord un programme")
    nom = next((f["dossier"] for f in fichiers if f.get("dossier")), "projet")
    return fichiers_en_memoire.ecrire(contenus(fichiers), nom)


def _deballer(dossier: Path) -> dict[PurePosixPath, bytes]:
    """Le contenu de chaque fichier, sorti de son zip, sans les outils du sujet."""
    fichiers = [
        fichier
        for depose in archives.lister_le_dossier(dossier)
        for fichier in archives.deplier(depose, TAILLE_MAX)
        if fichier.nom
    ]
    _exiger_un_seul_projet(fichiers)
    lus = {PurePosixPath(*map(archives.sans_zip, f.chemin)): f.lire() for f in fichiers}
    return {c: octets for c, octets in lus.items() if not est_un_outil(c.name, octets)}


def _dates(dossier: Path) -> dict[PurePosixPath, float]:
    """Celle de chaque fichier. `deplier` donne à tout un zip la même, celle où on l'a rendu."""
    dates = {}
    for depose in archives.lister_le_dossier(dossier):
        chemin = PurePosixPath(*map(archives.sans_zip, depose.chemin))
        dates[chemin] = 1000 * depose.date
        if depose.extension == ".zip":
            for fichier in archives.lister_le_zip(io.BytesIO(depose.lire()), depose.nom):
                dates[chemin.joinpath(*fichier.chemin)] = 1000 * fichier.date
    return dates


def _exiger_un_seul_projet(fichiers: Sequence[archives.Fichier]) -> None:
    """Refuse un fichier illisible, les rendus de toute une classe, ou un dépôt trop gros."""
    for fichier in fichiers:
        if fichier.erreur:
            raise ErreurBataille(fichier.erreur)
    if _compter_les_rendus_de_moodle(fichiers) > 1:
        raise ErreurBataille("il y a là plusieurs rendus : voyez « Corriger une classe »")
    if len(fichiers) > FICHIERS_MAX or sum(f.taille for f in fichiers) > TAILLE_MAX:
        limite = f"{FICHIERS_MAX} fichiers et {TAILLE_MAX // MEGAOCTET} Mo"
        raise ErreurBataille(f"un projet ne peut pas dépasser {limite}")


def _compter_les_rendus_de_moodle(fichiers: Sequence[archives.Fichier]) -> int:
    reconnus = [MOODLE.fullmatch(nom) for fichier in fichiers for nom in fichier.chemin]
    return len({(rendu["nom"], rendu["numero"]) for rendu in reconnus if rendu})


def _textes(nom: str, octets: bytes) -> dict[str, str]:
    """Ce qui s'en lit dans l'éditeur, par nom : un carnet peut écrire des modules."""
    if est_un_carnet(nom):
        return mettre_a_plat(decoder(octets), nom)
    if not nom.lower().endswith(_TEXTES):
        return {}
    if len(octets) > TEXTE_MAX:
        raise ErreurBataille(f"« {nom} » dépasse la limite de {TEXTE_MAX // MEGAOCTET} Mo")
    if "\0" in (texte := decoder(octets)):
        raise ErreurBataille(f"« {nom} » n'est pas un fichier texte")
    return {nom: normaliser(texte)}


def extension_de(nom: str) -> str:
    return PurePosixPath(nom).suffix.lower()


def est_un_programme(nom: str) -> bool:
    return extension_de(nom) in archives.PROGRAMMES


def est_un_carnet(nom: str) -> bool:
    return extension_de(nom) == ".ipynb"
