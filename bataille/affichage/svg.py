"""Dessiner les cartes en SVG, pour la table du navigateur comme pour les carnets.

Chaque dessin est un `<g>` de LARGEUR × HAUTEUR, sans identifiant ni feuille de style :
on peut le coller autant de fois qu'on veut, dans n'importe quelle page.
"""

from __future__ import annotations

from html import escape

from ..coeur.cartes import JOKER

LARGEUR, HAUTEUR = 100, 140

_PAPIER, _CREME, _PEAU = "#fffdf7", "#f8eed6", "#f6d3b0"
_NOIR, _ROUGE, _BLEU, _OR, _BORDEAUX = "#1d2430", "#c4212f", "#24508f", "#e2ab3b", "#8e1f2f"
_ENCRES = {"♠": _NOIR, "♥": _ROUGE, "♦": _ROUGE, "♣": _NOIR, "": _BLEU}

# Tout se trace autour du centre de la carte ; un symbole tient dans un carré de 20.
_SYMBOLES = {
    "♠": "M0-10C3-5.5 9-2.5 9 2.3A4.2 4.2 0 0 1 1 4.3Q1.3 8 3.8 10H-3.8Q-1.3 8-1 4.3"
    "A4.2 4.2 0 0 1-9 2.3C-9-2.5-3-5.5 0-10Z",
    "♥": "M0 9.5C-3 5-9.5 1.5-9.5-4A4.85 4.85 0 0 1 0-5.2A4.85 4.85 0 0 1 9.5-4C9.5 1.5 3 5 0 9.5Z",
    "♦": "M0-10Q3.5-4.5 8 0Q3.5 4.5 0 10Q-3.5 4.5-8 0Q-3.5-4.5 0-10Z",
    "♣": "M-3-2A4.6 4.6 0 1 1 3-2A4.6 4.6 0 1 1 1 4Q1.3 8 3.8 10H-3.8Q-1.3 8-1 4"
    "A4.6 4.6 0 1 1-3-2Z",
    "": "M0-10L2.7-3.6 9.5-3.1 4.3 1.4 5.9 8.1 0 4.5-5.9 8.1-4.3 1.4-9.5-3.1-2.7-3.6Z",
}

# La hauteur des symboles : dans les deux colonnes de côté, puis dans celle du milieu.
_POINTS: dict[str, tuple[tuple[int, ...], tuple[int, ...]]] = {
    "2": ((), (-39, 39)),
    "3": ((), (-39, 0, 39)),
    "4": ((-39, 39), ()),
    "5": ((-39, 39), (0,)),
    "6": ((-39, 0, 39), ()),
    "7": ((-39, 0, 39), (-20,)),
    "8": ((-39, 0, 39), (-20, 20)),
    "9": ((-42, -14, 14, 42), (0,)),
    "10": ((-42, -14, 14, 42), (-28, 28)),
}


def carte_svg(valeur: str, couleur: str) -> str:
    """La face d'une carte, nommée comme par `notation.nommer_carte`."""
    encre = _BORDEAUX if valeur == JOKER else _ENCRES[couleur]
    return _carton(_tete_beche(_coin(valeur, couleur)) + _motif(valeur, couleur, encre), encre)


def dos_svg() -> str:
    losanges = "".join(
        f"M{11 * colonne} {13 * rang - 6}l5 6-5 6-5-6z"
        for rang in range(-4, 5)
        for colonne in range(-3, 4)
    )
    rosace = "".join(
        f'<g transform="rotate({90 * quart})">{_symbole(couleur, 0, -9, 0.5)}</g>'
        for quart, couleur in enumerate("♠♥♣♦")
    )
    return _carton(
        f'<rect x="-45" y="-65" width="90" height="130" rx="5" fill="{_BORDEAUX}"/>'
        f'<path d="{losanges}" fill="#a93443"/>'
        f'<rect x="-41" y="-61" width="82" height="122" rx="3" fill="none" stroke="{_OR}"/>'
        f'<circle r="22" fill="{_BORDEAUX}"/><circle r="19" fill="none" stroke="{_OR}"/>{rosace}',
        _OR,
    )


def _carton(dessin: str, encre: str) -> str:
    return (
        '<g font-family="Helvetica,Arial,sans-serif" font-weight="700" text-anchor="middle">'
        f'<rect x=".5" y=".5" width="{LARGEUR - 1}" height="{HAUTEUR - 1}" rx="8" '
        f'fill="{_PAPIER}" stroke="#b3ab99"/>'
        f'<g transform="translate({LARGEUR // 2} {HAUTEUR // 2})" fill="{encre}">{dessin}</g></g>'
    )


def _tete_beche(dessin: str) -> str:
    return f'{dessin}<g transform="rotate(180)">{dessin}</g>'


def _coin(valeur: str, couleur: str) -> str:
    """Le coin reste étroit : il doit se lire quand les cartes se chevauchent."""
    if len(valeur) > 2:
        texte = escape(valeur.upper())
        return (
            '<text transform="rotate(90)" x="-62" y="43" font-size="16" text-anchor="start">'
            f"{texte}</text>"
        )
    serre = ' textLength="21" lengthAdjust="spacingAndGlyphs"' if len(valeur) == 2 else ""
    texte = f'<text x="-36.5" y="-46" font-size="23"{serre}>{escape(valeur)}</text>'
    return texte + (_symbole(couleur, -36.5, -32, 0.78) if couleur else "")


def _motif(valeur: str, couleur: str, encre: str) -> str:
    if valeur in _COIFFES:
        return _figure(valeur, couleur, encre)
    if couleur and valeur in _POINTS:
        cotes, milieu = _POINTS[valeur]
        places = [(x, y) for x in (-16, 16) for y in cotes] + [(0, y) for y in milieu]
        taille = 0.86 if len(places) > 8 else 0.98
        return "".join(_symbole(couleur, x, y, -taille if y > 0 else taille) for x, y in places)
    medaillon = f'<circle r="27" fill="{_CREME}" stroke="{_OR}"/>'
    if couleur:
        return medaillon + _symbole(couleur, 0, -1, 1.9)
    corps = min(36, 84 // len(valeur))
    return f'{medaillon}<text y="{corps * 0.35:.1f}" font-size="{corps}">{escape(valeur)}</text>'


def _symbole(couleur: str, x: float, y: float, echelle: float) -> str:
    """Une échelle négative le met la tête en bas ; sans couleur, c'est une étoile."""
    return f'<path transform="translate({x} {y})scale({echelle})" d="{_SYMBOLES[couleur]}"/>'


def _aplat(trace: str, teinte: str) -> str:
    return f'<path d="{trace}" fill="{teinte}"/>'


def _perles(rayon: float, teinte: str, *centres: tuple[float, float]) -> str:
    return "".join(f'<circle cx="{x}" cy="{y}" r="{rayon}" fill="{teinte}"/>' for x, y in centres)


# Pour chaque figure, ce qui passe derrière le visage, puis ce qui passe devant.
_COIFFES = {
    "J": (
        _aplat("M-10-39H10Q13-31 11-26H-11Q-13-31-10-39Z", "#7a4a26"),
        _aplat("M2-43Q6-55 19-53Q16-44 2-43Z", _OR)
        + _aplat("M-11-37Q-17-45-4-47Q12-48 13-41L10-37Z", _BLEU)
        + _aplat("M-11-39H11V-36.5H-11Z", _OR),
    ),
    "Q": (
        _aplat("M-9-41H9Q14-34 13-27Q18-20 12-17H-12Q-18-20-13-27Q-14-34-9-41Z", "#a5552a"),
        _aplat("M-10-32Q-10-42 0-42Q10-42 10-32Q4-34 0-38Q-4-34-10-32Z", "#a5552a")
        + _aplat("M-8-40L-11-48-4-45 0-51 4-45 11-48 8-40Q0-42-8-40Z", _OR)
        + _perles(1.5, _ROUGE, (-11, -48.5), (0, -51.5), (11, -48.5)),
    ),
    "K": (
        _aplat("M-10-39H10Q14-30 12-23H-12Q-14-30-10-39Z", "#9aa0a8"),
        _aplat("M-9-30Q-5-26 0-28.5Q5-26 9-30Q10-18 0-12Q-10-18-9-30Z", "#c9cdd2")
        + _aplat("M-11-37L-13-51-6-45 0-53 6-45 13-51 11-37Z", _OR)
        + _perles(1.4, _ROUGE, (-6, -40.5), (0, -40.5), (6, -40.5)),
    ),
    JOKER: (
        "",
        _aplat("M-10-36Q-12-44-19-40Q-16-53-3-44L0-36Z", _BLEU)
        + _aplat("M10-36Q12-44 19-40Q16-53 3-44L0-36Z", _BLEU)
        + _aplat("M-6-36Q-6-46 0-51Q6-46 6-36Z", _ROUGE)
        + _perles(2.2, _OR, (-19, -38.5), (0, -51.5), (19, -38.5)),
    ),
}


def _figure(valeur: str, couleur: str, encre: str) -> str:
    derriere, devant = _COIFFES[valeur]
    buste = (
        derriere
        + _aplat("M-23 0Q-23-18-7-21H7Q23-18 23 0Z", encre)
        + _aplat("M-13-19.5L-7-21H7L13-19.5 5 0H-5Z", _OR)
        + _aplat("M-7-21H7L0-5Z", _PAPIER)
        + f'<ellipse cy="-31" rx="8.8" ry="10.5" fill="{_PEAU}"/>{devant}'
        + _perles(1.1, _NOIR, (-3.5, -32), (3.5, -32))
        + _aplat("M-3-26.3Q0-25.3 3-26.3Q0-22.3-3-26.3Z", _BORDEAUX)
        + f'<g fill="{_PAPIER}">{_symbole(couleur, -14.5, -6, 0.42)}'
        + f"{_symbole(couleur, 14.5, -6, 0.42)}</g>"
    )
    return (
        f'<rect x="-24" y="-57" width="48" height="114" rx="4" fill="{_CREME}" stroke="{_OR}"/>'
        f"{_tete_beche(buste)}{_aplat('M-23-.7H23V.7H-23Z', _OR)}"
    )
