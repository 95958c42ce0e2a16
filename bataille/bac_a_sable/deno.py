"""Deno, qui exécute du JavaScript hors d'un navigateur, et télécharge les paquets de npm."""

from __future__ import annotations

import io
import json
import os
import subprocess
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Callable, Dict
from zipfile import BadZipFile, ZipFile

from ..coeur.erreurs import ErreurBataille
from ..outils.cache import dossier_du_cache
from ..outils.fichiers import expliquer, remplacer_fichier
from ..outils.lecteur import decoder
from .rendu import dossier_temporaire

Fichiers = Dict[str, bytes]

_PATIENCE = 600  # secondes laissées à un téléchargement


def programme() -> str:
    """Le chemin de Deno."""
    from deno import find_deno_bin

    try:
        return str(find_deno_bin())
    except FileNotFoundError as erreur:
        raise ErreurBataille(f"Deno n'est plus dans « {erreur} » : réinstallez-le") from None


def reglages(dossier: Path) -> dict[str, str]:
    """Les variables d'environnement avec lesquelles Deno n'écrit que dans ce dossier."""
    return {"DENO_DIR": str(dossier / "deno"), "DENO_NO_UPDATE_CHECK": "1", "NO_COLOR": "1"}


def ne_demarre_pas(erreur: OSError) -> ErreurBataille:
    return ErreurBataille(f"Deno ne démarre pas sur cet ordinateur : {expliquer(erreur)}")


def lancer(arguments: list[str], dossier: Path, quoi: str) -> bytes:
    """Ce qu'affiche cette commande de Deno, qui télécharge `quoi`."""
    # Le filtre d'un établissement a son propre certificat, que seul le système connaît.
    variables = {"DENO_TLS_CA_STORE": "system,mozilla", **os.environ, **reglages(dossier)}
    variables["RUST_BACKTRACE"] = "0"  # sa trace noierait la cause d'un échec
    echec = (
        f"impossible de télécharger {quoi} : le réseau répond-il ? Il ne sert qu'une fois.\n"
        "Derrière un mandataire, réglez HTTPS_PROXY ; pour un miroir de npm, NPM_CONFIG_REGISTRY."
    )
    try:
        fini = subprocess.run(
            [programme(), *arguments],
            cwd=dossier,
            env=variables,
            input=b"",
            capture_output=True,
            timeout=_PATIENCE,
        )
    except OSError as erreur:
        raise ne_demarre_pas(erreur) from None
    except subprocess.TimeoutExpired:
        raise ErreurBataille(echec) from None
    if fini.returncode:
        raise ErreurBataille(f"{echec}\nDeno a répondu :\n{decoder(fini.stderr).strip()}")
    return fini.stdout


@contextmanager
def installer(versions: Mapping[str, str], quoi: str) -> Iterator[Path]:
    """Un dossier temporaire, dont le node_modules contient ces paquets."""
    with dossier_temporaire() as dossier:
        (dossier / "package.json").write_text(json.dumps({"dependencies": versions}), "utf-8")
        lancer(["install", "--quiet"], dossier, quoi)
        yield dossier


def une_seule_fois(
    nom: str,
    telecharger: Callable[[], Fichiers],
    sont_intacts: Callable[[Fichiers], bool] = bool,
) -> Fichiers:
    """Les fichiers gardés dans le cache sous ce nom ; à défaut, ceux qu'on télécharge."""
    chemin = dossier_du_cache() / f"{nom}.zip"
    with suppress(OSError, BadZipFile), ZipFile(chemin) as archive:
        gardes = {fichier: archive.read(fichier) for fichier in archive.namelist()}
        if sont_intacts(gardes):
            return gardes
    fichiers = telecharger()
    contenu = io.BytesIO()
    with ZipFile(contenu, "w") as archive:
        for fichier, octets in fichiers.items():
            archive.writestr(fichier, octets)
    with suppress(OSError, ErreurBataille):  # sans cache, on téléchargera de nouveau
        chemin.parent.mkdir(parents=True, exist_ok=True)
        remplacer_fichier(str(chemin), contenu.getvalue())
    return fichiers
