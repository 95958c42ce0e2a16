"""Essayer la pile et la file du professeur, avant qu'il ne les distribue."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from ..coeur.erreurs import ErreurBataille
from ..devoir.devoir import FICHIERS, Devoir
from ..devoir.squelette import code_de_depart
from ..outils.francais import lignes_inoffensives
from .execution.sous_processus import Avancement
from .lancement import conduire_les_programmes
from .options import Options
from .source.programme import Programme


def essayer_les_modules(devoir: Devoir, suivre: Avancement | None = None) -> None:
    """Lève une erreur s'ils ont une faute : aucun élève ne pourrait alors être dit correct."""
    if not devoir.modules:
        return
    devoir = replace(devoir, forme=FICHIERS)
    # Aucun fichier n'y est dit fourni : les siens sont jugés comme ceux d'un élève.
    squelette = Programme("sujet", code_de_depart(devoir), "main.py", devoir)
    with TemporaryDirectory() as vide:
        options = Options(devoir=devoir)
        verification = conduire_les_programmes([squelette], Path(vide), options, suivre)
    if verification.fautes:
        faute = verification.fautes[0]
        raise ErreurBataille(
            lignes_inoffensives(
                f"corrigez votre module avant de le distribuer : {faute.resume}\n"
                f"{faute.explication}"
            )
        )
