"""Les traces d'appels : les retirer du texte, et dire si le programme y est pour quelque chose."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from itertools import chain

from ..observations import Plantage

_DEBUT = "Traceback (most recent call last)"
_LIEU = re.compile(r'\s*File "(?:.*[/\\])?(.+)", line (\d{1,9})\b')
_EXCEPTION = re.compile(r"(?:\w+\.)*([A-Z]\w*[a-z]\w*|error)(?:: ?(.*))?")
_LIGNES_MAX = 5000

_ENCODAGE = "la sortie du programme n'acceptait pas les symboles des cartes (il manque « -X utf8 »)"
_CLAVIER = "le programme attendait une réponse au clavier"
_ARRET = "le programme a été arrêté de l'extérieur"
_CAPTURES = {
    "UnicodeEncodeError": _ENCODAGE,
    "UnicodeDecodeError": _ENCODAGE,
    **dict.fromkeys(["EOFError", "StdinNotImplementedError"], _CLAVIER),
    **dict.fromkeys(["KeyboardInterrupt", "BrokenPipeError", "SystemExit"], _ARRET),
    **dict.fromkeys(["OSError", "error"], "le programme avait besoin d'un vrai terminal"),
}


class TracesDErreur:
    """Retire du texte les traces d'appels, et garde dans `plantage` celle qui compte."""

    def __init__(self) -> None:
        self.plantage: Plantage | None = None

    def retirer(self, lignes: Iterable[tuple[int, str]]) -> Iterator[tuple[int, str]]:
        """Les lignes numérotées, sans les traces.

        Avec « 2>&1 », une trace peut devancer la fin de la partie, et même couper une ligne.
        """
        suite = iter(lignes)
        coupee = ""
        for numero, ligne in suite:
            if _DEBUT in ligne:
                coupee += ligne[: ligne.index(_DEBUT)]
                self._lire_la_trace(numero, suite)
            elif 'File "' in ligne and _LIEU.match(ligne):  # une SyntaxError n'a pas d'en-tête
                self._lire_la_trace(numero, chain([(numero, ligne)], suite))
            elif coupee:
                yield numero, coupee + ligne
                coupee = ""
            else:
                yield numero, ligne

    def _lire_la_trace(self, debut: int, suite: Iterator[tuple[int, str]]) -> None:
        fichier, ligne_du_fichier = "", 0
        for numero, ligne in suite:
            if lieu := _LIEU.match(ligne):
                fichier, ligne_du_fichier = lieu[1], int(lieu[2])
            exception = _EXCEPTION.fullmatch(ligne.strip())
            # Une erreur de capture peut en entraîner d'autres : c'est elle qui compte.
            if exception and not (self.plantage and probleme_de_capture(self.plantage)):
                nom, message = exception.groups("")
                self.plantage = Plantage(debut, nom, message, fichier, ligne_du_fichier)
            if exception or numero > debut + _LIGNES_MAX:
                return


def probleme_de_capture(plantage: Plantage) -> str:
    """L'explication d'une erreur due à la façon de lancer le programme ; sinon, rien."""
    cause = _CAPTURES.get(plantage.exception)
    if plantage.exception == "ValueError" and re.search(r": '[yo]?'$", plantage.message):
        cause = "le programme attendait un nombre au clavier, et ne l'a pas reçu"
    if not cause:
        return ""
    return (
        f"L'erreur {plantage.exception} (ligne {plantage.ligne} du texte) est un problème de "
        f"capture, pas une faute de jeu : {cause}."
    )
