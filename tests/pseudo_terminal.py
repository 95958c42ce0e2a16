"""Le programme dans un pseudo-terminal, comme devant un utilisateur."""

import os
import select
import struct
import subprocess
import sys

import pytest
from lanceur import MAIN

pty = pytest.importorskip("pty", reason="ce système n'a pas de pseudo-terminal")
fcntl, termios = __import__("fcntl"), __import__("termios")

# Devenu le terminal de contrôle du programme, il lui traduit Ctrl-C en signal.
_ATTACHER = (
    "import fcntl, os, signal, sys, termios; fcntl.ioctl(0, termios.TIOCSCTTY, 0);"
    "signal.signal(signal.SIGINT, signal.SIG_DFL); os.execvp(sys.argv[1], sys.argv[1:])"
)
_ENVIRONNEMENT = {"TERM": "xterm", "NO_COLOR": "", "PYTHONUTF8": "1", "LINES": "", "COLUMNS": ""}


class Terminal:
    def __init__(self, *arguments, commande=MAIN, **env):
        self.ecran, self.lu = b"", 0
        self.maitre, esclave = pty.openpty()
        fcntl.ioctl(esclave, termios.TIOCSWINSZ, struct.pack("4H", 24, 80, 0, 0))
        self.processus = subprocess.Popen(
            [sys.executable, "-c", _ATTACHER, *commande, *arguments],
            **dict.fromkeys(("stdin", "stdout", "stderr"), esclave),
            env={**os.environ, **_ENVIRONNEMENT, **env},
            start_new_session=True,
        )
        os.close(esclave)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.processus.kill()
        self.processus.wait()
        os.close(self.maitre)

    def taper(self, touches):
        os.write(self.maitre, touches.encode())

    def attendre(self, texte):
        while (place := self.ecran.find(texte.encode(), self.lu)) < 0:
            assert self._lire(), self.ecran.decode()
        self.lu = place + 1

    def finir(self):
        """Le code de sortie et tout ce qui a été affiché ; l'écho doit être rétabli."""
        while self._lire():
            pass
        assert b"Traceback" not in self.ecran
        assert termios.tcgetattr(self.maitre)[3] & termios.ECHO
        return self.processus.wait(), self.ecran.decode()

    def _lire(self):
        assert select.select([self.maitre], [], [], 60)[0], self.ecran.decode()
        try:
            octets = os.read(self.maitre, 65536)
        except OSError:  # le programme a refermé le terminal
            octets = b""
        self.ecran += octets
        return octets
