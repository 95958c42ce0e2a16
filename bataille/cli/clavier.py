"""Le rythme d'une partie au terminal : une touche par pli, ou un délai."""

from __future__ import annotations

import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Callable, Optional

from .sortie import est_un_terminal

SUITE, FIN, QUITTER = "suite", "fin", "quitter"
DELAI = 0.5
_INVITE = "[Entrée] pli suivant  [a] automatique  [f] fin  [q] quitter "
_INVITE_AUTO = "[Entrée] pause  [f] fin  [q] quitter "

# Attend une touche pendant un délai (None : sans limite) ; rend None si le délai expire.
Lecteur = Callable[[Optional[float]], Optional[str]]


class Rythme:
    def __init__(self, lire: Lecteur | None, auto: bool, delai: float | None) -> None:
        self._lire = lire
        self._auto = auto or delai is not None
        if delai is None:
            delai = DELAI if lire or (auto and sys.stdout.isatty()) else 0
        self._delai = delai

    def attendre(self, montrer: Callable[[str], str]) -> str:
        """Entre deux plis : rend SUITE, FIN ou QUITTER."""
        if self._lire is None:
            if self._delai:
                sys.stdout.flush()
                time.sleep(self._delai)
            return SUITE
        while True:
            touche = self._demander(self._lire, montrer)
            if touche in ("q", "", "\x04", "\x1a"):  # Ctrl-D, Ctrl-Z : fin de l'entrée
                return QUITTER
            if touche == "f":
                return FIN
            if touche is None:
                return SUITE
            if touche in ("a", "\n", "\r", " "):
                en_pause = not self._auto
                self._auto = en_pause and touche == "a"
                if en_pause:
                    return SUITE

    def _demander(self, lire: Lecteur, montrer: Callable[[str], str]) -> str | None:
        invite = montrer(_INVITE_AUTO if self._auto else _INVITE)
        if lire is _lire_une_ligne:
            print(invite * (not self._auto), end="", flush=True)
            return lire(self._delai if self._auto else None)
        invite = invite[: (os.get_terminal_size().columns or 80) - 1]
        print(invite, end="", flush=True)
        try:
            touche = lire(self._delai if self._auto else None)
        finally:
            print("\r" + " " * len(invite), end="\r", flush=True)
        return touche and touche.lower()


@contextmanager
def ouvrir_le_clavier() -> Iterator[Lecteur | None]:
    """De quoi lire les touches ; None dans un tube ou un carnet, où personne n'en tape."""
    if not (est_un_terminal(sys.stdin) and est_un_terminal(sys.stdout)):
        dans_idle = "idlelib" in type(sys.stdout).__module__
        yield _lire_une_ligne if dans_idle else None
    elif sys.platform == "win32":
        yield _lire_une_touche
    else:
        import termios
        import tty

        reglages = termios.tcgetattr(sys.stdin)
        try:
            tty.setcbreak(sys.stdin, termios.TCSANOW)
            yield _lire_une_touche
        finally:
            with suppress(termios.error):  # le terminal a pu être fermé entre-temps
                termios.tcsetattr(sys.stdin, termios.TCSANOW, reglages)


def _lire_une_touche(delai: float | None) -> str | None:
    if sys.platform == "win32":
        import msvcrt

        debut = time.monotonic()
        while not msvcrt.kbhit():
            if delai is not None and time.monotonic() - debut >= delai:
                return None
            time.sleep(0.01)
        return msvcrt.getwch()
    else:
        import select

        if not select.select([sys.stdin], [], [], delai)[0]:
            return None
        # Une fin d'entrée tapée avant l'ouverture du clavier arrive comme un octet nul.
        return os.read(sys.stdin.fileno(), 1).decode("latin-1").strip("\0")


def _lire_une_ligne(delai: float | None) -> str | None:
    """IDLE ne livre le clavier que ligne par ligne."""
    if delai is not None:
        time.sleep(delai)
        return None
    return sys.stdin.readline()[:1].lower()
