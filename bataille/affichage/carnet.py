"""Les images que montre un carnet (Jupyter, Basthon, Capytale) : carte, pile, file, partie."""

from __future__ import annotations

from collections.abc import Sequence
from html import escape
from itertools import islice
from typing import Any

from ..coeur.cartes import Carte, cartes_du_jeu
from ..coeur.evenements import Ramassage, Resultat
from ..coeur.partie import Partie
from ..coeur.structures import File, Pile
from ..notation import nommer_carte
from ..notation.demande import noms_par_defaut
from ..outils.francais import inoffensif, nombre
from .conclusion import conclure, resumer
from .svg import HAUTEUR, LARGEUR, carte_svg

# La palette d'Okabe et Ito, que les daltoniens distinguent.
TEINTES = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#333333", "#999999")
PAGE = 720  # la largeur des grandes images
_MONTRES = 54  # au-delà, la suite d'une pile ou d'une main est seulement comptée
_ECHELLE = 0.5
_L, _H = LARGEUR * _ECHELLE, HAUTEUR * _ECHELLE


def image(largeur: float, hauteur: float, formes: Sequence[str]) -> str:
    """Sur fond blanc, pour rester lisible dans un thème sombre."""
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {largeur:g} {hauteur:g}" '
        f'width="{largeur:g}" height="{hauteur:g}" font-family="sans-serif" font-size="13">'
        f'<rect width="100%" height="100%" rx="6" fill="#fff"/>{"".join(formes)}</svg>'
    )


def legende(x: float, y: float, texte: str, ancre: str = "start", teinte: str = "#222") -> str:
    return (
        f'<text x="{x:g}" y="{y:g}" text-anchor="{ancre}" fill="{teinte}">'
        f"{escape(inoffensif(texte))}</text>"
    )


def illustrer(objet: Any) -> str:
    if isinstance(objet, Partie):
        return image_de_partie(objet)
    return image_de_pile(objet) if isinstance(objet, Pile) else image_de_file(objet)


def image_de_carte(carte: Carte, jeu: str) -> str:
    return image(LARGEUR + 8, HAUTEUR + 8, [_carte(4, 4, carte, jeu, echelle=1)])


def image_de_pile(pile: Pile[Any]) -> str:
    """Le sommet est en haut."""
    elements = list(islice(pile, _MONTRES))
    jeu = _deviner_le_jeu(elements)
    pas, haut = (22, _H) if jeu else (30, 28)
    formes = [legende(10, 18, "sommet ↓" if elements else "pile vide")]
    for rang, element in reversed(list(enumerate(elements))):
        y = 28 + rang * pas
        formes.append(_carte(10, y, element, jeu) if jeu else _case(10, y, element, 130))
        if jeu:
            formes.append(legende(20 + _L, y + _H - 6, str(element)))
    bas = 28 + max(len(elements) - 1, 0) * pas + (haut if elements else 0)
    formes.append(legende(10, bas + 18, _reste(len(pile))))
    return image(150, bas + 26, formes)


def image_de_file(file: File[Any]) -> str:
    """La tête est à droite, comme dans `affiche`."""
    elements = list(islice(file, _MONTRES))
    jeu = _deviner_le_jeu(elements)
    case = _L if jeu else 16 + 8 * max((len(_abreger(e)) for e in elements), default=1)
    pas = min(case + 4, max(16, (PAGE - 20 - case) / max(len(elements), 1))) if jeu else case + 2
    largeur = max(20 + case + pas * (len(elements) - 1), 270)
    formes = [
        legende(10, 18, "enfiler → queue" if elements else "file vide"),
        legende(largeur - 10, 18, "tête → défiler" if elements else "", "end"),
        legende(10, 46 + (_H if jeu else 28), _reste(len(file))),
    ]
    for rang, element in reversed(list(enumerate(elements))):
        x = largeur - 10 - case - rang * pas
        formes.append(_carte(x, 28, element, jeu) if jeu else _case(x, 28, element, case))
    return image(largeur, 54 + (_H if jeu else 28), formes)


def image_de_partie(partie: Partie) -> str:
    """La donne, puis la taille de chaque tas au fil des plis, puis la fin."""
    mains, noms = partie.donne.mains, noms_par_defaut(partie.regles.joueurs)
    formes, y = [], 0.0
    for nom, main, teinte in zip(noms, mains, TEINTES):
        formes.append(
            legende(10, y + 18, f"{nom}, tête à droite {_reste(len(main))}", teinte=teinte)
        )
        montrees = main[:_MONTRES][::-1]
        pas = min(_L + 4, (PAGE - 20 - _L) / len(montrees))
        for rang, carte in enumerate(montrees):
            formes.append(_carte(10 + rang * pas, y + 26, carte, partie.donne.jeu))
        y += _H + 32

    resultat = partie.jouer()
    formes += _courbes(partie, resultat, y + 16)
    formes.append(legende(10, y + 186, str(conclure(partie, resultat, noms))))
    formes.append(legende(10, y + 204, f"{resumer(resultat)} Graine {partie.graine}."))
    return image(PAGE, y + 216, formes)


def _courbes(partie: Partie, resultat: Resultat, y: float) -> list[str]:
    gauche, largeur, hauteur = 50, PAGE - 70, 126
    depart = tuple(map(len, partie.donne.mains))
    total, pas = sum(depart), 1 + resultat.plis // largeur
    releves = {0: depart, resultat.plis: tuple(map(len, resultat.tas))}
    releves.update(
        (e.pli, e.tailles) for e in partie if isinstance(e, Ramassage) and e.pli % pas == 0
    )

    formes = [f'<rect x="{gauche}" y="{y:g}" width="{largeur}" height="{hauteur}" fill="#f3f4f6"/>']
    if resultat.cycle:
        x = gauche + largeur * resultat.cycle.debut / resultat.plis
        formes.append(
            f'<path d="M{x:g} {y:g}H{gauche + largeur}v{hauteur}H{x:g}z" fill="#fdeeba"/>'
        )
        formes.append(legende(gauche + largeur - 6, y + 16, "la boucle", "end"))
    for joueur, teinte in zip(range(len(depart)), TEINTES):
        points = " ".join(
            f"{gauche + largeur * pli / resultat.plis:.1f},"
            f"{y + hauteur * (1 - tailles[joueur] / total):.1f}"
            for pli, tailles in sorted(releves.items())
        )
        formes.append(
            f'<polyline points="{points}" fill="none" stroke="{teinte}" stroke-width="2"/>'
        )
    return [
        *formes,
        legende(gauche - 6, y + 10, nombre(total), "end"),
        legende(gauche - 6, y + hauteur, "0", "end"),
        legende(gauche, y + hauteur + 16, "nombre de cartes de chacun, de la donne..."),
        legende(gauche + largeur, y + hauteur + 16, f"...au pli {nombre(resultat.plis)}", "end"),
    ]


def _deviner_le_jeu(elements: list[object]) -> str:
    """Le plus petit jeu dont tous les éléments sont des cartes ; "" s'il n'y en a pas."""
    for jeu in ("32", "54"):
        cartes = list(map(repr, cartes_du_jeu(jeu)))
        if all(isinstance(element, tuple) and repr(element) in cartes for element in elements):
            return jeu
    return ""


def _carte(x: float, y: float, carte: Carte, jeu: str, echelle: float = _ECHELLE) -> str:
    dessin = carte_svg(*nommer_carte(carte, jeu))
    return f'<g transform="translate({x:g} {y:g}) scale({echelle:g})">{dessin}</g>'


def _case(x: float, y: float, element: object, largeur: float) -> str:
    cadre = (
        f'<rect x="{x:g}" y="{y:g}" width="{largeur:g}" height="28" fill="#e8f0f8" stroke="#567"/>'
    )
    return cadre + legende(x + largeur / 2, y + 19, _abreger(element), "middle")


def _abreger(element: object) -> str:
    texte = repr(element)
    return texte if len(texte) <= 14 else texte[:13] + "…"


def _reste(taille: int) -> str:
    return f"(et {nombre(taille - _MONTRES)} de plus)" if taille > _MONTRES else ""
