"""Les fichiers voisins dont un carnet se sert : ceux qu'il nomme, et rien d'autre.

Son dossier est souvent tout le dossier personnel de l'élève : on ne le parcourt pas.
"""

from __future__ import annotations

import ast
import os
import shutil
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path, PurePath

from ...outils.lecteur import MEGAOCTET, lire_texte
from ..source.programme import FICHIERS_MAX, Programme, importations

_MODULES_DE_BASTHON = "/basthon_user_modules"  # il y range les .py joints au carnet


def lire_les_modules(textes: Iterable[str]) -> dict[str, str]:
    """Par chemin relatif, les fichiers de l'élève que ces textes importent de proche en proche."""
    sources: dict[str, str] = {}
    noms = [nom for texte in textes for nom in importations(texte, "")]
    for nom in noms:  # la liste s'allonge pendant qu'on la parcourt
        for relatif, fichier in _fichiers_du_module(nom).items():
            if relatif not in sources:
                sources[relatif] = lire_texte(fichier)
                noms += importations(sources[relatif], relatif)
    return sources


def nom_du_module(relatif: str) -> str:
    """« cartes.jeu » pour cartes/jeu.py, et « cartes » pour cartes/__init__.py."""
    return ".".join(PurePath(relatif).with_suffix("").parts).replace(".__init__", "")


def _fichiers_du_module(nom: str) -> dict[str, str]:
    """Son fichier et ceux des paquets qui le contiennent, par chemin relatif."""
    parties = nom.split(".")
    if parties[0] in ("", "bataille"):  # notre paquet peut être à côté du carnet
        return {}
    relatifs = ["/".join(parties) + ".py"]
    relatifs += ["/".join([*parties[: n + 1], "__init__.py"]) for n in range(len(parties))]
    fichiers = {}
    for dossier in (_MODULES_DE_BASTHON, os.curdir):
        for relatif in relatifs:
            if os.path.isfile(os.path.join(dossier, relatif)):
                fichiers[relatif] = os.path.join(dossier, relatif)
    return fichiers


def copier_les_donnees(programme: Programme, destination: Path) -> None:
    """Copie les fichiers que nomme le programme, dans les limites de `verifier`."""
    textes = {n.value for _fichier, n in programme.noeuds() if isinstance(n, ast.Constant)}
    noms = sorted(texte for texte in textes if isinstance(texte, str) and _est_un_voisin(texte))
    for nom in noms[:FICHIERS_MAX]:
        with suppress(OSError):  # s'il sert au programme, son absence sera signalée
            if os.path.getsize(nom) <= MEGAOCTET:
                (destination / nom).parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(nom, destination / nom)


def _est_un_voisin(nom: str) -> bool:
    chemin = PurePath(nom)
    return not chemin.anchor and os.pardir not in chemin.parts and os.path.isfile(nom)
