"""Un devoir en une ligne, pour que le professeur voie d'un coup d'œil lequel est en vigueur."""

from __future__ import annotations

from collections.abc import Iterator

from ..outils.francais import accorder, en_francais, lister
from .devoir import CARNET, LIBRE, Devoir, Noms

_FORMES = {CARNET: "dans un carnet", LIBRE: "sans squelette"}


def resumer(devoir: Devoir) -> str:
    """Son titre, puis ce qui le distingue du devoir d'origine."""
    if devoir == Devoir():
        return "le devoir d'origine, sans barème"
    bareme = f"barème sur {en_francais(devoir.total)}" if devoir.bareme else "sans barème"
    return f"« {devoir.titre} » ({' ; '.join([*_ecarts(devoir), bareme])})"


def _ecarts(devoir: Devoir) -> Iterator[str]:
    if devoir.jeu_impose:
        yield f"{devoir.jeu} cartes"
    if devoir.cachees_imposees == 0:
        yield "sans carte cachée"
    elif devoir.cachees_imposees:
        yield accorder(devoir.cachees, "carte cachée", "cartes cachées")
    if devoir.forme in _FORMES:
        yield _FORMES[devoir.forme]
    if fournies := devoir.classes_fournies:
        yield f"{lister(fournies)} {'fournies' if len(fournies) > 1 else 'fournie'}"
    if noms := [sien for sien, notre in zip(devoir.noms, Noms()) if sien != notre]:
        yield ", ".join(dict.fromkeys(noms))
    if not devoir.rapport.pages:
        yield "sans rapport"
