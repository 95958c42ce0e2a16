"""Ce que vaut une note, telle qu'elle est tapée."""

from __future__ import annotations

import re
from typing import NamedTuple

from ..coeur.erreurs import ErreurBataille, citer
from ..outils.francais import en_francais, lister, sans_accents
from .classe import Bareme

MAXIMUM_USUEL = 20
_NOMBRE = r"\d{1,6}(?:[.,]\d{1,20})?"
_NOTE = re.compile(rf"({_NOMBRE})(?:\s*(?:/|sur)\s*({_NOMBRE}))?")
# Ce qu'on écrit à la place d'une note, dans un logiciel de vie scolaire.
_SANS_NOTE = re.compile(r"abs(?:ente?)?|disp(?:ensee?)?|n(?:on)?(?:not(?:ee?)?|rendu|rdu)|nn|nr")


class Note(NamedTuple):
    texte: str  # à écrire : un nombre a une virgule, et il est ramené au maximum de la classe
    valeur: float | None = None
    sur: float | None = None  # si le professeur l'a écrit : « 14/20 »
    erreur: str = ""  # pourquoi elle est impossible


def maximum_de(bareme: Bareme) -> float:
    return bareme.maximum or bareme.maximum_de_moodle or MAXIMUM_USUEL


def lire_la_note(tapee: str, bareme: Bareme) -> Note:
    texte = " ".join(tapee.split())
    for mention in bareme.mentions:
        if _simple(mention).split() == _simple(texte).split():
            return Note(mention)
    if not texte or _SANS_NOTE.fullmatch(re.sub(r"\W", "", _simple(texte))):
        return Note(texte)
    if bareme.mentions:
        mentions = lister([f"« {mention} »" for mention in bareme.mentions])
        return Note(texte, erreur=f"le barème n'a que {mentions}")
    return _lire_les_points(texte, maximum_de(bareme))


def _lire_les_points(texte: str, maximum: float) -> Note:
    """La note que donne « 14,5 » ou « 7/10 », ramenée à `maximum`."""
    lue = _NOTE.fullmatch(texte)
    if not lue:
        return Note(texte, erreur=f"il faut un nombre de 0 à {en_francais(maximum)}, ou « Abs »")
    points, sur = _nombre(lue[1]), _nombre(lue[2]) if lue[2] else None
    if sur == 0 or points > (sur or maximum):
        return Note(texte, erreur=f"c'est plus que {en_francais(maximum if sur is None else sur)}")
    valeur = round(points * maximum / (sur or maximum), 2)
    return Note(en_francais(valeur), valeur, sur)


def lire_le_maximum(texte: str) -> float:
    if not re.fullmatch(_NOMBRE, texte.strip()) or not _nombre(texte):
        raise ErreurBataille(f"la note maximale doit être un nombre, et non {citer(texte)}")
    return _nombre(texte)


def _nombre(texte: str) -> float:
    return float(texte.replace(",", "."))


def _simple(texte: str) -> str:
    return sans_accents(texte).lower()
