"""Le rythme d'une partie au terminal : une touche par étape, ou un délai."""

from __future__ import annotations

import os
import re
import shutil
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Callable, Optional

from ..outils.editeur import IDLE, editeur, se_dit_terminal
from .sortie import est_un_terminal

DELAI = 0.5
_INVITE = "[Entrée] {}  [a] automatique  [f] fin  [q] quitter "
_INVITE_AUTO = "[Entrée] pause  [f] fin  [q] quitter "

# Attend une touche pendant un délai (None : sans limite) ; rend None si le délai expire.
Lecteur = Callable[[Optional[float]], Optional[str]]


class Abandon(Exception):
    """Le joueur quitte la partie."""


class SautALaFin(Exception):
    """Le joueur ne veut plus voir que le résultat."""


class Rythme:
    def __init__(self, lire: Lecteur | None, auto: bool, delai: float | None) -> None:
        self._lire = lire
        self._auto = auto or delai is not None
        if delai is None:
            delai = DELAI if lire or (auto and se_dit_terminal(sys.stdout)) else 0
        self._delai = delai

    def attendre(self, suite: str, transcrire: Callable[[str], str]) -> None:
        """Rend la main quand il faut montrer la `suite`, ou lève Abandon ou SautALaFin."""
        if self._lire is None:
            if self._delai:
                sys.stdout.flush()
                time.sleep(self._delai)
            return
        while True:
            invite = transcrire(_INVITE_AUTO if self._auto else _INVITE.format(suite))
            touche = self._demander(self._lire, invite)
            if touche in ("q", "", "\x04", "\x1a"):  # Ctrl-D, Ctrl-Z : fin de l'entrée
                raise Abandon
            if touche == "f":
                raise SautALaFin
            if touche is None:
                return
            if touche in ("a", "\n", "\r", " "):
                en_pause = not self._auto
                self._auto = en_pause and touche == "a"
                if en_pause:
                    return

    def _demander(self, lire: Lecteur, invite: str) -> str | None:
        if lire is _lire_une_ligne:
            print(invite * (not self._auto), end="", flush=True)
            return lire(self._delai if self._auto else None)
        invite = invite[: shutil.get_terminal_size().columns - 1]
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
        yield _lire_une_ligne if editeur() == IDLE else None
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
    """Une touche spéciale envoie plusieurs codes, qu'il ne faut pas prendre pour des lettres."""
    if sys.platform == "win32":
        import msvcrt

        debut = time.monotonic()
        while not msvcrt.kbhit():
            if delai is not None and time.monotonic() - debut >= delai:
                return None
            time.sleep(0.01)
        touche = msvcrt.getwch()
        if touche == "\x03":
            raise KeyboardInterrupt
        if touche in ("\0", "à"):  # Page suivante envoie « à », puis « Q »
            # Un vrai « à » n'a pas de suite : on en glisse une, qui échoue si la place est prise.
            if not msvcrt.kbhit():
                with suppress(OSError):
                    msvcrt.ungetwch(touche)
            msvcrt.getwch()
    else:
        touche = _lire_un_octet(delai)
        while touche and re.fullmatch(r"\x1b(O|\[\[|\[[0-9;]*)?", touche):  # Fin envoie ESC [ F
            suite = _lire_un_octet(0.05)
            if not suite:
                break
            touche = suite if suite == "\x1b" else touche + suite
    return touche


def _lire_un_octet(delai: float | None) -> str | None:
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
