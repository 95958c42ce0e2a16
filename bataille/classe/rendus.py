"""Déballer ce que la classe a rendu : un dossier propre par groupe."""

from __future__ import annotations

import re
from collections.abc import Container, Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import NamedTuple

from ..coeur.erreurs import ErreurBataille
from ..outils.fichiers import expliquer
from ..outils.francais import nombre, sans_accents
from ..outils.lecteur import MEGAOCTET
from .archives import ZIP_MAX, Fichier, lister_le_dossier, lister_le_zip, nom_de_fichier, ouvrir
from .tri import MOODLE, Lot, trier

RENDUS_MAX = 500
TOTAL_MAX = 2048 * MEGAOCTET
# Pour un rendu : au-delà, seule sa ligne est perdue.
TAILLE_MAX = 50 * MEGAOCTET
FICHIERS_MAX = 1000
ZIPS_EMBOITES_MAX = 3
PROFONDEUR_MAX = 20

_OUTILS_DU_SUJET = ("verifier", "lecon")


class Rendu(NamedTuple):
    nom: str  # unique dans la classe
    dossier: Path
    erreur: str | None = None  # ce qui a empêché de tout déballer


def deballer(source: Path, travail: Path) -> list[Rendu]:
    """`source` est un zip ou un dossier ; `travail`, vide ou absent, reçoit les copies."""
    try:
        if source.is_dir():
            return _deballer(lister_le_dossier(source), source.resolve().name, travail)
        with source.open("rb") as flux:
            return _deballer(lister_le_zip(flux, source.name), source.stem, travail)
    except OSError as erreur:
        raise ErreurBataille(f"impossible de lire « {source} » : {expliquer(erreur)}") from None


def distinguer(nom: str, pris: Container[str]) -> str:
    """« Léa », puis « Léa (2) » ; `pris` est en minuscules, comme Windows voit les noms."""
    essais = (nom if rang == 1 else f"{nom} ({rang})" for rang in count(1))
    return next(essai for essai in essais if essai.lower() not in pris)


def _deballer(fichiers: list[Fichier], nom: str, travail: Path) -> list[Rendu]:
    lots = trier(list(_ouvrir_les_classes(fichiers)), nom)
    if not lots:
        raise ErreurBataille(f"aucun rendu dans « {nom} » : ni .py, ni .ipynb, ni .zip, ni .pdf")
    if len(lots) > RENDUS_MAX:
        raise ErreurBataille(f"{nombre(len(lots))} rendus : la limite est de {RENDUS_MAX}")
    rendus: list[Rendu] = []
    total = 0
    for lot in sorted(lots, key=_ordre_alphabetique):
        unique = distinguer(lot.nom.strip() or "sans nom", {r.nom.lower() for r in rendus})
        # Le dossier garde son nom, sous lequel un programme peut s'importer.
        rendu = Rendu(
            unique, travail / str(len(rendus) + 1) / nom_de_fichier(unique)[:40].rstrip(". ")
        )
        try:
            total += _copier(lot.fichiers, rendu.dossier)
        except ErreurBataille as erreur:
            rendu = rendu._replace(erreur=str(erreur))
            total += sum(chemin.stat().st_size for chemin in rendu.dossier.rglob("*"))
        if total > TOTAL_MAX:
            limite = nombre(TOTAL_MAX // MEGAOCTET)
            raise ErreurBataille(f"déballés, les rendus dépassent la limite de {limite} Mo")
        rendus.append(rendu)
    return rendus


def _ordre_alphabetique(lot: Lot) -> str:
    """« Émile » avant « Zoé », « groupe 2 » avant « groupe 10 »."""
    return re.sub(r"\d+", lambda n: n[0].zfill(20), sans_accents(lot.nom).lower())


def _ouvrir_les_classes(fichiers: list[Fichier]) -> Iterator[Fichier]:
    """Un zip qui vient de Moodle, ou qui est seul, est une classe entière et non un rendu."""
    reste = ZIP_MAX
    for fichier in fichiers:
        contenu = []
        depose = any(map(MOODLE.fullmatch, fichier.chemin))
        if fichier.extension == ".zip" and not depose and fichier.taille <= reste:
            reste -= fichier.taille
            with suppress(ErreurBataille):  # sa ligne le dira
                contenu = ouvrir(fichier)
        est_une_classe = any(MOODLE.fullmatch(nom) for f in contenu for nom in f.chemin)
        yield from contenu if contenu and (est_une_classe or len(fichiers) == 1) else [fichier]


def _copier(fichiers: list[Fichier], dossier: Path) -> int:
    """Rend le nombre d'octets lus. Un fichier illisible n'empêche pas de copier les autres."""
    a_copier = [(fichier, 0) for fichier in fichiers]
    taille = _verifier_les_limites(fichiers, 0, 0)
    erreurs = []
    for fichier, niveau in a_copier:
        try:
            if not fichier.nom:
                continue
            if fichier.extension != ".zip":
                _ecrire(fichier, dossier)
            elif niveau == ZIPS_EMBOITES_MAX:
                raise ErreurBataille(f"le rendu dépasse la limite de {niveau} zips emboîtés")
            else:
                contenu = ouvrir(fichier)
                taille = _verifier_les_limites(contenu, len(a_copier), taille)
                a_copier += [(interne, niveau + 1) for interne in contenu]
        except ErreurBataille as erreur:
            erreurs.append(erreur)
    if erreurs:
        raise erreurs[0]
    return taille


def _verifier_les_limites(nouveaux: list[Fichier], deja: int, taille: int) -> int:
    taille += sum(fichier.taille for fichier in nouveaux)
    for mesure, limite, unite in (
        (taille / MEGAOCTET, TAILLE_MAX // MEGAOCTET, "Mo"),
        (deja + len(nouveaux), FICHIERS_MAX, "fichiers"),
        (max((len(f.chemin) - 1 for f in nouveaux), default=0), PROFONDEUR_MAX, "sous-dossiers"),
    ):
        if mesure > limite:
            raise ErreurBataille(f"le rendu dépasse la limite de {nombre(limite)} {unite}")
    return taille


def _ecrire(fichier: Fichier, dossier: Path) -> None:
    contenu = fichier.lire()
    if fichier.nom.startswith(_OUTILS_DU_SUJET) and b"bataille.pyz" in contenu:
        return  # rendus avec le reste, ils passeraient pour le programme
    cible = dossier.joinpath(*map(nom_de_fichier, fichier.chemin))
    try:
        cible.parent.mkdir(parents=True, exist_ok=True)
        if cible.exists():
            voisins = {voisin.stem.lower() for voisin in cible.parent.iterdir()}
            cible = cible.with_name(distinguer(cible.stem, voisins) + cible.suffix)
        cible.write_bytes(contenu)
    except OSError as erreur:
        raise ErreurBataille(f"« {fichier.nom} » n'est pas copié : {expliquer(erreur)}") from None
