"""Le peu de Python que le vérificateur remplace : l'écran, le clavier, l'horloge et le hasard."""

from __future__ import annotations

import builtins
import datetime
import io
import locale
import os
import random
import re
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import Any, Callable

_EFFACER = re.compile(r"\W*(?:(?:cls|clear|pause|color|title|mode|chcp)\b|$)")
_COULEUR = re.compile(r"\x1b\[[\d;]*\w")
_LECTURE = 0.01  # en secondes : lire l'heure la fait avancer, si bien qu'une attente active finit
_ACCELERATION = 100  # une attente entre deux fils dure pour de bon, mais tant de fois moins
_PREMIER_JOUR, _UN_AN = 1_735_689_600, 365 * 24 * 3600  # le 1er janvier 2025 ; en secondes


def sans_couleurs(texte: str) -> str:
    """Ce qu'a affiché le programme, sans les codes qui s'adressent au terminal."""
    return _COULEUR.sub("", texte)


class Ecran(io.BytesIO):
    def close(self) -> None:
        """Le programme peut remplacer sys.stdout, ce qui fermerait l'écran."""

    def readable(self) -> bool:
        return False  # sinon, chaque print remet un décodeur à zéro

    def fileno(self) -> int:
        return 1


class _Clavier(io.RawIOBase):
    def __init__(self, repondre: Callable[[], str]) -> None:
        self._repondre = repondre

    def readable(self) -> bool:
        return True

    def readinto(self, tampon: Any) -> int:
        ligne = f"{self._repondre()}\n".encode()[: len(tampon)]
        tampon[: len(ligne)] = ligne
        return len(ligne)


def _horloge(graine: int) -> dict[tuple[object, str], object]:
    """Les remplacements qui font passer le temps seulement si l'on dort, ou lit l'heure."""
    # L'heure change d'une partie à l'autre, comme le hasard, mais jamais avec celle de la machine.
    depart = _PREMIER_JOUR + random.Random(f"heure {graine}").random() * _UN_AN
    ecoule, dormir, fil = 0.0, time.sleep, threading.current_thread()

    def lire() -> float:
        nonlocal ecoule
        ecoule += _LECTURE
        return ecoule

    def sleep(secondes: float) -> None:
        nonlocal ecoule
        ecoule += secondes
        if threading.current_thread() is not fil:  # sinon, il ne laisserait pas jouer les autres
            dormir(secondes / _ACCELERATION)

    attendre = threading.Event.wait

    def wait(self: threading.Event, timeout: float | None = None) -> bool:
        if not timeout:
            return attendre(self, timeout)
        est_seul = threading.active_count() == 1
        return attendre(self, 0 if est_seul else timeout / _ACCELERATION)

    def heure() -> float:
        return depart + lire()

    gmtime, strftime, asctime = time.gmtime, time.strftime, time.asctime

    def decomposer(secondes: float | None = None) -> time.struct_time:
        return gmtime(heure() if secondes is None else secondes)

    class Date(datetime.datetime):
        @classmethod
        def now(cls, tz: Any = None) -> Any:
            instant = cls.fromtimestamp(heure(), tz or datetime.timezone.utc)
            return instant if tz else instant.replace(tzinfo=None)

        @classmethod
        def today(cls) -> Any:
            return cls.now()

        utcnow = today

    remplacements: dict[tuple[object, str], object] = {
        (time, "sleep"): sleep,
        (threading.Event, "wait"): wait,
        (time, "time"): heure,
        (time, "time_ns"): lambda: int(heure() * 1e9),
        (time, "gmtime"): decomposer,
        (time, "localtime"): decomposer,
        (time, "strftime"): lambda forme, date=None: strftime(forme, date or decomposer()),
        (time, "ctime"): lambda secondes=None: asctime(decomposer(secondes)),
        (datetime, "datetime"): Date,
    }
    for nom in ("monotonic", "perf_counter", "process_time"):
        remplacements[time, nom] = lire
        remplacements[time, f"{nom}_ns"] = lambda: int(lire() * 1e9)
    return remplacements


def _hasard(graine: int) -> dict[tuple[object, str], object]:
    """Les remplacements qui tirent tout le hasard de notre graine, quelle que soit la sienne."""
    semer, commun = random.Random.seed, random.random.__self__  # type: ignore[attr-defined]
    # Sa graine peut venir de n'importe où : seul compte qu'elle ait déjà servi, ou non.
    rangs: dict[str, int] = {}
    systeme = random.Random(f"système {graine}")

    def seed(self: random.Random, a: object = None, version: int = 2) -> None:
        if a is None:
            semer(self, random.random(), version)
        else:
            semer(self, f"{graine} {rangs.setdefault(str(a), len(rangs))}", version)

    def urandom(taille: int) -> bytes:
        return bytes(systeme.getrandbits(8) for _ in range(taille))

    random.seed(graine)
    if numpy := sys.modules.get("numpy.random"):
        numpy.seed(graine % 2**32)
    return {
        (random.Random, "seed"): seed,
        (random, "seed"): seed.__get__(commun),
        (random, "_urandom"): urandom,  # celui de SystemRandom, et donc de secrets
        (os, "urandom"): urandom,
    }


def _systeme() -> dict[tuple[object, str], object]:
    """Les remplacements qui évitent d'échouer en effaçant l'écran, ou en réglant la langue."""
    regler = locale.setlocale

    def setlocale(category: int, locale: Any = None) -> str:
        with suppress(Exception):
            return regler(category, locale)
        return regler(category)

    def sauf_effacer(lancer: Callable[..., object], rendu: object) -> Callable[..., object]:
        def remplacante(*arguments: object, **options: object) -> object:
            commande = str(next(iter([*arguments, *options.values()]), ""))
            return rendu if _EFFACER.match(commande) else lancer(*arguments, **options)

        return remplacante

    return {
        (locale, "setlocale"): setlocale,
        (os, "system"): sauf_effacer(os.system, 0),
        (os, "_exit"): sys.exit,
        (os, "get_terminal_size"): lambda fd=1: os.terminal_size((80, 24)),
        (subprocess, "call"): sauf_effacer(subprocess.call, 0),
        (subprocess, "run"): sauf_effacer(subprocess.run, subprocess.CompletedProcess("", 0)),
    }


@contextmanager
def environnement(
    graine: int, principal: str, ecran: Ecran, repondre: Callable[..., str]
) -> Iterator[None]:
    """Tout est remis en place à la sortie, y compris ce que le programme a changé lui-même."""
    with ExitStack() as pile:
        pile.callback(random.setstate, random.getstate())
        pile.callback(sys.setrecursionlimit, sys.getrecursionlimit())
        pile.callback(os.chdir, os.getcwd())
        remplacements: dict[tuple[object, str], object] = {
            (sys, "stdout"): io.TextIOWrapper(ecran, "utf-8", "replace", write_through=True),
            (sys, "stderr"): io.TextIOWrapper(Ecran(), "utf-8", "replace"),
            (sys, "stdin"): io.TextIOWrapper(io.BufferedReader(_Clavier(repondre)), "utf-8"),
            (sys, "argv"): [principal],
            (sys, "dont_write_bytecode"): False,  # ses modules ne sont compilés qu'une fois
            (builtins, "input"): repondre,
            (builtins, "print"): print,
            **{(builtins, nom): lambda code=None: sys.exit(code) for nom in ("exit", "quit")},
            (builtins, "display"): print,
            **_horloge(graine),
            **_hasard(graine),
            **_systeme(),
        }
        for (objet, nom), valeur in remplacements.items():
            if hasattr(objet, nom):
                pile.callback(setattr, objet, nom, getattr(objet, nom))
            else:
                pile.callback(delattr, objet, nom)
            setattr(objet, nom, valeur)
        os.chdir(os.path.dirname(principal))
        yield
