"""Corriger une classe : `examiner` chaque rendu, puis `rassembler` les groupes.

`executer` et `abandonner` sont les deux moitiés d'`examiner` : une page web confie la première à
un ouvrier qu'elle peut arrêter.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from os.path import commonpath
from pathlib import Path
from typing import Any, Callable

from ..arbitre.constats import Verification
from ..arbitre.examen import PRINCIPAL, Consignes
from ..arbitre.verification import conduire
from ..coeur.erreurs import ErreurBataille
from .empreintes import empreinte_du_dossier
from .proximite import Proche, rapprocher
from .rapports import Rapport, lire_le_rapport
from .rendus import Rendu, deballer
from .tri import AUTRES_ARCHIVES, AUTRES_RAPPORTS, PROGRAMMES

RAPPORTS_MAX = 8  # lus par rendu


@dataclass(frozen=True)
class Groupe:
    nom: str
    programme: Verification | None
    erreur: str | None  # pourquoi `programme` est None
    rapports: Sequence[Rapport]
    empreinte: frozenset[int]
    proches: Sequence[Proche] = ()

    def en_json(self) -> dict[str, Any]:
        return {
            "nom": self.nom,
            "programme": self.programme.en_json() if self.programme else None,
            "erreur": self.erreur,
            "rapports": [rapport._asdict() for rapport in self.rapports],
            "proche_de": [proche.nom for proche in self.proches],
        }


@dataclass(frozen=True)
class Correction:
    groupes: Sequence[Groupe]

    def en_json(self) -> dict[str, Any]:
        return {"groupes": [groupe.en_json() for groupe in self.groupes]}


def corriger(
    source: Path,
    travail: Path,
    suivre: Callable[[int, int], object] | None = None,
    appliquer: Callable[[Callable[[Rendu], Groupe], list[Rendu]], Iterable[Groupe]] = map,
) -> Correction:
    """`suivre(faits, total)` dit où l'on en est ; `appliquer` peut être un `map` parallèle."""
    rendus = deballer(source, travail)
    suivre = suivre or (lambda faits, total: None)
    groupes = []
    suivre(0, len(rendus))
    for groupe in appliquer(examiner, rendus):
        groupes.append(groupe)
        suivre(len(groupes), len(rendus))
    return rassembler(groupes)


def examiner(rendu: Rendu) -> Groupe:
    """Exécute le programme du rendu, et lit ses rapports."""
    # Tout est lu d'abord : le programme pourrait toucher à ses fichiers.
    groupe = abandonner(rendu, rendu.erreur)
    if rendu.erreur:
        return groupe
    programme, erreur = executer(rendu)
    return replace(groupe, programme=programme, erreur=erreur)


def executer(rendu: Rendu) -> tuple[Verification | None, str | None]:
    """La vérification du programme, ou la raison de son absence."""
    try:
        return _verifier(rendu), None
    except ErreurBataille as erreur:
        return None, str(erreur).replace(str(rendu.dossier), rendu.nom)
    except Exception as erreur:  # quoi qu'il arrive à un rendu, les autres sont corrigés
        return None, f"la vérification a échoué ({type(erreur).__name__})"


def abandonner(rendu: Rendu, raison: str | None) -> Groupe:
    """La ligne d'un rendu, sans exécuter son programme."""
    return Groupe(rendu.nom, None, raison, _rapports(rendu), empreinte_du_dossier(rendu.dossier))


def rassembler(groupes: Sequence[Groupe]) -> Correction:
    proches = rapprocher({groupe.nom: groupe.empreinte for groupe in groupes})
    return Correction([replace(groupe, proches=proches[groupe.nom]) for groupe in groupes])


def _verifier(rendu: Rendu) -> Verification:
    if programmes := _chercher(rendu, *PROGRAMMES):
        dossier = commonpath([programme.parent for programme in programmes])
        # La commande qui rejoue une faute sera tapée chez l'élève, et non dans notre copie.
        return conduire(Path(dossier), Consignes(f"python bataille.pyz verifier {PRINCIPAL}"))
    if archives := _chercher(rendu, *AUTRES_ARCHIVES):
        raise ErreurBataille(f"« {archives[0].name} » n'est pas ouvert : seuls les zips le sont")
    raise ErreurBataille("le rendu ne contient aucun programme (.py ou .ipynb)")


def _rapports(rendu: Rendu) -> list[Rapport]:
    """Un fichier de traitement de texte n'est cité que s'il n'y a aucun PDF."""
    rapports = []
    for rang, chemin in enumerate(_chercher(rendu, ".pdf") or _chercher(rendu, *AUTRES_RAPPORTS)):
        nom = chemin.relative_to(rendu.dossier).as_posix()
        if chemin.suffix.lower() != ".pdf":
            rapports.append(Rapport(nom, remarque="non lu : l'énoncé demande un PDF"))
        elif rang >= RAPPORTS_MAX:
            rapports.append(Rapport(nom, remarque=f"non lu : plus de {RAPPORTS_MAX} PDF"))
        else:
            rapports.append(lire_le_rapport(chemin, nom))
    return rapports


def _chercher(rendu: Rendu, *extensions: str) -> list[Path]:
    chemins = sorted(rendu.dossier.rglob("*"))
    return [c for c in chemins if c.suffix.lower() in extensions and c.is_file()]
