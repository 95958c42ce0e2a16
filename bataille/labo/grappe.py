"""Jouer les lots sur une grappe Dask. Dask rejoue lui-même ceux d'un ouvrier disparu.

Rien de ce qui part d'ici n'est du bytecode, qui ferait planter une autre version de Python, ni un
objet du projet, que l'ordonnanceur voudrait importer : `eval` y reçoit du texte et des octets.
"""

from __future__ import annotations

import asyncio
import logging
import pickle
import warnings
from collections.abc import Iterator
from concurrent.futures import CancelledError, Executor, Future
from contextlib import contextmanager
from typing import Any, Callable

from .. import __version__
from ..coeur.erreurs import ErreurBataille
from ..outils.extras import exiger
from .experience import Experience
from .lots import Equipe
from .moteurs import echauffer

_DELAI_DE_CONNEXION, _DELAI_DES_OUVRIERS = 3, 15  # en secondes
_SANS_REPONSE = (OSError, asyncio.TimeoutError)  # avant Python 3.11, l'une n'est pas l'autre

_APPEL = "(lambda fonction, *arguments: fonction(*arguments))(*__import__('pickle').loads(colis))"
_SONDE = """(lambda chercher: (
    chercher("bataille") and getattr(__import__("bataille"), "__version__", None),
    bool(chercher("numba")),
))(__import__("importlib.util").util.find_spec)"""


def _emballer(fonction: Callable[..., Any], *arguments: Any) -> tuple[Any, ...]:
    return eval, _APPEL, {"colis": pickle.dumps((fonction, *arguments), protocol=4)}


class _ExecuteurDask(Executor):
    def __init__(self, client: Any) -> None:
        self._client = client
        self._executeur: Executor = client.get_executor(pure=False)

    def submit(self, fonction: Callable[..., Any], /, *args: Any, **_kwargs: Any) -> Future[Any]:
        try:
            return self._executeur.submit(*_emballer(fonction, *args))
        except Exception:
            if self._client.status != "running":  # l'ordonnanceur a disparu
                raise CancelledError from None
            raise


@contextmanager
def equipe_de_grappe(adresse: str, moteur: str, temoins: list[Experience]) -> Iterator[Equipe]:
    exiger("grappe", "une grappe", "distributed")
    import distributed

    dask: Any = distributed
    try:
        with _en_silence(), _connecter(dask, adresse) as client:

            def ouvriers() -> int:
                if client.status != "running":
                    raise CancelledError
                return sum(client.nthreads().values()) or _attendre_un_ouvrier(client, adresse)

            ouvriers()
            moteur = _inspecter(client, moteur)
            for experience in temoins:
                client.run(*_emballer(echauffer, moteur, experience), on_error="ignore")
            yield Equipe(_ExecuteurDask(client), moteur, ouvriers)
    except (*_SANS_REPONSE, CancelledError, asyncio.CancelledError):
        raise ErreurBataille(f"la grappe « {adresse} » ne répond plus") from None
    except dask.KilledWorker:
        raise ErreurBataille("plusieurs ouvriers de la grappe sont morts sur le même lot") from None
    except ImportError as erreur:
        raise ErreurBataille(
            f"il manque « {erreur.name} » à un ouvrier de la grappe : "
            f"installez-y bataille {__version__}, avec l'extra « labo »"
        ) from None


@contextmanager
def _en_silence() -> Iterator[None]:
    """Les traces de Dask et de ses outils, en anglais, doubleraient nos messages."""
    niveau = logging.root.manager.disable
    logging.disable()
    try:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", module="distributed")
            yield
    finally:
        logging.disable(niveau)


def _connecter(dask: Any, adresse: str) -> Any:
    try:
        # Sans adresse, Dask lancerait sa propre grappe ; avec une fausse, il tarde à renoncer.
        if not 0 < dask.comm.get_address_host_port(adresse)[1] < 2**16:
            raise ValueError
        return dask.Client(adresse, timeout=_DELAI_DE_CONNEXION, set_as_default=False)
    except (*_SANS_REPONSE, ValueError, RuntimeError, AssertionError, ImportError):
        raise ErreurBataille(
            f"impossible de joindre la grappe « {adresse} » : lancez « dask scheduler », "
            "puis donnez l'adresse qu'il affiche, de la forme tcp://machine:8786"
        ) from None


def _attendre_un_ouvrier(client: Any, adresse: str) -> int:
    try:
        client.wait_for_workers(1, timeout=_DELAI_DES_OUVRIERS)
    except (TimeoutError, asyncio.TimeoutError):
        raise ErreurBataille(
            f"la grappe n'a aucun ouvrier depuis {_DELAI_DES_OUVRIERS} s : "
            f"lancez « dask worker {adresse} »"
        ) from None
    return 1


def _inspecter(client: Any, moteur: str) -> str:
    """Vérifie que chaque ouvrier peut jouer, et rend le moteur à employer."""
    sondes = client.run(eval, _SONDE, {}, on_error="ignore")
    for ouvrier, (version, numba) in sondes.items():
        if version != __version__:
            raise ErreurBataille(f"bataille {__version__} n'est pas installé chez {ouvrier}")
        if moteur == "rapide" and not numba:
            raise ErreurBataille(f"le moteur rapide demande l'extra « labo » chez {ouvrier}")
    if moteur == "auto":
        return "rapide" if all(numba for _version, numba in sondes.values()) else "python"
    return moteur
