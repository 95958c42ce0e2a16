"""La fiche que la page joint au zip d'un élève : qui le rend, avec qui, et qui a écrit quoi."""

from __future__ import annotations

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from typing import Any

from ..coeur.erreurs import ErreurBataille
from ..outils.lecteur import decoder

NOM_DE_LA_FICHE = "groupe.json"
_VERSION = 1


@dataclass(frozen=True)
class FicheDuGroupe:
    """Les noms sont tels que l'élève les a tapés."""

    eleve: str
    partenaires: tuple[str, ...] = ()
    auteurs: Mapping[str, str] = field(default_factory=dict)  # par numéro d'étape


def ecrire_la_fiche(fiche: FicheDuGroupe) -> bytes:
    champs = {"bataille": _VERSION, **asdict(fiche)}
    return json.dumps(champs, ensure_ascii=False, indent=1).encode(errors="replace")


def lire_la_fiche(contenu: bytes) -> FicheDuGroupe | None:
    """None si ce fichier n'est pas une fiche : un élève peut avoir son propre groupe.json."""
    try:
        champs = json.loads(decoder(contenu))
    except (ValueError, RecursionError, ErreurBataille):
        return None
    if not isinstance(champs, dict) or champs.get("bataille") != _VERSION:
        return None
    return fiche_d_apres(champs)


def fiche_d_apres(champs: Mapping[str, Any]) -> FicheDuGroupe | None:
    """None s'ils ne nomment pas d'élève, ou s'ils n'ont pas la forme d'une fiche."""
    eleve = champs.get("eleve")
    partenaires = champs.get("partenaires", [])
    auteurs = champs.get("auteurs", {})
    if not isinstance(partenaires, list) or not isinstance(auteurs, dict):
        return None
    noms = [eleve, *partenaires, *auteurs.values()]
    if not all(isinstance(nom, str) and nom.strip() for nom in noms):
        return None
    return FicheDuGroupe(str(eleve), tuple(partenaires), auteurs)
