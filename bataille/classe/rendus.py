"""De ce que donne le professeur à la liste des rendus, triée et sans homonymes."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Container, Sequence
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from ..coeur.erreurs import ErreurBataille
from ..outils.fichiers import expliquer
from ..outils.francais import nombre, sans_accents
from ..outils.lecteur import MEGAOCTET
from . import archives, noms
from .archives import RAPPORTS, Fichier, distinguer
from .attribution import MOODLE, Ecarte, Rendu, Tri, attribuer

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
    remplace: bool = False  # ses rendus mettent à jour ceux du même nom, même sans numéro
    chemin: str = ""  # tel que le professeur l'a tapé
    somme: str = ""  # dans la page, où elle n'a pas de chemin, celle de son contenu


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
                sources[chemin] = Source(chemin.stem, archives.lister_le_zip(flux, chemin.name))
            else:
                lire = partial(archives.lire, chemin)
                fichier = Fichier((chemin.name,), chemin.stat().st_size, lire)
                isoles.setdefault(chemin.parent, Source("projet", [])).fichiers.append(fichier)
        except OSError as erreur:
            raise ErreurBataille(f"impossible de lire « {chemin} » : {expliquer(erreur)}") from None
    return [
        source._replace(fichiers=_deplier(source.fichiers), chemin=chemin.as_posix())
        for chemin, source in [*sources.items(), *isoles.items()]
    ]


def trier(sources: Sequence[Source], fournis: Container[str] = ()) -> Tri:
    """Les rendus de toutes ces sources, dans l'ordre alphabétique."""
    tri = Tri()
    rangs: dict[str, int] = {}  # celui de la source de chaque rendu
    origines: set[str] = set()
    for rang, source in enumerate(sources):
        nouveau = attribuer(source.fichiers, source.nom, fournis)
        if not nouveau.rendus and len(sources) == 1:
            raise ErreurBataille(_expliquer_le_vide(source, nouveau))
        if not nouveau.rendus and noms.auteur(source.nom):
            nouveau = Tri([Rendu(source.nom, source.fichiers)])
        if len(tri.rendus) + len(nouveau.rendus) > 2 * RENDUS_MAX:
            raise ErreurBataille(f"trop de rendus : la limite est de {RENDUS_MAX}")
        tri.ecartes += nouveau.ecartes
        for rendu in nouveau.rendus:
            rendu.erreur = rendu.erreur or _obstacle(rendu.fichiers)
            anciens = [ancien for ancien in tri.rendus if _a_le_meme_nom(ancien, rendu)]
            deja_venu = len(anciens) == 1 and rangs[anciens[0].origine] < rang
            if anciens and rendu.prefixe and rangs[anciens[0].origine] == rang:
                _dedoubler(anciens[0], rendu, tri)
            elif deja_venu and (rendu.prefixe or source.remplace):
                _mettre_a_jour(anciens[0], rendu, source.nom, tri)
                rangs[anciens[0].origine] = rang
            else:
                tri.homonymes += [rendu.nom] * deja_venu
                rendu.source = source.chemin or source.somme
                rendu.origine = distinguer(rendu.prefixe or f"{rendu.source}/{rendu.nom}", origines)
                rangs[rendu.origine] = rang
                tri.rendus.append(rendu)
    if len(tri.rendus) > RENDUS_MAX:
        raise ErreurBataille(f"{nombre(len(tri.rendus))} rendus : la limite est de {RENDUS_MAX}")
    _nommer(
        tri.rendus, {origine: _titre(sources[rang], sources) for origine, rang in rangs.items()}
    )
    return tri


def _a_le_meme_nom(ancien: Rendu, nouveau: Rendu) -> bool:
    if nouveau.prefixe:
        return ancien.prefixe == nouveau.prefixe
    return noms.cles(ancien.nom) == noms.cles(nouveau.nom)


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


def _expliquer_le_vide(source: Source, tri: Tri) -> str:
    if tri.ecartes:
        fichier, raison = tri.ecartes[0]
        return f"aucun rendu dans « {source.nom} » ; « {fichier} » est mis de côté : {raison}"
    return f"aucun rendu dans « {source.nom} » : ni .py, ni .ipynb, ni .zip, ni .pdf"


def _obstacle(fichiers: list[Fichier]) -> str | None:
    """Ce qui empêche d'ouvrir tout le rendu."""
    for mesure, limite, unite in (
        (sum(f.taille for f in fichiers) / MEGAOCTET, TAILLE_MAX // MEGAOCTET, "Mo"),
        (len(fichiers), FICHIERS_MAX, "fichiers"),
        (max((len(f.chemin) - 1 for f in fichiers), default=0), PROFONDEUR_MAX, "sous-dossiers"),
    ):
        if mesure > limite:
            return f"le rendu dépasse la limite de {nombre(limite)} {unite}"
    return next((fichier.erreur for fichier in fichiers if fichier.erreur), None)


def _dedoubler(ancien: Rendu, nouveau: Rendu, tri: Tri) -> None:
    """Deux téléchargements de Moodle sont rangés ensemble : rien ne dit lequel est le dernier."""
    tri.ecartes += _ecarter(nouveau, nouveau.fichiers, "ce rendu est là deux fois")
    with suppress(ErreurBataille):
        if not (ancien.erreur or nouveau.erreur) and _contenus(ancien) == _contenus(nouveau):
            return
    ancien.erreur = "ce rendu est là en deux versions : ne gardez que la dernière"


def _contenus(rendu: Rendu) -> dict[str, bytes]:
    return {fichier.adresse: fichier.lire() for fichier in rendu.fichiers if fichier.nom}


def _mettre_a_jour(ancien: Rendu, nouveau: Rendu, source: str, tri: Tri) -> None:
    """Un nouveau programme remplace l'ancien, et un nouveau rapport aussi : le reste est gardé."""
    sortes = {fichier.extension in RAPPORTS for fichier in nouveau.fichiers if fichier.nom}
    gardes = [f for f in ancien.fichiers if (f.extension in RAPPORTS) not in sortes]
    perdus = {f.adresse: f for f in ancien.fichiers if f not in gardes}
    for fichier in nouveau.fichiers:
        perdus.pop(fichier.adresse, None)  # il est toujours là, dans sa nouvelle version
    tri.ecartes += _ecarter(ancien, list(perdus.values()), f"« {source} » le remplace")
    ancien.erreur = nouveau.erreur if False in sortes else nouveau.erreur or ancien.erreur
    ancien.fichiers = nouveau.fichiers + gardes


def _ecarter(rendu: Rendu, fichiers: list[Fichier], raison: str) -> list[Ecarte]:
    return [Ecarte(f"{rendu.nom}/{fichier.adresse}", raison) for fichier in fichiers if fichier.nom]


def _titre(source: Source, sources: Sequence[Source]) -> str:
    """Son nom ou, s'il est aussi celui d'une autre, son chemin."""
    homonymes = sum(autre.nom == source.nom for autre in sources) > 1
    return source.chemin if homonymes and source.chemin else source.nom


def _nommer(rendus: list[Rendu], titres: dict[str, str]) -> None:
    """Les range, et distingue les homonymes : par leur source, sinon par un numéro."""
    sources = Counter(nom for nom, _ in {(rendu.nom, titres[rendu.origine]) for rendu in rendus})
    for rendu in rendus:
        if sources[rendu.nom] > 1 and not rendu.prefixe and titres[rendu.origine] != rendu.nom:
            rendu.nom += f" ({titres[rendu.origine]})"
    rendus.sort(key=lambda rendu: (_ordre(rendu.nom), _ordre(rendu.prefixe)))
    pris: set[str] = set()
    for rendu in rendus:
        rendu.nom = distinguer(rendu.nom.strip() or "sans nom", pris)


def _ordre(nom: str) -> str:
    """« Émile » avant « Zoé », « groupe 2 » avant « groupe 10 »."""
    return re.sub(r"\d+", lambda n: n[0].zfill(20), sans_accents(nom).lower())
