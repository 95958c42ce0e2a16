"""Trouver, parmi les premiers mouvements de deux tas, celui où la donne est finie."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence

from ..mouvements import DeuxTas
from .valeurs_des_cartes import Valeurs

_MAIN_MIN = 3
_SANS_COULEUR = 15  # un jeu qui n'a pas plus de cartes différentes a quatre rois identiques


def exemplaires_permis(cartes: Iterable[int]) -> int:
    return 4 if len(set(cartes)) <= _SANS_COULEUR else 1


def defaut_de_la_donne(tas: DeuxTas, valeurs: Valeurs) -> tuple[str, list[int]]:
    """Son défaut ("doubles", "inegale", "incomplete" ou rien), et les cartes en double."""
    cartes = Counter(tas[0] + tas[1])
    par_valeur = Counter(valeurs[carte] for carte in cartes.elements())
    for joker in [v for v, n in par_valeur.items() if n <= 2][: sum(cartes.values()) % 4 > 0]:
        del par_valeur[joker]
        cartes = Counter({c: n for c, n in cartes.items() if valeurs[c] != joker})
    entier = len(set(par_valeur.values())) == 1
    # Sans couleur, ou avec deux seulement, toutes les cartes ont autant d'exemplaires.
    permis = min(cartes.values()) if entier and sum(cartes.values()) <= 54 else 1
    permis = 4 if len(cartes) == len(par_valeur) else permis
    if doubles := [carte for carte, n in cartes.items() if n > permis]:
        return "doubles", doubles
    if abs(len(tas[0]) - len(tas[1])) > 1:
        return "inegale", []
    return "" if entier or len(tas[0] + tas[1]) in (32, 52, 54) else "incomplete", []


def _est_equitable(tas: DeuxTas) -> bool:
    """Vrai si les mains sont égales, sans carte en double hors deux jokers."""
    effectifs = Counter(tas[0] + tas[1])
    doubles = sum(n > exemplaires_permis(effectifs) for n in effectifs.values())
    return abs(len(tas[0]) - len(tas[1])) <= 1 and doubles <= (len(tas[0] + tas[1]) == 54)


def fins_de_donne(positions: Sequence[DeuxTas]) -> list[int]:
    """Les rangs où le jeu est tout entier partagé ; à défaut, celui où les tas cessent de grandir.

    La liste est vide si l'un d'eux n'a jamais reçu de main.
    """
    petit, dernier = 0, -1
    # Les mêmes variables ont pu servir d'abord à un essai, sur quelques cartes.
    main_min = _MAIN_MIN if all(min(map(len, tas)) < 16 for tas in positions) else 3 * _MAIN_MIN
    for rang, tas in enumerate(positions):
        if (taille := min(map(len, tas))) < petit:
            break
        if taille >= main_min:
            petit, dernier = taille, rang
    if dernier < 0:
        return []
    jeu = set(sum(positions[dernier], ()))
    equitables = [r for r in range(dernier + 1) if _est_equitable(positions[r])]
    pleins = [r for r in equitables if jeu <= set(sum(positions[r], ()))]
    total = max((len(sum(positions[r], ())) for r in pleins), default=0)
    total -= total % 2 * any(len(sum(positions[r], ())) == total - 1 for r in pleins)
    return [r for r in pleins if len(sum(positions[r], ())) == total] or [dernier]
