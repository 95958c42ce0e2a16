"""Le programme d'un rendu : ses sources, et ce qui le distingue d'un autre."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from hashlib import sha256
from os.path import commonprefix
from typing import NamedTuple

from ..arbitre.execution.carnets import mettre_a_plat
from ..arbitre.execution.programme import classer
from ..coeur.erreurs import ErreurBataille
from ..outils.lecteur import CARNET_MAX, MEGAOCTET, decoder, normaliser
from .archives import AUTRES_ARCHIVES, PROGRAMMES, RAPPORTS, Fichier, nom_de_fichier, sans_zip
from .sujet import est_un_outil

_CODE_MAX = MEGAOCTET // 2  # lus par rendu : cinquante fois un programme ordinaire


class Programme(NamedTuple):
    dossier: str
    fichiers: Mapping[str, Fichier]  # ce qu'il faut pour l'exécuter, par chemin
    sources: Mapping[str, str]
    signature: str  # la même pour deux rendus qui ne peuvent qu'avoir le même verdict
    textes: frozenset[str]  # ceux des fichiers qui servent, épurés

    def contenus(self) -> dict[str, bytes]:
        return {chemin: fichier.lire() for chemin, fichier in self.fichiers.items()}


def lire_le_programme(nom: str, fichiers: Iterable[Fichier]) -> Programme | None:
    """None s'il n'y en a pas. `nom` est celui du rendu."""
    fichiers = [f for f in fichiers if f.nom and f.extension not in RAPPORTS]
    codes = [f for f in fichiers if f.extension in PROGRAMMES and not est_du_sujet(f)]
    if not codes:
        if archives := [f.nom for f in fichiers if f.extension in AUTRES_ARCHIVES]:
            raise ErreurBataille(f"« {archives[0]} » n'est pas ouvert : seuls les zips le sont")
        return None
    racine = tuple(commonprefix([f.chemin[:-1] for f in codes]))  # noqa: RUF071 (des tuples)
    utiles = {
        _chemin(f.descendre(len(racine))): f
        for f in fichiers
        if f.chemin[: len(racine)] == racine
        and (f in codes or (f.extension not in PROGRAMMES and f.taille <= MEGAOCTET))
    }
    sources = sources_de({chemin: f for chemin, f in utiles.items() if f in codes})
    code = "\n".join(sources.values())
    # Un programme peut s'importer sous le nom de son dossier ; sinon, ce nom ne doit rien changer.
    dossier = nom_de_fichier(sans_zip(racine[-1]) if racine else nom.rpartition("/")[2])
    if not re.search(rf"(?m)^\s*(?:from|import) +{re.escape(dossier)}\b", code):
        dossier = "projet"
    employes = classer(dossier, sources)[0].employes() if sources else []
    signature = sha256(dossier.encode())
    for chemin, fichier in sorted(utiles.items()):
        if fichier in codes or fichier.extension in code:  # une capture d'écran ne change rien
            signature.update(ascii((chemin, sources.get(chemin) or fichier.lire())).encode())
    signature.update(ascii(sorted(sources.items())).encode())
    textes = frozenset(epurer(sources[fichier]) for fichier in employes)
    return Programme(dossier, utiles, sources, signature.hexdigest(), textes)


def sources_de(fichiers: Mapping[str, Fichier]) -> dict[str, str]:
    """Le texte de ces programmes, numéroté comme dans un verdict."""
    sources: dict[str, str] = {}
    for chemin, fichier in fichiers.items():
        with suppress(ErreurBataille):  # un carnet abîmé : `verifier` le dira
            texte = texte_de(fichier)
            lus = mettre_a_plat(texte, chemin) if fichier.extension == ".ipynb" else {chemin: texte}
            if sum(map(len, [*sources.values(), *lus.values()])) <= _CODE_MAX:
                sources = {**lus, **sources}
    return dict(sorted(sources.items()))


def texte_de(fichier: Fichier) -> str:
    """Le texte d'un programme ; rien pour un autre fichier, ou s'il est illisible."""
    with suppress(ErreurBataille):  # la ligne du rendu le dira
        if fichier.extension in PROGRAMMES and fichier.taille <= CARNET_MAX:
            return normaliser(decoder(fichier.lire()))
    return ""


def epurer(texte: str) -> str:
    """Le texte, sans les blancs que change un éditeur ou une messagerie."""
    return "\n".join(filter(None, map(str.rstrip, texte.expandtabs(4).splitlines())))


def est_du_sujet(fichier: Fichier) -> bool:
    return est_un_outil(fichier.nom, texte_de(fichier).encode(errors="replace"))


def _chemin(fichier: Fichier) -> str:
    nom = f"{fichier.module}.py" if fichier.module else fichier.vrai_nom
    return "/".join(map(nom_de_fichier, [*fichier.chemin[:-1], nom]))
