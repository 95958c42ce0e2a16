"""Ce qui éclaire une contradiction et se lit dans le texte même, sans suivre les tas."""

from __future__ import annotations

from bisect import bisect
from collections.abc import Sequence

from ..observations import Annonce, Compte, Doute, Observation, Paire
from ..preuve.styles import Style

_REPETITIONS_MIN = 3
_PAIRES_MIN = 8  # plus tôt, « gagne la partie » désigne sans doute un pli
_RECENTES = 3
_SURSIS = 5  # les paires d'une nouvelle donne qui peuvent, par chance, prolonger l'ancienne


def autre_donne(observations: Sequence[Observation], ligne: int) -> Doute | None:
    """Un doute, si la contradiction suit de près la fin d'une partie écourtée ; sinon None."""
    fins = (vue.ligne for vue in observations if isinstance(vue, Annonce) and vue.finale)
    fin = max((fin for fin in fins if fin < ligne), default=ligne)
    paires = [vue.ligne for vue in observations if isinstance(vue, Paire)]
    avant, depuis = bisect(paires, fin), bisect(paires, ligne) - bisect(paires, fin)
    if fin < ligne and _PAIRES_MIN <= avant < len(paires) and depuis <= _SURSIS:
        return Doute(fin, "des cartes sont montrées après l'annonce de la fin de la partie")
    return None


def redites(observations: Sequence[Observation], style: Style) -> bool:
    """Vrai si des phrases à plusieurs cartes en redisent sans cesse une, posée à l'instant."""
    paires = [v for v in observations if isinstance(v, Paire) and v.source in style.sources]
    redisent = sum(
        paire.forme.count("§") > 1 and _redit(paire, paires[max(0, rang - _RECENTES) : rang])
        for rang, paire in enumerate(paires)
    )
    return redisent > max(_REPETITIONS_MIN, len(paires) / 4)


def _redit(paire: Paire, recentes: Sequence[Paire]) -> bool:
    """Vrai si la paire reprend une carte récente, sans être la précédente tout entière."""
    deja = {carte for recente in recentes for carte in recente.cartes}.intersection(paire.cartes)
    return bool(deja) and {*paire.cartes} != {*recentes[-1].cartes}


def repetition(observations: Sequence[Observation], style: Style, ligne: int) -> list[str]:
    """Les causes possibles quand, depuis la faute, le texte montre toujours la même paire."""
    paires = [v for v in observations if isinstance(v, Paire) and v.source == style.sources[0]]
    suite = [paire for paire in paires if paire.ligne >= ligne]
    if len(suite) < _REPETITIONS_MIN or any(paire.cartes != suite[0].cartes for paire in suite):
        return []
    des_le_debut = all(paire.cartes == suite[0].cartes for paire in paires[style.preambule :])
    return ["carte_non_defilee"] * des_le_debut + ["bataille_sans_fin"] * suite[0].est_egale


def egalite_sans_resultat(observations: Sequence[Observation], style: Style) -> bool:
    """Vrai si une égalité n'a pas le gagnant ou le compte qui suit toutes les autres paires.

    Le programme ne l'a alors pas départagée.
    """
    poses: list[tuple[bool, set[type]]] = []
    for vue in observations:
        if isinstance(vue, Paire) and vue.source == style.sources[0]:
            poses.append((vue.est_egale, set()))
        elif poses:
            poses[-1][1].add(type(vue))
    poses = poses[style.preambule : -1]  # le texte peut être coupé après la dernière
    tranchees = [suite for egale, suite in poses if not egale]
    toujours = {Annonce, Compte}.intersection(*tranchees)
    return bool(tranchees) and any(egale and not toujours <= suite for egale, suite in poses)
