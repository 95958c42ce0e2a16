"""Ce que l'énoncé demande à un rapport, cherché dans son PDF."""

from __future__ import annotations

import logging
import re
import time
from collections.abc import Iterator
from itertools import accumulate, islice
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from ..outils.extras import est_installe
from ..outils.lecteur import MEGAOCTET
from ..rapport.relecture import parties_absentes

if TYPE_CHECKING:
    from pypdf import PdfReader

PAGES_MAX = 5
_PAGES_LUES = 20
# Un petit PDF peut occuper pypdf des heures, et un navigateur n'a pas de processus à arrêter.
_CONTENU_MAX = 5 * MEGAOCTET  # décompressé, sans les images ni les polices
_DUREE_MAX = 20  # secondes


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
        lecteur = PdfReader(chemin)
        pages = len(lecteur.pages)
        texte = _extraire(lecteur)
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


def _extraire(lecteur: PdfReader) -> str:
    limite = time.monotonic() + _DUREE_MAX

    def surveiller(*_: object) -> None:
        if time.monotonic() > limite:
            raise _TropLong

    if any(total > _CONTENU_MAX for total in accumulate(_tailles(lecteur))):
        raise _TropLong
    pages = islice(lecteur.pages, _PAGES_LUES)
    return "\n".join(page.extract_text(visitor_operand_before=surveiller) for page in pages)


def _tailles(lecteur: PdfReader) -> Iterator[int]:
    """Celles des flux que pypdf analysera d'un trait, sans qu'on puisse l'interrompre."""
    from pypdf.generic import StreamObject

    for numero in list(lecteur.xref.get(0, ())):
        flux = lecteur.get_object(numero)
        if isinstance(flux, StreamObject) and "/Length1" not in flux:  # la marque d'une police
            yield len(flux.get_data()) if flux.get("/Subtype", "/Form") == "/Form" else 0
