"""Les éditeurs des lycées, qui mettent leur propre fenêtre à la place de la console."""

from __future__ import annotations

import sys

THONNY, IDLE, BASTHON = "thonny", "idlelib", "pyodide"


def editeur() -> str | None:
    """Celui qui reçoit la sortie : on le reconnaît au module où elle est définie."""
    module = type(sys.stdout).__module__
    return next((nom for nom in (THONNY, IDLE, BASTHON) if nom in module), None)


def se_dit_terminal(flux: object) -> bool:
    """Quelqu'un est devant, même si ce n'est qu'une fenêtre. PyScripter 3 n'a pas d'`isatty`."""
    isatty = getattr(flux, "isatty", None)
    return bool(isatty and isatty())
