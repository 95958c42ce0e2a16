"""Refaire la classe que la page 29e8f46 gardait dans le navigateur."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from ...classe import migration
from ...classe.classe import Classe
from ...classe.listes import donner_le_formulaire
from ...classe.moodle.formulaire import Formulaire
from ...classe.questions import AJOUTER, REMPLACER, Question
from ...classe.reception import Reception, fournir
from .depot import source_de


def refaire(
    depots: Sequence[Mapping[str, Any]],
    memoire: Mapping[str, Any],
    saisies: Mapping[str, Mapping[str, str]],
) -> Classe:
    """Chacun des `depots`, du plus ancien au plus récent, a un `genre` et un `dossier`."""
    classe = Classe()
    for depot in depots:
        if depot["genre"] == "modele":
            fournir(classe, source_de(Path(depot["dossier"])).fichiers)
    for depot in depots:
        if depot["genre"] == "rendus":
            source = source_de(Path(depot["dossier"]))
            Reception(classe, REMPLACER if depot["remplace"] else AJOUTER).recevoir([source])
            classe.nom = classe.nom or source.nom
    identites, equipes = memoire.get("identites") or {}, memoire.get("equipes") or {}
    anciens = migration.anciens_rendus(identites, equipes, saisies)
    migration.reprendre(classe, list(anciens.values()), REMPLACER)
    formulaires = [depot for depot in depots if depot["genre"] == "moodle"]
    if formulaires:
        _donner_le_formulaire(classe, next(Path(formulaires[-1]["dossier"]).iterdir()))
    return classe


def _donner_le_formulaire(classe: Classe, fichier: Path) -> None:
    formulaire = Formulaire(fichier.read_bytes(), fichier.name)
    with suppress(Question):  # c'est celui d'un autre devoir, que cette page-là ne refusait pas
        donner_le_formulaire(classe, formulaire, REMPLACER)
