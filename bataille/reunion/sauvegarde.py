"""Écrire une réunion en gardant de quoi l'annuler."""

from __future__ import annotations

import json
from base64 import b64decode, b64encode
from collections.abc import Mapping
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from ..coeur.erreurs import ErreurBataille
from ..outils.fichiers import creer_fichier, remplacer_fichier, verifier_l_acces
from .tri import nom_libre

# Ni le vérificateur, ni la correction, ni la page ne lisent un fichier dont le nom commence ainsi.
SAUVEGARDE = ".avant-reunion.json"


class Annulation(NamedTuple):
    retablis: list[str]
    supprimes: list[str]  # la réunion les avait ajoutés
    mis_de_cote: dict[str, str]  # par fichier retouché depuis la réunion, le nom de sa copie


def ecrire(dossier: Path, contenus: Mapping[str, bytes]) -> None:
    """Si un seul de ces fichiers est protégé, aucun n'est écrit."""
    sauvegarde = {}
    for nom, octets in contenus.items():
        chemin = dossier / nom
        verifier_l_acces(str(chemin))
        avant = b64encode(chemin.read_bytes()).decode() if chemin.exists() else None
        sauvegarde[nom] = {"avant": avant, "somme": sha256(octets).hexdigest()}
    remplacer_fichier(str(dossier / SAUVEGARDE), json.dumps(sauvegarde).encode())
    for nom, octets in contenus.items():
        remplacer_fichier(str(dossier / nom), octets)


def peut_annuler(dossier: Path) -> bool:
    return (dossier / SAUVEGARDE).is_file()


def annuler(dossier: Path) -> Annulation:
    """Remet les fichiers comme avant la dernière réunion, sans perdre ce qui y est écrit depuis."""
    annulation = Annulation([], [], {})
    for nom, (avant, somme) in _lire(dossier).items():
        chemin = dossier / nom
        actuel = chemin.read_bytes() if chemin.is_file() else None
        if actuel is not None and actuel != avant and sha256(actuel).hexdigest() != somme:
            presents = [un.name for un in dossier.iterdir()]
            copie = nom_libre(f"{chemin.stem}_avant_annulation.txt", presents)
            creer_fichier(str(dossier / copie), actuel)
            annulation.mis_de_cote[nom] = copie
        if avant is not None:
            remplacer_fichier(str(chemin), avant)
            annulation.retablis.append(nom)
        elif actuel is not None:
            chemin.unlink()
            annulation.supprimes.append(nom)
    (dossier / SAUVEGARDE).unlink()
    return annulation


def _lire(dossier: Path) -> dict[str, tuple[bytes | None, str]]:
    """Par fichier : son contenu d'avant, s'il existait, et la somme de ce qui l'a remplacé."""
    if not peut_annuler(dossier):
        raise ErreurBataille("il n'y a aucune réunion à annuler dans ce dossier")
    try:
        fichiers = {
            nom: (None if lu["avant"] is None else b64decode(lu["avant"]), lu["somme"])
            for nom, lu in json.loads((dossier / SAUVEGARDE).read_bytes()).items()
        }
        if all(Path(nom).name == nom for nom in fichiers):
            return fichiers
    except (ValueError, LookupError, TypeError, AttributeError):
        pass
    raise ErreurBataille(f"« {SAUVEGARDE} » est abîmé : la réunion ne peut plus être annulée")
