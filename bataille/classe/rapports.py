"""Ce que l'énoncé demande à un rapport, cherché dans son PDF."""

from __future__ import annotations

import logging
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count, islice
from pathlib import Path
from typing import NamedTuple

from ..outils.extras import est_installe
from ..rapport.relecture import parties_absentes

PAGES_MAX = 5
_PAGES_LUES = 20
_APPELS_MAX = 20_000_000  # quelques secondes


class Rapport(NamedTuple):
    """None : ce n'est pas vérifié, et `remarque` dit pourquoi."""

    fichier: str
    pages: int | None = None
    parties_absentes: list[str] | None = None
    remarque: str | None = None


class _TropLong(BaseException):
    """pypdf rattraperait une Exception, et continuerait."""


def sait_lire_les_pdf() -> bool:
    return est_installe("pypdf")


def lire_le_rapport(chemin: Path, nom: str) -> Rapport:
    if not sait_lire_les_pdf():
        return Rapport(nom, remarque="non lu, faute de la bibliothèque pypdf")
    from pypdf import PdfReader

    logging.getLogger("pypdf").setLevel(logging.CRITICAL)  # il commente en anglais ce qu'il répare
    pages = None
    try:
        with _effort_borne():
            lecteur = PdfReader(chemin)
            pages = len(lecteur.pages)
            texte = "\n".join(page.extract_text() for page in islice(lecteur.pages, _PAGES_LUES))
    except _TropLong:
        return Rapport(nom, pages, remarque="trop lourd pour y chercher les parties")
    except Exception:  # sur un fichier abîmé, pypdf en lève de toutes sortes
        return Rapport(nom, pages, remarque="illisible : abîmé, ou protégé par un mot de passe")
    if not re.search(r"[^\W\d]{4}", texte):
        return Rapport(nom, pages, remarque="sans texte (des images ?) : parties non cherchées")
    return Rapport(nom, pages, parties_absentes(_titres(texte)))


def _titres(texte: str) -> Iterator[str]:
    """Un PDF ne marque pas ses titres : on retient les lignes courtes qui en ont l'allure."""
    for ligne in texte.splitlines():
        titre = re.sub(r"^\W*(\w[.)] )?", "", ligne).split(":")[0].strip()
        phrase, minuscule = titre.endswith("."), titre[:1].islower()
        if not (phrase and minuscule) and len(titre.split()) <= (7 if phrase or minuscule else 14):
            yield titre


@contextmanager
def _effort_borne() -> Iterator[None]:
    """Un petit PDF peut occuper pypdf des heures, et un navigateur n'a pas de processus à tuer."""
    appels = count()

    def compter(*_: object) -> None:
        if next(appels) > _APPELS_MAX:
            raise _TropLong

    ancien = sys.getprofile()
    sys.setprofile(compter)
    try:
        yield
    finally:
        sys.setprofile(ancien)
