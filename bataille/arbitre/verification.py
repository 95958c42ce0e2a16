"""`verifier` : exécuter le programme d'un élève, et dire quoi corriger."""

from __future__ import annotations

import os
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path, PurePosixPath
from typing import Callable

from ..coeur.erreurs import ErreurBataille, citer, verifier_entier, verifier_type
from ..coeur.hasard import GRAINE_MAX
from ..coeur.regles import CACHEES_MAX
from ..outils import invocation
from .constats import Verification
from .diagnostic.redaction import Redacteur
from .examen import PARTIES_PAR_DEFAUT, Consignes, examiner, verification_vierge
from .execution.enclos import Interruption, enfermer
from .execution.programme import Programme, trouver

PARTIES_MAX = 1000
_PROGRAMMES_ESSAYES = 3


def verifier(
    programme: str | os.PathLike[str],
    *,
    parties: int = PARTIES_PAR_DEFAUT,
    graine: int = 0,
    cachees: int | None = None,
    reponses: Sequence[str] = (),
    tas: Sequence[str] | None = None,
    suivre: Callable[[int, int], object] | None = None,
) -> Verification:
    """`programme` est un fichier .py, un carnet ou un dossier. Le résultat s'affiche en texte."""
    verifier_type("programme", programme, (str, os.PathLike), 'un chemin, comme "mon_jeu.py"')
    verifier_type("reponses", reponses, (list, tuple), 'une liste, comme ["Nord", "Sud", "32"]')
    if cachees is not None:
        cachees = verifier_entier("cachees", cachees, 0, CACHEES_MAX)
    chemin, reponses = Path(programme), [str(reponse) for reponse in reponses]
    if not os.path.exists(programme):
        raise ErreurBataille(f"{citer(programme)} n'existe pas : ni fichier, ni dossier")
    mots = [str(chemin), *(["--cachees", str(cachees)] if cachees is not None else [])]
    mots += ["--reponses", *reponses] if reponses else []
    mots += ["--tas", *_expressions(tas)] if tas is not None else []
    consignes = Consignes(
        " ".join([invocation.programme(), "verifier", *map(invocation.proteger, mots)]),
        verifier_entier("parties", parties, 1, PARTIES_MAX),
        verifier_entier("graine", graine, 0, GRAINE_MAX),
        cachees,
        reponses,
        tas or (),
    )
    return conduire(chemin, consignes, suivre)


def conduire(
    chemin: Path, consignes: Consignes, suivre: Callable[[int, int], object] | None = None
) -> Verification:
    programmes = trouver(chemin)[:_PROGRAMMES_ESSAYES]
    try:
        return enfermer(
            partial(examiner, programmes, consignes),
            chemin if chemin.is_dir() else chemin.parent,
            str(PurePosixPath(programmes[0].principal).parent),
            suivre or (lambda _jouees, _total: None),
        )
    except Interruption as arret:
        return _interrompue(programmes[0], arret)


def _expressions(tas: Sequence[str]) -> Sequence[str]:
    forme = 'deux expressions, comme ["tas1", "tas2"]'
    verifier_type("tas", tas, (list, tuple), forme)
    if len(tas) != 2 or not all(isinstance(expression, str) for expression in tas):
        raise ErreurBataille(f"tas doit être {forme}")
    for expression in tas:
        try:
            compile(expression.strip(), "tas", "eval")
        except (SyntaxError, ValueError):
            raise ErreurBataille(f"{citer(expression)} n'est pas une expression Python") from None
    return tas


def _interrompue(programme: Programme, arret: Interruption) -> Verification:
    sites = [site for site in arret.sites if site.fichier in programme.sources]
    redacteur = Redacteur(programme.sources, "", 1)
    cause = "il prend trop de temps" if arret.lent else "il a fait s'arrêter Python lui-même"
    return replace(
        verification_vierge(programme),
        resume=f"Le programme n'a pas pu être vérifié : {cause}.",
        remarques=["\n".join(["Il en était ici.", *redacteur.citer(site)]) for site in sites[:1]],
        arrets=sites[:1],
    )
