"""`verifier_le_carnet` : la ligne qu'un élève exécute dans son propre carnet."""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Callable

from ...coeur.erreurs import ErreurBataille
from ...devoir.devoir import Devoir
from ...devoir.squelette import modules_fournis
from ..lancement import conduire_les_programmes
from ..options import PARTIES_PAR_DEFAUT, Saisie, lire_les_options
from ..resultat import Verification
from ..source.programme import Programme, classer, composer
from .cellules import lire_la_cellule
from .fichiers import copier_les_donnees, lire_les_modules, nom_du_module
from .historique import lire_l_historique
from .selection import Selection, selectionner

CARNET = "carnet"  # le nom sous lequel il est cité : le noyau ignore celui de son fichier
_ECRIT_UN_FICHIER = re.compile(r"\s*%%(?:write)?file\b(?:.* (?:\./)?(\w+)\.py\b)?")


def verifier_le_carnet(
    *,
    parties: int = PARTIES_PAR_DEFAUT,
    graine: int = 0,
    cachees: int | None = None,
    reponses: Sequence[str] = (),
    tas: Sequence[str] | None = None,
    devoir: str | os.PathLike[str] | None = None,
    suivre: Callable[[int, int], object] | None = None,
) -> Verification:
    """Comme `verifier`, pour les cellules déjà exécutées du carnet qui l'appelle."""
    historique = lire_l_historique(sys._getframe(1).f_globals)
    options = lire_les_options(
        Saisie.PYTHON,
        os.curdir,
        parties=parties,
        graine=graine,
        cachees=cachees,
        reponses=reponses,
        tas=tas,
        devoir=devoir,
    )
    programme, selection = assembler(historique, options.devoir)
    with TemporaryDirectory(prefix="bataille-") as dossier:
        copier_les_donnees(programme, Path(dossier))
        verification = conduire_les_programmes([programme], Path(dossier), options, suivre)
    if programme.principal != CARNET:
        return verification
    return replace(verification, remarques=[_remarque(selection), *verification.remarques])


def assembler(historique: Mapping[int, str], devoir: Devoir) -> tuple[Programme, Selection]:
    """Le programme à vérifier, et ce qu'il garde de l'historique."""
    cellules, ecrits = [], []
    for numero, texte in historique.items():
        ecriture = _ECRIT_UN_FICHIER.match(texte)
        if not ecriture:
            cellules.append(lire_la_cellule(numero, texte))
        elif ecriture[1]:  # le noyau a écrit ce module : c'est son fichier qu'on lira
            ecrits.append(f"import {ecriture[1]}")
    sources = lire_les_modules([*(cellule.texte for cellule in cellules), *ecrits])
    modules = {module.nom: module.code for module in modules_fournis(devoir)}
    modules.update({nom_du_module(fichier): texte for fichier, texte in sources.items()})
    selection = selectionner(cellules, modules, devoir.noms)
    if selection.a_du_code:
        return composer(CARNET, {**sources, CARNET: selection.texte}, CARNET, devoir), selection
    programmes = classer(CARNET, sources, devoir)
    if not programmes or programmes[0].principal in programmes[0].fournis:
        raise ErreurBataille(
            "il n'y a encore rien à vérifier : exécutez d'abord les cellules qui définissent vos "
            "classes et vos fonctions, puis celle de la partie"
        )
    return programmes[0], selection


def _remarque(selection: Selection) -> str:
    numeros = "Une cellule est citée par le numéro écrit à sa gauche, entre crochets."
    if selection.partie is None:
        return f"{numeros} Aucune cellule exécutée ne joue encore de plis dans une boucle."
    return (
        f"{numeros} La partie vérifiée est celle de la cellule {selection.partie} ; "
        "si ce n'est pas la bonne, exécutez la bonne, puis vérifiez de nouveau."
    )
