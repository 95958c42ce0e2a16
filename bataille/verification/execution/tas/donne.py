"""Trouver, parmi les premiers mouvements de deux tas, celui où la donne est finie, et la juger."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence

from ..mouvements import DeuxTas, Tas
from .ecarts import reunir
from .valeurs_des_cartes import VALEURS_MAX, Valeurs

COULEURS, JOKERS = 4, 2
_JEU_AVEC_JOKERS = 54
_JEUX_USUELS = (32, 52, _JEU_AVEC_JOKERS)
_MAIN_MIN = 3  # en dessous, ce sont plutôt les cartes d'un pli
# Avant un vrai jeu, d'au moins 32 cartes, les mêmes variables ont pu servir à un essai sur quelques
# cartes : ce n'est pas la donne (voir essai_sur_quatre_cartes.py, dans le corpus des tests).
_VRAIE_MAIN = 16
_MAIN_MIN_D_UN_VRAI_JEU = 9


def exemplaires_permis(cartes: Iterable[int]) -> int:
    """Combien de fois une carte peut figurer dans ce jeu : sans couleur, il a quatre rois égaux."""
    exemplaires = Counter(cartes)
    if len(exemplaires) > VALEURS_MAX:
        return 1
    effectifs = set(exemplaires.values())
    if len(effectifs) == 1 and sum(exemplaires.values()) <= _JEU_AVEC_JOKERS:
        return max(COULEURS, *effectifs)  # cinq fois les chiffres de 0 à 9, par exemple
    return COULEURS


def defaut_de_la_donne(tas: DeuxTas, valeurs: Valeurs) -> tuple[str, list[int]]:
    """Son défaut ("doubles", "inegale", "incomplete" ou rien), et les cartes en double."""
    cartes = _sans_les_jokers(reunir(tas), valeurs)
    doubles = _cartes_en_double(cartes, valeurs)
    if doubles:
        return "doubles", doubles
    if not _ont_la_meme_taille(tas):
        return "inegale", []
    if _est_un_jeu_entier(cartes, valeurs) or len(reunir(tas)) in _JEUX_USUELS:
        return "", []
    return "incomplete", []


def _est_un_jeu_entier(cartes: Tas, valeurs: Valeurs) -> bool:
    """Vrai si aucune valeur n'y est plus rare qu'une autre."""
    par_valeur = Counter(valeurs[carte] for carte in cartes)
    return len(set(par_valeur.values())) == 1


def _cartes_en_double(cartes: Tas, valeurs: Valeurs) -> list[int]:
    exemplaires = Counter(cartes)
    if len(exemplaires) == len({valeurs[carte] for carte in cartes}):  # elles sont sans couleur
        permis = max(COULEURS, exemplaires_permis(cartes))
    elif _est_un_jeu_entier(cartes, valeurs) and len(cartes) <= _JEU_AVEC_JOKERS:
        permis = min(exemplaires.values())  # avec deux couleurs seulement, chacune y est deux fois
    else:
        permis = 1
    return [carte for carte, fois in exemplaires.items() if fois > permis]


def _sans_les_jokers(cartes: Tas, valeurs: Valeurs) -> Tas:
    """Ces cartes sans leur première valeur rare, si elles ne se rangent pas en quatre couleurs."""
    if len(cartes) % COULEURS == 0:
        return cartes
    for valeur, fois in Counter(valeurs[carte] for carte in cartes).items():
        if fois <= JOKERS:
            return tuple(carte for carte in cartes if valeurs[carte] != valeur)
    return cartes


def _ont_la_meme_taille(tas: DeuxTas) -> bool:
    """À une carte près, pour un jeu impair."""
    return abs(len(tas[0]) - len(tas[1])) <= 1


def _est_equitable(tas: DeuxTas) -> bool:
    """Vrai si les mains sont égales, sans carte en double hors deux jokers."""
    if not _ont_la_meme_taille(tas):
        return False
    cartes = reunir(tas)
    permis = exemplaires_permis(cartes)
    doubles = sum(fois > permis for fois in Counter(cartes).values())
    return doubles == 0 or (doubles == 1 and len(cartes) == _JEU_AVEC_JOKERS)


def fins_de_donne(positions: Sequence[DeuxTas]) -> list[int]:
    """Les rangs où le jeu est tout entier partagé ; à défaut, celui où les tas cessent de grandir.

    La liste est vide si l'un d'eux n'a jamais reçu de main.
    """
    dernier = _fin_de_la_croissance(positions)
    if dernier is None:
        return []
    jeu = set(reunir(positions[dernier]))
    tailles = {
        rang: len(reunir(tas))
        for rang, tas in enumerate(positions[: dernier + 1])
        if jeu <= set(reunir(tas)) and _est_equitable(tas)
    }
    if not tailles:
        return [dernier]
    total = max(tailles.values())
    if total % 2 == 1 and total - 1 in tailles.values():
        total -= 1  # le premier pli a enfilé une carte avant de la défiler
    return [rang for rang, taille in tailles.items() if taille == total]


def _fin_de_la_croissance(positions: Sequence[DeuxTas]) -> int | None:
    """Le dernier rang avant que le plus petit tas ne diminue ; None s'il n'est jamais une main."""
    a_un_vrai_jeu = any(min(map(len, tas)) >= _VRAIE_MAIN for tas in positions)
    main_min = _MAIN_MIN_D_UN_VRAI_JEU if a_un_vrai_jeu else _MAIN_MIN
    record, dernier = 0, None
    for rang, tas in enumerate(positions):
        taille = min(map(len, tas))
        if taille < record:
            break
        if taille >= main_min:
            record, dernier = taille, rang
    return dernier
