"""argparse, en français."""

from __future__ import annotations

import argparse
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NoReturn

from ..coeur.erreurs import ErreurBataille, citer

# Les messages qu'un utilisateur peut rencontrer, de Python 3.8 à 3.15.
_MESSAGES = {
    "usage: ": "usage : ",
    "positional arguments": "arguments",
    "optional arguments": "options",
    "show this help message and exit": "affiche cette aide et quitte",
    "expected one argument": "il manque la valeur",
    "expected at least one argument": "il faut au moins une valeur",
    "expected at most one argument": "il faut au plus une valeur",
    "expected %s argument": "il faut %s valeur",
    "expected %s arguments": "il faut %s valeurs",
    "ignored explicit argument %r": "cette option ne prend pas de valeur (%r)",
    "invalid %(type)s value: %(value)r": "valeur incorrecte : %(value)r",
    "invalid choice: %(value)r (choose from %(choices)s)": (
        "« %(value)s » n'existe pas (au choix : %(choices)s)"
    ),
    "invalid choice: %(value)r, maybe you meant %(closest)r? (choose from %(choices)s)": (
        "« %(value)s » n'existe pas (au choix : %(choices)s)"
    ),
    "not allowed with argument %s": "incompatible avec %s",
    "the following arguments are required: %s": "il manque : %s",
    "ambiguous option: %(option)s could match %(matches)s": (
        "option ambiguë : %(option)s peut désigner %(matches)s"
    ),
    "unexpected option string: %s": "option inattendue : %s",
}


@contextmanager
def argparse_en_francais() -> Iterator[None]:
    """argparse passe tous ses messages à gettext : on prend sa place un instant."""
    espace = vars(argparse)
    origine = {nom: espace[nom] for nom in ("_", "ngettext")}
    espace["_"] = lambda message: _MESSAGES.get(message, message)
    espace["ngettext"] = lambda un, plusieurs, n: espace["_"](un if n < 2 else plusieurs)
    try:
        yield
    finally:
        espace.update(origine)


class AideAffichee(SystemExit):
    """--help ou --version a répondu : il ne reste rien à faire."""


class Analyseur(argparse.ArgumentParser):
    def __init__(self, prog: str, description: str | None) -> None:
        super().__init__(
            prog=prog,
            description=description,
            formatter_class=argparse.RawDescriptionHelpFormatter,
            allow_abbrev=False,  # une option ajoutée casserait les abréviations
        )
        self.color = False  # les couleurs de Python 3.14 dérouteraient `format_help`

    def lire(self, arguments: list[str]) -> argparse.Namespace:
        options, inconnus = self.parse_known_args(arguments)
        if inconnus:
            connues = ", ".join(
                action.option_strings[-1] for action in self._get_optional_actions()
            )
            self.error(f"argument inconnu : {citer(inconnus[0])} (options acceptées : {connues})")
        return options

    # Selon la version de Python, ces deux ponctuations ne passent pas par gettext.
    def format_help(self) -> str:
        return re.sub(r"(?m)^(\w[\w ]*\w):$", r"\1 :", super().format_help())

    def exit(self, status: int = 0, message: str | None = None) -> NoReturn:
        raise AideAffichee

    def error(self, message: str) -> NoReturn:
        message = re.sub(r"^argument (\S+): ", r"\1 : ", message)
        message = re.sub(r"\(au choix : .*", lambda choix: choix[0].replace("'", ""), message)
        raise ErreurBataille(f"{message}\nAide : {self.prog} --help")
