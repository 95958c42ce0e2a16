"""Faire ce qui reste à faire dans une correction : vérifier des programmes, lire des PDF."""

from __future__ import annotations

import os
from concurrent.futures import Future, ThreadPoolExecutor, as_completed
from contextlib import ExitStack
from typing import Any, Callable, Mapping

from ..arbitre.execution.sous_processus import arreter_sur_signal
from ..arbitre.serialisation import sans_verdict
from ..coeur.erreurs import ErreurBataille
from .archives import Fichier
from .correction import Correction
from .pdf import PdfLu, lire_le_pdf
from .programmes import Programme

# Reçoit le nom du dossier d'un programme et ses fichiers ; rend un résultat à `relire`.
Examiner = Callable[[str, Mapping[str, bytes]], object]

_EN_PARALLELE_MAX = 8


def tout_examiner(
    correction: Correction, examiner: Examiner, suivre: Callable[[int, int], object]
) -> None:
    """Range chaque résultat dans la mémoire dès qu'il arrive."""
    nouveaux = {cle for cle in correction.a_verifier() if cle not in correction.memoire}
    with arreter_sur_signal():
        _en_parallele(correction, examiner, suivre)
        # Ce qui a tenu à la machine a une seconde chance, sans rien d'autre pour la charger.
        for cle, programme in correction.a_verifier().items():
            if cle in nouveaux:
                correction.memoire[cle] = _verifier(programme, examiner)


def _en_parallele(
    correction: Correction, examiner: Examiner, suivre: Callable[[int, int], object]
) -> None:
    # Chaque fil attend le processus d'un élève ; pendant ce temps, un seul suffit aux PDF.
    lecteur = ThreadPoolExecutor(1)
    fils = ThreadPoolExecutor(min(os.cpu_count() or 1, _EN_PARALLELE_MAX))
    with fils, lecteur, ExitStack() as annuler:
        travaux: dict[Future[Any], str] = {}
        annuler.callback(lambda: [travail.cancel() for travail in travaux])
        for cle, programme in correction.a_verifier().items():
            travaux[fils.submit(_verifier, programme, examiner)] = cle
        for cle, fichier in correction.a_lire().items():
            travaux[lecteur.submit(_lire, fichier)] = cle
        for faits, travail in enumerate(as_completed(travaux), start=1):
            correction.memoire[travaux[travail]] = travail.result()
            suivre(faits, len(travaux))


def _verifier(programme: Programme, examiner: Examiner) -> object:
    try:
        contenus = programme.contenus()
    except ErreurBataille as erreur:
        return sans_verdict(str(erreur), provisoire=True)
    return examiner(programme.dossier, contenus)


def _lire(fichier: Fichier) -> PdfLu:
    return lire_le_pdf(fichier.lire())
