"""Ce que valent une note ou des points, tels qu'ils sont tapés."""

from __future__ import annotations

import re
from typing import NamedTuple

from ..coeur.erreurs import ErreurBataille, citer
from ..outils.francais import en_francais, lister, sans_accents
from .classe import Echelle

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


def maximum_de(echelle: Echelle) -> float:
    return echelle.maximum_voulu or echelle.maximum_de_moodle or MAXIMUM_USUEL


def lire_la_note(tapee: str, echelle: Echelle) -> Note:
    texte = " ".join(tapee.split())
    for mention in echelle.mentions:
        if _simple(mention).split() == _simple(texte).split():
            return Note(mention)
    if not texte or _SANS_NOTE.fullmatch(re.sub(r"\W", "", _simple(texte))):
        return Note(texte)
    if echelle.mentions:
        mentions = lister([f"« {mention} »" for mention in echelle.mentions])
        return Note(texte, erreur=f"le barème n'a que {mentions}")
    return lire_les_points(texte, maximum_de(echelle), ", ou « Abs »")


def lire_les_points(texte: str, maximum: float, sinon: str = "") -> Note:
    """Ce que vaut « 14,5 » ou « 7/10 », ramené à `maximum`. `sinon` complète l'erreur."""
    lue = _NOTE.fullmatch(texte)
    if not lue:
        return Note(texte, erreur=f"il faut un nombre de 0 à {en_francais(maximum)}{sinon}")
    points, sur = _nombre(lue[1]), _nombre(lue[2]) if lue[2] else None
    if sur == 0 or points > (sur or maximum):
        return Note(texte, erreur=f"c'est plus que {en_francais(maximum if sur is None else sur)}")
    return ramener(points, sur, maximum)


def ramener(points: float, sur: float | None, maximum: float) -> Note:
    """La note sur `maximum` que font ces points."""
    valeur = round(points * maximum / (sur or maximum), 2)
    return Note(en_francais(valeur), valeur, sur)


def lire_un_nombre(texte: str) -> float | None:
    return _nombre(texte) if re.fullmatch(_NOMBRE, texte.strip()) else None


def lire_le_maximum(texte: str) -> float:
    maximum = lire_un_nombre(texte)
    if not maximum:
        raise ErreurBataille(f"la note maximale doit être un nombre, et non {citer(texte)}")
    return maximum


def _nombre(texte: str) -> float:
    return float(texte.replace(",", "."))


def _simple(texte: str) -> str:
    return sans_accents(texte).lower()
