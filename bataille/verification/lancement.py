"""`verifier` : exécuter le programme d'un élève, et dire quoi corriger."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from importlib.util import decode_source
from pathlib import Path
from typing import Callable

from ..outils.francais import lister
from .execution.incidents import relever_les_incidents
from .execution.sous_processus import Avancement, Interruption, confiner
from .options import PARTIES_PAR_DEFAUT, Options, Saisie, lire_les_options
from .resultat import Verification
from .source.programme import Programme, trouver

_PROGRAMMES_ESSAYES = 3  # une borne de coût, pour un dossier qui garde tous ses brouillons
_PROGRAMMES_CITES = 4
_CHOIX, _MODIFIE = "Le verdict porte sur", "Le code fourni a été modifié"
POUR_LE_PROFESSEUR = (_CHOIX, _MODIFIE)  # le début des remarques qu'il doit voir sans les chercher


def verifier(
    programme: str | os.PathLike[str],
    *,
    parties: int = PARTIES_PAR_DEFAUT,
    graine: int = 0,
    cachees: int | None = None,
    reponses: Sequence[str] = (),
    tas: Sequence[str] | None = None,
    devoir: str | os.PathLike[str] | None = None,
    suivre: Callable[[int, int], object] | None = None,
) -> Verification:
    """`programme` est un fichier .py, un carnet ou un dossier. Le résultat s'affiche en texte."""
    options = lire_les_options(
        Saisie.PYTHON,
        programme,
        parties=parties,
        graine=graine,
        cachees=cachees,
        reponses=reponses,
        tas=tas,
        devoir=devoir,
    )
    return conduire(Path(programme), options, suivre)


def conduire(chemin: Path, options: Options, suivre: Avancement | None = None) -> Verification:
    """La vérification que partagent la commande, le sujet, la page et la correction."""
    dossier = chemin if chemin.is_dir() else chemin.parent
    return conduire_les_programmes(trouver(chemin, options.devoir), dossier, options, suivre)


def conduire_les_programmes(
    programmes: Sequence[Programme], dossier: Path, options: Options, suivre: Avancement | None
) -> Verification:
    """La vérification de programmes déjà lus, qui trouvent leurs données dans ce dossier."""
    try:
        verification = confiner(
            partial(_examiner, programmes[:_PROGRAMMES_ESSAYES], options),
            dossier,
            programmes[0],
            suivre or (lambda _jouees, _total: None),
        )
    except Interruption as arret:
        verification = _interrompue(programmes[0], arret, options)
    juge = next((p for p in programmes if p.principal == verification.principal), programmes[0])
    remarques = [
        *verification.remarques,
        *_des_modules(juge),
        *_de_l_encodage(juge, dossier),
        *_du_choix(programmes, verification),
    ]
    return replace(verification, remarques=remarques)


def _des_modules(programme: Programme) -> Iterator[str]:
    """Une remarque par module du devoir dont l'élève n'a pas une copie intacte."""
    for fichier in programme.modules_modifies():
        yield f"{_MODIFIE} : le programme est vérifié avec son {fichier}, et non celui du sujet."
    for fichier in programme.employes():
        if fichier in programme.absents:
            yield (
                f"Il manque {fichier} : le vérificateur a pris celui du sujet. Pour lancer le "
                "programme, remettez-le à côté de lui."
            )


def _de_l_encodage(programme: Programme, dossier: Path) -> Iterator[str]:
    """Une remarque par fichier que nous savons lire, mais que Python ne décode pas."""
    for fichier in programme.employes():
        if fichier.lower().endswith(".ipynb"):
            continue
        try:
            with suppress(OSError):  # un module fourni, ou écrit par un carnet, peut ne pas y être
                decode_source((dossier / fichier).read_bytes())
        except (SyntaxError, UnicodeError, LookupError):
            yield (
                f"{fichier} n'est pas enregistré en UTF-8 : hors du vérificateur, Python risque de "
                "le refuser. Enregistrez-le de nouveau, en choisissant cet encodage."
            )


def _du_choix(programmes: Sequence[Programme], verification: Verification) -> Iterator[str]:
    """Une remarque, si le dossier a d'autres programmes."""
    autres = [
        p.principal for p in programmes if p.se_lance() and p.principal not in verification.sources
    ]
    if len(autres) > _PROGRAMMES_CITES:
        autres[_PROGRAMMES_CITES:] = ["d'autres"]
    if autres:
        yield f"{_CHOIX} {verification.principal}, et non sur {lister(autres)}."


def _examiner(
    programmes: Sequence[Programme], options: Options, suivre: Avancement
) -> Verification:
    from .examen import examiner  # long à charger : seul le processus confiné en a besoin

    verification = examiner(programmes, options, suivre)
    return replace(verification, provisoire=relever_les_incidents())


def _interrompue(programme: Programme, arret: Interruption, options: Options) -> Verification:
    from .constats import Constat, Nature
    from .explication.redaction import Examen, rediger

    lieux = [lieu for lieu in arret.appels if lieu.fichier in programme.sources]
    constat = Constat(Nature.DOUTE, "trop_lent" if arret.lent else "python_arrete", lieux=lieux)
    return replace(rediger(Examen(programme, [constat]), options), provisoire=arret.lent)
