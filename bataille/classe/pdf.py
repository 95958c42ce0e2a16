"""Ce que l'énoncé demande à un rapport, cherché dans son PDF."""

from __future__ import annotations

import io
import logging
import re
import time
import unicodedata
import zlib
from collections.abc import Iterator, Sequence
from itertools import accumulate, islice
from typing import TYPE_CHECKING, NamedTuple

from ..outils.extras import est_installe
from ..outils.francais import sans_accents
from ..outils.lecteur import MEGAOCTET
from ..rapport.exigences import PARTIES
from .chiffrement import preter_aes
from .parties import mots_par_partie

if TYPE_CHECKING:
    from pypdf import PdfReader

_PAGES_LUES = 20
# Un petit PDF peut occuper pypdf des heures, et un navigateur n'a pas de processus à arrêter.
_CONTENU_MAX = 5 * MEGAOCTET  # décompressé, sans les images ni les polices
_DUREE_MAX = 20  # secondes
_LONGUEUR = 5  # d'une suite, en mots
# Sans table de caractères, un PDF de LaTeX livre ses ligatures et ses accents par leur numéro.
_DE_LATEX = str.maketrans(
    {
        **dict(zip("\x0b\x0c\x0e\x1b\x1c\x1d\x1e", ["ff", "fi", "ffi", "ff", "fi", "fl", "ffi"])),
        **dict(zip("\x10\x12\x13\x18ı", "i`´¸i")),
    }
)


class PdfLu(NamedTuple):
    """None : ce n'est pas vérifié, et `remarque` dit pourquoi."""

    pages: int | None = None
    parties_absentes: list[str] | None = None
    remarque: str | None = None
    empreinte: Sequence[int] = ()
    mots: dict[str, int] | None = None  # leur nombre, pour chaque partie trouvée


class _TropLong(BaseException):
    """pypdf rattraperait une Exception, et continuerait."""


def sait_lire_les_pdf() -> bool:
    return est_installe("pypdf")


def lire_le_pdf(contenu: bytes, parties: Sequence[str] = PARTIES) -> PdfLu:
    from pypdf import PdfReader
    from pypdf.errors import DependencyError, FileNotDecryptedError

    logging.getLogger("pypdf").setLevel(logging.CRITICAL)  # il commente en anglais ce qu'il répare
    preter_aes()
    pages = None
    try:
        lecteur = PdfReader(io.BytesIO(contenu))
        pages = len(lecteur.pages)
        texte = _recoller(_extraire(lecteur))
    except _TropLong:
        return PdfLu(pages, remarque="trop lourd pour y chercher les parties")
    except FileNotDecryptedError:
        return PdfLu(remarque="illisible : il faut un mot de passe pour l'ouvrir")
    except DependencyError:
        return PdfLu(pages, remarque="non lu : il est chiffré, et l'extra « classe » est incomplet")
    except Exception:  # sur un fichier abîmé, pypdf en lève de toutes sortes
        return PdfLu(pages, remarque="illisible : il est abîmé, ou ce n'est pas un PDF")
    if not re.search(r"[^\W\d]{4}", texte):
        return PdfLu(pages, remarque="sans texte (des images ?) : parties non cherchées")
    mots = mots_par_partie(texte, parties)
    absentes = [partie for partie in parties if partie not in mots]
    return PdfLu(pages, absentes, None, sorted(empreinte_du_texte(texte)), mots)


def empreinte_du_texte(texte: str) -> set[int]:
    """Ses suites de quelques mots, sans égard à la casse, aux accents ni à la mise en page."""
    mots = re.findall(r"[^\W\d_]+", sans_accents(re.sub(r"-\n", "", texte)).lower())
    suites = zip(*(mots[rang:] for rang in range(_LONGUEUR)))
    return {zlib.crc32(" ".join(suite).encode()) for suite in suites}


def _recoller(texte: str) -> str:
    """LaTeX pose l'accent à part de sa lettre : « R´ epartition » redevient un mot."""
    texte = re.sub(r"[´`ˆ^¨¸] ?(?=[^\W\d_])", "", texte.translate(_DE_LATEX))
    return unicodedata.normalize("NFKC", texte)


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
