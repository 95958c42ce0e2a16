"""À qui est chaque fichier : d'après les noms de Moodle, ou à défaut d'après les dossiers."""

from __future__ import annotations

import os
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple

from ..coeur.erreurs import ErreurBataille
from ..outils.francais import nombre, sans_accents
from ..outils.lecteur import MEGAOCTET, decoder
from .archives import Fichier

PROGRAMMES = (".py", ".ipynb")
AUTRES_ARCHIVES = (".rar", ".7z", ".tar", ".gz", ".tgz", ".xz")
AUTRES_RAPPORTS = (".doc", ".docx", ".odt", ".pages")
_CODES, _DOCUMENTS = (*PROGRAMMES, ".zip", *AUTRES_ARCHIVES), (".pdf", *AUTRES_RAPPORTS)
_RENDUS = (*_CODES, *_DOCUMENTS)
A_PLAT_MAX = 1000

# Voir mod/assign/classes/downloader.php, dans Moodle : rien n'est traduit, le groupe par défaut
# n'a pas de numéro, et sans l'option des dossiers le nom du fichier vient à la suite.
MOODLE = re.compile(r"(?P<nom>.*?)(?P<numero>_\d+)?_assignsubmission_[a-z]+_?(?P<suite>.*)", re.S)
_IMPORT = re.compile(r'(?:^|")[ \t]*(?:from|import) +(\w+)', re.M)  # dans un carnet, après un "


class Lot(NamedTuple):
    """Les fichiers d'un groupe, encore dans le zip ou le dossier de la classe."""

    nom: str
    fichiers: list[Fichier]


def trier(fichiers: list[Fichier], nom: str) -> list[Lot]:
    """`nom` est celui de l'ensemble, qui sert s'il n'y a qu'un rendu."""
    par_depot: dict[tuple[str, str], list[Fichier]] = defaultdict(list)
    autres = []
    for fichier in fichiers:
        for rang, morceau in enumerate(fichier.chemin):
            if depot := MOODLE.fullmatch(morceau):
                chemin = tuple(filter(None, [depot["suite"], *fichier.chemin[rang + 1 :]]))
                a_sa_place = fichier._replace(chemin=chemin or fichier.chemin[-1:])
                par_depot[depot["nom"], depot["numero"]].append(a_sa_place)
                break
        else:
            autres.append(fichier)
    if not par_depot:
        return _par_dossier(autres, nom)
    lots = [Lot(eleve, siens) for (eleve, _), siens in par_depot.items()]
    emballage = _debut_commun(fichier.chemin[:-1] for fichier in fichiers)
    return _reunir_les_membres(lots) + _separer(_descendre(autres, len(emballage)))


def _reunir_les_membres(lots: list[Lot]) -> list[Lot]:
    """Un ancien Moodle répète le dépôt d'un groupe pour chaque membre, en « Groupe-Élève »."""
    if not all("-" in lot.nom for lot in lots):
        return lots
    jumeaux = defaultdict(list)
    for lot in lots:
        contenu = tuple((fichier.chemin, _signature(fichier)) for fichier in lot.fichiers)
        jumeaux[lot.nom.split("-")[0], contenu].append(lot)
    reunis = []
    for membres in jumeaux.values():
        groupe = "-".join(_debut_commun(lot.nom.split("-")[:-1] for lot in membres))
        noms = ", ".join(lot.nom[len(groupe) + 1 :] for lot in membres)
        reunis.append(Lot(f"{groupe} ({noms})", membres[0].fichiers) if membres[1:] else membres[0])
    return reunis


def _signature(fichier: Fichier) -> tuple[int, int]:
    return fichier.taille, hash(_code(fichier))


def _par_dossier(fichiers: list[Fichier], nom: str) -> list[Lot]:
    """Un dossier qui emballe tout le reste n'est pas un rendu, sauf s'il n'a qu'un programme."""
    if not any(fichier.extension in _RENDUS for fichier in fichiers):
        return []
    while len(racines := {f.chemin[0] for f in fichiers if f.chemin[1:] or _est_isole(f)}) == 1:
        if any(map(_est_isole, fichiers)):
            break
        nom, fichiers = racines.pop(), _descendre([f for f in fichiers if f.chemin[1:]], 1)
    lots = _separer(fichiers)
    programmes = [lot for lot in lots if any(f.extension in _CODES for f in lot.fichiers)]
    if len(programmes) == 1 and any(_est_isole(f) and _est_code(f) for f in fichiers):
        return [Lot(nom, fichiers)]
    return lots


def _separer(fichiers: list[Fichier]) -> list[Lot]:
    """Un rendu par dossier et par fichier isolé ; ce qu'un programme importe le suit."""
    isoles = list(filter(_est_isole, fichiers))
    dossiers = defaultdict(list)
    for fichier in fichiers:
        if fichier.chemin[1:]:
            dossiers[fichier.chemin[0]].append(fichier)
    if len(isoles) + len(dossiers) > A_PLAT_MAX:
        raise ErreurBataille(f"trop de rendus à trier : la limite est de {nombre(A_PLAT_MAX)}")
    besoins = {f.nom: _besoins(f, isoles, dossiers) for f in isoles if _est_code(f)}
    importes: set[str] = set()
    for nom in sorted(besoins, key=lambda nom: -len(besoins[nom])):
        if nom not in importes:  # de deux fichiers qui s'importent l'un l'autre, il en reste un
            importes.update(fichier.chemin[0] for fichier in besoins[nom])
    lots = {nom: _descendre(siens, 1) for nom, siens in dossiers.items() if nom not in importes}
    documents_en_dernier = sorted(isoles, key=lambda f: f.extension in _DOCUMENTS)
    for fichier in documents_en_dernier:
        if fichier.nom not in importes:
            nom = os.path.splitext(fichier.nom)[0]
            if fichier.extension in _DOCUMENTS:  # « rapport_Zoé.pdf » est à « Zoé »
                auteurs = [autre for autre in lots if _mots(autre) in _mots(nom)]
                nom = max(auteurs, key=len, default=nom)
            lots.setdefault(nom, []).extend([fichier, *besoins.get(fichier.nom, [])])
    return [Lot(nom, siens) for nom, siens in lots.items()]


def _besoins(
    programme: Fichier, isoles: list[Fichier], dossiers: dict[str, list[Fichier]]
) -> list[Fichier]:
    """Les fichiers et les dossiers voisins que `programme` importe, de proche en proche."""
    trouves, vus = [programme], {programme}
    for fichier in trouves:
        for module in sorted(set(_IMPORT.findall(_code(fichier)))):
            nom = re.compile(rf"{module}( ?\(\d+\))?\.py")
            voisins = [f for f in isoles if nom.fullmatch(f.nom)] + dossiers.get(module, [])
            trouves += [voisin for voisin in voisins if voisin not in vus]
            vus.update(voisins)
    return trouves[1:]


def _est_isole(fichier: Fichier) -> bool:
    return len(fichier.chemin) == 1 and fichier.extension in _RENDUS


def _est_code(fichier: Fichier) -> bool:
    return fichier.extension in PROGRAMMES


def _code(fichier: Fichier) -> str:
    with suppress(ErreurBataille):  # la ligne du groupe le dira
        if _est_code(fichier) and fichier.taille <= MEGAOCTET:
            return decoder(fichier.lire())
    return ""


@lru_cache(maxsize=2 * A_PLAT_MAX)
def _mots(nom: str) -> str:
    return " ".join(["", *re.findall(r"[^\W_]+", sans_accents(nom).lower()), ""])


def _debut_commun(suites: Iterable[Sequence[str]]) -> tuple[str, ...]:
    return tuple(mots[0] for mots in takewhile(lambda mots: len(set(mots)) == 1, zip(*suites)))


def _descendre(fichiers: list[Fichier], niveaux: int) -> list[Fichier]:
    return [fichier._replace(chemin=fichier.chemin[niveaux:]) for fichier in fichiers]
