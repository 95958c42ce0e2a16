"""Ce que la sortie sait afficher, et les deux façons d'écrire : résultats et messages."""

from __future__ import annotations

import codecs
import io
import os
import re
import sys
from contextlib import suppress
from typing import TextIO

from ..affichage.dessin import sait_dessiner
from ..outils.editeur import THONNY, editeur
from ..outils.francais import en_ascii, lier_la_ponctuation, lignes_inoffensives

_PHRASE = re.compile(r"(?m)^(?! {4}).*(?:\.| :)$")  # une citation est en retrait


def preparer_les_sorties() -> None:
    """Un caractère absent de l'encodage sera transcrit, au lieu de tout arrêter."""
    codecs.register_error("bataille", _transcrire)
    if sys.stdout is None:  # sortie fermée, ou pythonw
        sys.stdout = io.StringIO()
    for flux in (sys.stdout, sys.stderr):
        if isinstance(flux, io.TextIOWrapper):
            flux.reconfigure(errors="bataille")


def _transcrire(erreur: UnicodeError) -> tuple[str, int]:
    assert isinstance(erreur, UnicodeEncodeError)
    return en_ascii(erreur.object[erreur.start : erreur.end]), erreur.end


def signaler(message: str) -> None:
    """Écrit sur la sortie d'erreur un message, qui peut citer l'utilisateur."""
    if sys.stderr is None:  # elle est fermée : print écrirait sur l'autre
        return
    with suppress(OSError):
        print(lignes_inoffensives(message), file=sys.stderr, flush=True)


def ecrire_le_texte(texte: str) -> None:
    """Dans un terminal, les phrases vont à la ligne entre deux mots.

    Le code cité et les commandes restent d'un seul tenant, pour être copiés.
    """
    import shutil
    import textwrap

    def replier(phrase: re.Match[str]) -> str:
        liee = lier_la_ponctuation(phrase[0], "\0")
        lignes = textwrap.wrap(
            liee,
            shutil.get_terminal_size().columns,
            subsequent_indent="  ",
            break_long_words=False,
            break_on_hyphens=False,
        )
        return "\n".join(lignes).replace("\0", " ")

    print(_PHRASE.sub(replier, texte) if est_un_terminal(sys.stdout) else texte)


def ecrire_json(objet: object, ascii_seul: bool = False) -> None:
    import json

    print(json.dumps(objet, ensure_ascii=ascii_seul or not sait_dessiner(sys.stdout)))


def est_un_terminal(flux: TextIO | None) -> bool:
    """La fenêtre d'un éditeur se dit terminal, mais n'en a pas le descripteur de fichier."""
    try:
        return flux is not None and flux.isatty() and os.isatty(flux.fileno())
    except (OSError, ValueError, AttributeError):
        return False


def accepte_la_couleur() -> bool:
    return not os.environ.get("NO_COLOR") and (editeur() == THONNY or accepte_les_codes())


def accepte_les_codes() -> bool:
    """Les codes d'échappement, qui colorent le texte et déplacent le curseur."""
    if os.environ.get("TERM") == "dumb" or not est_un_terminal(sys.stdout):
        return False
    if sys.platform == "win32":  # la console ne suit ces codes que sur demande
        import ctypes

        console, mode = ctypes.windll.kernel32, ctypes.c_ulong()
        poignee = console.GetStdHandle(-11)
        console.GetConsoleMode(poignee, ctypes.byref(mode))
        return bool(console.SetConsoleMode(poignee, mode.value | 4))
    return True
