"""Faire ce qui reste à faire dans une correction : vérifier des programmes, lire des PDF."""

from __future__ import annotations

import os
from concurrent.futures import Future, ThreadPoolExecutor, as_completed
from contextlib import ExitStack
from typing import Any, Callable, Mapping

from ..coeur.erreurs import ErreurBataille
from ..verification.execution.sous_processus import arreter_sur_signal
from ..verification.serialisation import sans_verdict
from .programmes import Programme
from .verifications import Verifications

# Reçoit le nom du dossier d'un programme, ses fichiers et le devoir ; rend un résultat à `relire`.
Examiner = Callable[[str, Mapping[str, bytes], str], object]
Retenir = Callable[[str, object], object]  # reçoit une clé, et son résultat

_EN_PARALLELE_MAX = 8


def tout_examiner(
    verifications: Verifications,
    examiner: Examiner,
    retenir: Retenir,
    suivre: Callable[[int, int], object],
) -> None:
    """Donne chaque résultat à `retenir` dès qu'il arrive."""
    nouveaux = verifications.a_verifier().keys() - verifications.classe.resultats.keys()
    with arreter_sur_signal():
        _en_parallele(verifications, examiner, retenir, suivre)
        # Ce qui a tenu à la machine a une seconde chance, sans rien d'autre pour la charger.
        for cle, programme in verifications.a_verifier().items():
            if cle in nouveaux:
                retenir(cle, _verifier(programme, examiner))


def _en_parallele(
    verifications: Verifications,
    examiner: Examiner,
    retenir: Retenir,
    suivre: Callable[[int, int], object],
) -> None:
    # Chaque fil attend le processus d'un élève ; pendant ce temps, un seul suffit aux PDF.
    lecteur = ThreadPoolExecutor(1)
    fils = ThreadPoolExecutor(min(os.cpu_count() or 1, _EN_PARALLELE_MAX))
    with fils, lecteur, ExitStack() as annuler:
        travaux: dict[Future[Any], str] = {}
        annuler.callback(lambda: [travail.cancel() for travail in travaux])
        for cle, programme in verifications.a_verifier().items():
            travaux[fils.submit(_verifier, programme, examiner)] = cle
        for cle, document in verifications.a_lire().items():
            travaux[lecteur.submit(document.lire)] = cle
        for faits, travail in enumerate(as_completed(travaux), start=1):
            retenir(travaux[travail], travail.result())
            suivre(faits, len(travaux))


def _verifier(programme: Programme, examiner: Examiner) -> object:
    try:
        contenus = programme.contenus()
    except ErreurBataille as erreur:
        return sans_verdict(str(erreur), provisoire=True)
    return examiner(programme.dossier, contenus, programme.devoir)
