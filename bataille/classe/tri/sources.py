"""Ce que donne le professeur : des zips, des dossiers, des fichiers. Et leurs limites."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

from ...coeur.erreurs import ErreurBataille
from ...outils.fichiers import expliquer
from ...outils.francais import nombre
from ...outils.lecteur import MEGAOCTET
from .. import archives
from ..archives import Fichier
from ..classe import Eleve, Rendu
from ..designation import designer
from ..noms import auteur, est_un_nom_entier
from .dossiers import DE_CAPYTALE, MOODLE, Tri, trier_les_fichiers
from .fiches import detacher_les_fiches, fiche_du_projet
from .projets import restes_dans
from .vrac import Fournis

EN_VRAC = "projet"  # le nom d'une source faite de quelques fichiers
D_UN_AUTRE = "il est d'un autre élève, et n'est pas corrigé avec ce rendu"
RENDUS_MAX = 500
TOTAL_MAX = 2048 * MEGAOCTET
# Pour un rendu : au-delà, seule sa ligne est perdue.
TAILLE_MAX = 50 * MEGAOCTET
FICHIERS_MAX = 1000
PROFONDEUR_MAX = 20


class Source(NamedTuple):
    """Un zip, un dossier ou des fichiers donnés ensemble."""

    nom: str
    fichiers: list[Fichier]
    chemin: str = ""  # tel que le professeur l'a tapé ; dans la page, la somme de son contenu
    date: float = 0
    entiere: bool = True  # faux pour quelques fichiers pris dans un dossier


def ouvrir(chemins: Sequence[Path], ouverts: ExitStack) -> list[Source]:
    """Une source par zip ou dossier, et une pour les fichiers d'un même dossier.

    `ouverts` les fermera.
    """
    sources: dict[Path, Source] = {}
    isoles: dict[Path, Source] = {}
    for chemin in dict.fromkeys(chemins):
        try:
            if chemin.is_dir():
                sources[chemin] = Source(chemin.resolve().name, archives.lister_le_dossier(chemin))
            elif chemin.suffix.lower() == ".zip":
                flux = ouverts.enter_context(chemin.open("rb"))
                fichiers = archives.lister_le_zip(flux, chemin.name)
                sources[chemin] = Source(chemin.stem, fichiers, date=chemin.stat().st_mtime)
            else:
                voisins = isoles.setdefault(chemin.parent, Source(EN_VRAC, [], entiere=False))
                voisins.fichiers.append(archives.sur_le_disque(chemin))
        except OSError as erreur:
            raise ErreurBataille(f"impossible de lire « {chemin} » : {expliquer(erreur)}") from None
    return [
        source._replace(fichiers=_deplier(source.fichiers), chemin=chemin.as_posix())
        for chemin, source in [*sources.items(), *isoles.items()]
    ]


def trier(source: Source, fournis: Fournis, eleves: Sequence[Eleve] = ()) -> Tri:
    """Ses rendus. Si elle porte le nom d'un de ces `eleves` sur la liste, elle n'en fait qu'un."""
    inscrits = [eleve for eleve in eleves if eleve.sur_la_liste]
    tri = trier_les_fichiers(source.fichiers, source.nom, fournis)
    if len(tri.rendus) > RENDUS_MAX:
        raise ErreurBataille(f"{nombre(len(tri.rendus))} rendus : la limite est de {RENDUS_MAX}")
    de_capytale = any(ecarte.ecarte == DE_CAPYTALE for ecarte in tri.ecartes)
    if not de_capytale and not any(rendu.prefixe for rendu in tri.rendus):
        tri = _nommer_d_apres_la_source(tri, source, inscrits)
    noms = [*(eleve.nom for eleve in eleves), *(auteur(rendu.nom) for rendu in tri.rendus)]
    for rendu in tri.rendus:
        rendu.erreur = rendu.erreur or _obstacle(rendu.fichiers)
        _ecarter_les_restes(tri, rendu, restes_dans(rendu, fournis, noms))
        detacher_les_fiches(rendu, inscrits)
    return tri


def _ecarter_les_restes(tri: Tri, rendu: Rendu, restes: dict[str, list[Fichier]]) -> None:
    for adresse, fichiers in restes.items():
        tri.ecartes.append(Rendu(f"{rendu.nom}/{adresse}", fichiers, ecarte=D_UN_AUTRE))
        tri.restes.setdefault(rendu, []).extend(fichiers)
        rendu.fichiers = [fichier for fichier in rendu.fichiers if fichier not in fichiers]


def _est_d_un_eleve(source: Source, tri: Tri, eleves: Sequence[Eleve]) -> bool:
    """Vrai si son nom est sur la liste, ou si c'est un prénom et un nom pour un rendu au plus."""
    if designer(source.nom, eleves).en_entier:
        return True
    if not tri.ecartes and any(fiche_du_projet(rendu.fichiers) for rendu in tri.rendus):
        return False  # ce n'est que le dossier où le professeur range les zips
    return est_un_nom_entier(source.nom) and len(tri.rendus) <= 1


def _nommer_d_apres_la_source(tri: Tri, source: Source, eleves: Sequence[Eleve]) -> Tri:
    """« Zoé Petit.zip » est le rendu de Zoé, quel que soit le dossier qu'il contient."""
    mots = auteur(source.nom).split()
    seul = tri.rendus[0] if len(tri.rendus) == 1 else None
    if seul and seul.nom == source.nom:
        return tri
    if _est_d_un_eleve(source, tri, eleves):
        return Tri([Rendu(source.nom, source.fichiers, autre_nom=seul.nom if seul else "")])
    if mots and not tri.rendus and tri.ecartes:
        return Tri([Rendu(source.nom, source.fichiers)])
    if seul:
        seul.autre_nom = source.nom
    return tri


def depasse_les_limites(fichiers: Sequence[Fichier]) -> str | None:
    """Celle que dépasse le rendu fait de ces fichiers."""
    for mesure, limite, unite in (
        (sum(f.taille for f in fichiers) / MEGAOCTET, TAILLE_MAX // MEGAOCTET, "Mo"),
        (len(fichiers), FICHIERS_MAX, "fichiers"),
        (max((len(f.chemin) - 1 for f in fichiers), default=0), PROFONDEUR_MAX, "sous-dossiers"),
    ):
        if mesure > limite:
            return f"le rendu dépasse la limite de {nombre(limite)} {unite}"
    return None


def _obstacle(fichiers: list[Fichier]) -> str | None:
    """Ce qui empêche d'ouvrir tout le rendu."""
    erreurs = (fichier.erreur for fichier in fichiers if fichier.erreur)
    return depasse_les_limites(fichiers) or next(erreurs, None)


def _deplier(fichiers: list[Fichier]) -> list[Fichier]:
    contenu: list[Fichier] = []
    taille = 0
    for fichier in fichiers:
        depose = any(map(MOODLE.fullmatch, fichier.chemin))  # sinon, c'est peut-être une classe
        contenu += archives.deplier(fichier, TAILLE_MAX if depose else archives.ZIP_MAX)
        taille += min(fichier.taille, TAILLE_MAX)
        if taille > TOTAL_MAX or len(contenu) > archives.ENTREES_MAX:
            limite = f"{nombre(TOTAL_MAX // MEGAOCTET)} Mo ou {nombre(archives.ENTREES_MAX)}"
            raise ErreurBataille(f"déballés, les rendus dépassent la limite de {limite} fichiers")
    return [f._replace(chemin=_raccourcir(f.chemin)) for f in contenu]


def _raccourcir(chemin: tuple[str, ...]) -> tuple[str, ...]:
    """Le même, juste assez long pour être refusé : le tri descend dans chaque dossier."""
    return (*chemin[:-1][: 2 * PROFONDEUR_MAX], chemin[-1])
