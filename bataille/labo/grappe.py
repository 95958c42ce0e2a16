"""Jouer les lots sur une grappe Dask. Dask rejoue lui-même ceux d'un ouvrier disparu."""

from __future__ import annotations

import logging
from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from typing import Any

from .. import __version__
from ..coeur.erreurs import ErreurBataille
from ..outils.extras import exiger
from .experience import Experience
from .lots import Equipe
from .moteurs import echauffer

_DELAI_DE_CONNEXION, _DELAI_DES_OUVRIERS = 3, 15  # en secondes


@contextmanager
def equipe_de_grappe(adresse: str, moteur: str, temoins: list[Experience]) -> Iterator[Equipe]:
    exiger("grappe", "une grappe", "distributed")
    import distributed

    dask: Any = distributed
    client_ferme = getattr(dask.client, "ClosedClientError", OSError)  # absente des Dask anciens
    journal = logging.getLogger("distributed")
    niveau = journal.level
    journal.setLevel(logging.CRITICAL + 1)  # ses traces, en anglais, doubleraient nos messages
    try:
        with _connecter(dask, adresse) as client:
            moteur = _inspecter(client, adresse, moteur)
            for experience in temoins:
                client.run(echauffer, moteur, experience, on_error="ignore")

            def ouvriers() -> int:
                if client.status != "running":
                    raise CancelledError
                return max(1, sum(client.nthreads().values()))

            yield Equipe(client.get_executor(pure=False), moteur, ouvriers)
    except (CancelledError, OSError, dask.KilledWorker, client_ferme):
        raise ErreurBataille(f"la grappe « {adresse} » ne répond plus") from None
    finally:
        journal.setLevel(niveau)


def _connecter(dask: Any, adresse: str) -> Any:
    try:
        # Sans adresse, Dask lancerait sa propre grappe ; avec une fausse, il tarde à renoncer.
        if not 0 < dask.comm.get_address_host_port(adresse)[1] < 2**16:
            raise ValueError
        return dask.Client(adresse, timeout=_DELAI_DE_CONNEXION, set_as_default=False)
    except (OSError, ValueError, RuntimeError, AssertionError, ImportError):
        raise ErreurBataille(
            f"impossible de joindre la grappe « {adresse} » : lancez « dask scheduler », "
            "puis donnez l'adresse qu'il affiche, de la forme tcp://machine:8786"
        ) from None


def _inspecter(client: Any, adresse: str, moteur: str) -> str:
    """Vérifie que chaque ouvrier peut jouer, et rend le moteur à employer."""
    try:
        client.wait_for_workers(1, timeout=_DELAI_DES_OUVRIERS)
    except OSError:
        raise ErreurBataille(
            f"la grappe n'a aucun ouvrier : lancez « dask worker {adresse} »"
        ) from None

    # Une fonction locale voyage avec son code : elle tourne même là où le projet manque.
    def sonder() -> tuple[str | None, bool]:
        from importlib import import_module, util

        projet = util.find_spec("bataille") and import_module("bataille")
        return getattr(projet, "__version__", None), bool(util.find_spec("numba"))

    sondes = client.run(sonder, on_error="ignore")
    for ouvrier, (version, numba) in sondes.items():
        if version != __version__:
            raise ErreurBataille(f"bataille {__version__} n'est pas installé chez {ouvrier}")
        if moteur == "rapide" and not numba:
            raise ErreurBataille(f"le moteur rapide demande l'extra « labo » chez {ouvrier}")
    if moteur == "auto":
        return "rapide" if all(numba for _version, numba in sondes.values()) else "python"
    return moteur
