"""Répartir une expérience en lots sur un `Executor` : fils, processus ou grappe."""

from __future__ import annotations

import os
from collections import deque
from collections.abc import Generator, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, wait
from contextlib import contextmanager
from typing import Any, Callable, NamedTuple

from ..coeur.erreurs import ErreurBataille
from .experience import Experience
from .moteurs import echauffer, jouer_lot
from .totaux import Totaux

_DUREE_D_UN_LOT = 0.1  # en secondes : assez bref pour que Ctrl-C réponde vite
_LOTS_PAR_OUVRIER = 3  # en vol à la fois : personne n'attend, et la mémoire reste bornée
_FICHES_PAR_LOT = 10_000  # de même, quand on retient toutes les parties


class Equipe(NamedTuple):
    executeur: Executor
    moteur: str
    ouvriers: Callable[[], int]  # leur nombre du moment : celui d'une grappe varie


def jouer_par_lots(
    equipe: Equipe, experience: Experience, debut: int
) -> Generator[Totaux, None, None]:
    """Les totaux de chaque lot, dans l'ordre : ce qui est acquis est toujours un début."""
    en_vol: deque[Future[tuple[Totaux, float]]] = deque()
    taille = 1 if equipe.moteur == "python" else max(1, 2**22 // len(experience.cartes) ** 2)
    detail = experience.criteres and experience.criteres.detail
    plafond = _FICHES_PAR_LOT if detail else experience.parties
    try:
        while en_vol or debut < experience.parties:
            ouvriers = equipe.ouvriers()
            places = (
                1
                if isinstance(equipe.executeur, _ExecuteurDirect)
                else _LOTS_PAR_OUVRIER * ouvriers
            )
            while len(en_vol) < places and debut < experience.parties:
                # Les derniers lots rétrécissent, pour que tous les ouvriers finissent ensemble.
                part = max((experience.parties - debut) // (2 * ouvriers - 1), taille // 16, 1)
                fin = min(debut + min(taille, part, plafond), experience.parties)
                lot = equipe.executeur.submit(jouer_lot, equipe.moteur, experience, debut, fin)
                en_vol.append(lot)
                debut = fin
            # Sous Windows, une attente sans délai serait sourde à Ctrl-C.
            if en_vol[0].done() or wait([en_vol[0]], timeout=0.1).done:
                totaux, secondes = en_vol.popleft().result()
                cadence = totaux.parties / max(secondes, 1e-6)
                # Un seul fil reçoit tous les lots : plus il y a d'ouvriers, plus ils sont longs.
                duree = _DUREE_D_UN_LOT * max(1, ouvriers / 4)
                taille = max(1, min(int(cadence * duree), 16 * totaux.parties))
                yield totaux
    except BrokenExecutor:
        en_vol.clear()  # il les fait lui-même échouer, et se plaindrait de les trouver annulés
        raise
    finally:
        for lot in en_vol:
            lot.cancel()


def coeurs_disponibles() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def equipe_locale(moteur: str, coeurs: int | None, temoins: list[Experience]) -> Iterator[Equipe]:
    for experience in temoins:
        echauffer(moteur, experience)
    executeur: Executor
    if moteur == "rapide":
        from concurrent.futures import ThreadPoolExecutor

        ouvriers = coeurs or coeurs_disponibles()
        executeur = ThreadPoolExecutor(ouvriers)
    elif coeurs and coeurs > 1:
        from concurrent.futures import ProcessPoolExecutor
        from multiprocessing import get_context

        ouvriers = min(coeurs, coeurs_disponibles())
        executeur = ProcessPoolExecutor(ouvriers, get_context("spawn"), _suivre_le_parent)
    else:
        ouvriers, executeur = 1, _ExecuteurDirect()
    complet = False
    try:
        yield Equipe(executeur, moteur, lambda: ouvriers)
        complet = True
    except BrokenExecutor:
        raise ErreurBataille(
            "un processus de calcul s'est arrêté net : il a été tué, ou la mémoire a manqué. "
            'Depuis Python, l\'appel doit aussi être placé sous « if __name__ == "__main__": »'
        ) from None
    finally:
        executeur.shutdown(wait=complet)


class _ExecuteurDirect(Executor):
    """Sans fil ni processus : Basthon et Capytale n'en ont pas."""

    def submit(self, fonction: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        resultat: Future[Any] = Future()
        resultat.set_result(fonction(*args, **kwargs))
        return resultat


def _suivre_le_parent() -> None:
    """Un ouvrier laisse Ctrl-C à son parent, et ne lui survit pas."""
    import multiprocessing
    import signal
    import threading

    def guetter() -> None:
        parent = multiprocessing.parent_process()
        assert parent is not None
        parent.join()
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=guetter, daemon=True).start()
