"""Reconnaître une partie juste dont une console n'a gardé que la fin."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from ..observations import NUMERO_DU_JOKER, Compte, Observation, Paire
from ..preuve.juge import Juge
from ..preuve.styles import A_LA_POSE, JAMAIS, Style

_AVANCE = 16  # les paires qu'il faut expliquer après la contradiction, si la partie continue
_PAIRES_MIN = 5
_RETOURS_CACHES = 4  # les cartes qui ont pu revenir sans qu'on les reconnaisse


def debut_manquant(
    styles: Iterable[Style], observations: Sequence[Observation], ligne: int
) -> bool:
    """Vrai si des tas inégaux expliquent tout le texte, une fois passé le pli entamé."""
    for style in styles:
        paires = [v for v in observations if isinstance(v, Paire) and v.source in style.sources]
        for juge in map(Juge, _styles_apres_la_coupure(style, paires)):
            if _explique(juge, observations, ligne):
                return True
    return False


def _styles_apres_la_coupure(style: Style, paires: list[Paire]) -> Iterator[Style]:
    """Ce style, repris à la première fin de pli certaine, pour chaque partage possible.

    Plus tôt, des cartes cachées que le programme dévoile ressembleraient à des plis.
    """
    series = {JAMAIS: 1, A_LA_POSE: style.cachees + 1}
    a_voir = serie = series.get(style.devoilees, 2 * style.cachees + 1)
    for saut, (paire, suivante) in enumerate(zip(paires, paires[1:]), start=1):
        if {*paire.cartes} != {*suivante.cartes}:
            a_voir = serie if paire.est_egale else a_voir - 1
        if not a_voir:
            for tailles in _partages(style, paires[saut:]):
                yield style._replace(tailles=tailles, preambule=saut)
            return


def _partages(style: Style, paires: list[Paire]) -> list[tuple[int, int]]:
    """Les tailles possibles des tas : le plus petit a fait un tour quand une carte revient."""
    vues: set[int] = set()
    tapis: set[int] = set()
    poses = cachees = 0
    places = [0, 1]
    for paire in paires:
        if tapis.issuperset(paire.cartes):
            continue
        revenues = [p for p in (0, 1) if paire.cartes[p] in vues - {NUMERO_DU_JOKER}]
        if revenues:
            places = revenues
            break
        vues.update(paire.cartes)
        tapis = set(paire.cartes)
        poses += 1
        cachees += style.cachees * (style.devoilees == JAMAIS and paire.est_egale)
    petits = range(max(1, poses - _RETOURS_CACHES), min(poses + cachees, style.jeu // 2) + 1)
    return [(style.jeu - n, n) if p else (n, style.jeu - n) for n in petits for p in places]


def _explique(juge: Juge, observations: Sequence[Observation], ligne: int) -> bool:
    """Vrai si ce juge suit le texte jusqu'à un tas vide, ou bien au-delà de cette ligne."""
    lues_a_la_faute = 0
    for vue in observations:
        if juge.plis or not isinstance(vue, Compte):  # il peut compter le pli sauté
            juge.observer(vue)
        if juge.faute:
            return False
        if juge.ne_suit_plus:
            break
        if vue.ligne <= ligne:
            lues_a_la_faute = juge.lues
    else:
        if juge.a_sec and juge.lues + juge.style.preambule >= _PAIRES_MIN:
            return True
    return juge.lues >= lues_a_la_faute + _AVANCE
