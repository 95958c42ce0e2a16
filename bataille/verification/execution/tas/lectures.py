"""Chercher où est la valeur des cartes de l'élève : dans leur nom, sinon dans leurs nombres.

Une colonne réunit le premier trait de chaque carte, ou le deuxième, et ainsi de suite.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import product
from typing import Callable

from ....coeur.cartes import NOMBRES, cartes_du_jeu
from ..cartes import Traits
from .donne import COULEURS, JOKERS
from .noms_des_cartes import valeur_nommee
from .valeurs_des_cartes import AS, AS_FAIBLE, JOKER, VALEURS_MAX, Lire, Valeurs

_VALEURS_MIN = 5  # une colonne de quatre valeurs est celle des couleurs
_PART_MAX_D_UNE_VALEUR = 1 / 3  # au-delà, ce morceau du nom ne distingue pas les valeurs
_COUPLES_MIN = 9  # un par valeur du jeu de 32, et un de plus pour voir une couleur
_JOKER_CHIFFRE = 999  # plus fort que les autres cartes
# Où est la valeur dans un nom : « Valet♦ », « VC », « CV ».
_MORCEAUX = (slice(None), slice(-1), slice(1, None))

Calcul = Callable[[int], int]  # du nombre que porte une carte à sa valeur


def lectures(traits: Sequence[Traits], paquet: Sequence[int]) -> list[Valeurs]:
    """Les lectures qui font de ce paquet un jeu de cartes, la plus naturelle d'abord."""
    cartes = [traits[numero] for numero in paquet]
    largeur = max(map(len, cartes), default=0)
    for chercher in (_lectures_des_noms, _lectures_des_nombres, _lecture_par_elimination):
        possibles = chercher(traits, cartes, largeur)
        retenues = [valeurs for valeurs in possibles if _fait_un_jeu(valeurs, paquet)]
        if retenues:
            return retenues
    return []


def lecture_partielle(traits: Sequence[Traits], paquet: Sequence[int]) -> Valeurs:
    """Faute de mieux, celle des seules cartes dont le nom est connu ; d'aucune, s'il le faut."""
    cartes = [traits[numero] for numero in paquet]
    largeur = max(map(len, cartes), default=0)
    lire = _meilleur_lecteur_de_noms(cartes, largeur)
    if lire is None:
        return Valeurs(traits, lambda _carte: None, NOMBRES, largeur=largeur)
    return Valeurs(traits, lire, "54", largeur=largeur)


def _fait_un_jeu(valeurs: Valeurs, paquet: Sequence[int]) -> bool:
    """Un jeu court, pour essayer son programme, a chaque valeur en deux ou quatre couleurs."""
    effectifs = Counter(valeurs[numero] for numero in paquet)
    est_court = len(effectifs) > 1 and set(effectifs.values()) in ({2}, {COULEURS})
    return None not in effectifs and (len(effectifs) >= _VALEURS_MIN or est_court)


def _est_un_joker(carte: Traits) -> bool:
    return "joker" in str(carte).lower()


def _lectures_des_noms(
    traits: Sequence[Traits], cartes: Sequence[Traits], largeur: int
) -> Iterator[Valeurs]:
    """Une par colonne de noms ; puis, si chaque as porte le nombre 1, celle où il est faible."""
    par_colonne = (_lecteur_de_noms(cartes, colonne) for colonne in range(largeur))
    lecteurs = [lire for lire in par_colonne if lire]
    if lecteurs and _les_as_portent_un(cartes, lecteurs[0]):
        lecteurs.append(partial(_lire_avec_l_as_faible, lecteurs[0]))
    for lire in lecteurs:
        yield Valeurs(traits, lire, "54", largeur=largeur)


def _lecteur_de_noms(cartes: Sequence[Traits], colonne: int) -> Lire | None:
    """De quoi lire cette colonne, si elle a des figures et nomme la valeur de chaque carte."""
    sans_chiffre = sum(_nombre(carte, colonne) is None for carte in cartes)
    if sans_chiffre <= JOKERS:
        return None
    for morceau in _MORCEAUX:
        lire = partial(_lire_le_nom, colonne, morceau)
        effectifs = Counter(lire(carte) for carte in cartes if colonne < len(carte))
        part = max(effectifs.values()) / len(cartes)
        if None not in effectifs and part <= _PART_MAX_D_UNE_VALEUR:
            return lire
    return None


def _meilleur_lecteur_de_noms(cartes: Sequence[Traits], largeur: int) -> Lire | None:
    """Celui qui lit le plus de cartes, s'il y trouve les valeurs d'un jeu."""
    meilleur, record = None, 0
    for colonne, morceau in product(range(largeur), _MORCEAUX):
        lire = partial(_lire_le_nom, colonne, morceau)
        lues = Counter(valeur for valeur in map(lire, cartes) if valeur is not None)
        total = sum(lues.values())
        if len(lues) >= _VALEURS_MIN and max(lues.values()) <= COULEURS and total > record:
            meilleur, record = lire, total
    return meilleur


def _lecture_par_elimination(
    traits: Sequence[Traits], cartes: Sequence[Traits], largeur: int
) -> Iterator[Valeurs]:
    """Si quatre cartes ont un nom inconnu (« Vallet »), elles ont la seule valeur qui manque."""
    lire = _meilleur_lecteur_de_noms(cartes, largeur)
    if lire is None:
        return
    inconnues = [carte for carte in cartes if lire(carte) is None]
    connues = {valeur for valeur in map(lire, cartes) if valeur is not None}
    manquantes = set(range(min(connues), AS + 1)) - connues
    if len(inconnues) == COULEURS and len(manquantes) == 1:
        (valeur,) = manquantes
        yield Valeurs(
            traits, lambda c: valeur if c in inconnues else lire(c), "54", largeur=largeur
        )


def _lire_le_nom(colonne: int, morceau: slice, carte: Traits) -> int | None:
    if _est_un_joker(carte):
        return JOKER
    return valeur_nommee(str(carte[colonne])[morceau]) if colonne < len(carte) else None


def _les_as_portent_un(cartes: Sequence[Traits], lire: Lire) -> bool:
    return all(1 in carte for carte in cartes if lire(carte) == AS)


def _lire_avec_l_as_faible(lire: Lire, carte: Traits) -> int | None:
    valeur = lire(carte)
    return AS_FAIBLE if valeur == AS else valeur


def _lectures_des_nombres(
    traits: Sequence[Traits], cartes: Sequence[Traits], largeur: int
) -> Iterator[Valeurs]:
    """Pour chaque colonne de nombres, une par calcul, avec l'as faible puis fort."""
    for colonne in range(largeur):
        lus = (_nombre(carte, colonne) for carte in cartes)
        nombres = [nombre for nombre in lus if nombre is not None]
        if len(nombres) < len(cartes) - JOKERS:
            continue
        sure = len(set(nombres)) <= VALEURS_MAX  # sinon, chaque carte a son numéro
        calculs = [int] if sure else _calculs_sur_des_numeros(nombres)
        for rang, lire in enumerate(_lecteurs_de_nombres(colonne, nombres, calculs)):
            # Seule la lecture de l'énoncé, le i de (i, j), permet de nommer les cartes.
            jeu = _jeu_de_l_enonce(cartes) if colonne == rang == 0 else NOMBRES
            yield Valeurs(traits, lire, jeu, sure, largeur)


def _calculs_sur_des_numeros(numeros: Sequence[int]) -> Sequence[Calcul]:
    """Les façons usuelles de tirer une valeur du numéro d'une carte."""
    premier, par_couleur = min(numeros), max(len(numeros) // COULEURS, 1)
    return [
        lambda numero: (numero - premier) // COULEURS,  # rangées valeur par valeur
        lambda numero: (numero - premier) % par_couleur,  # couleur par couleur
        lambda numero: numero % par_couleur,
        lambda numero: numero // 10,  # la couleur est le chiffre des unités
        lambda numero: numero % 100,  # ou celui des centaines
        int,
    ]


def _lecteurs_de_nombres(
    colonne: int, nombres: Sequence[int], calculs: Sequence[Calcul]
) -> Iterator[Lire]:
    for calcul in calculs:
        yield partial(_lire_le_nombre, colonne, calcul, {})
        valeurs = set(map(calcul, nombres))
        if min(valeurs) in (0, 1):  # l'as porte souvent le plus petit numéro
            yield partial(_lire_le_nombre, colonne, calcul, {min(valeurs): max(valeurs) + 1})


def _lire_le_nombre(
    colonne: int, calcul: Calcul, remplacees: Mapping[int, int], carte: Traits
) -> int | None:
    nombre = _nombre(carte, colonne)
    if nombre is None:
        return _JOKER_CHIFFRE if _est_un_joker(carte) else None
    valeur = calcul(nombre)
    return remplacees.get(valeur, valeur)


def _nombre(carte: Traits, colonne: int) -> int | None:
    if colonne >= len(carte):
        return None
    chiffres = re.search(r"\d{1,9}", str(carte[colonne]))
    return int(chiffres[0]) if chiffres else None


def _jeu_de_l_enonce(cartes: Sequence[Traits]) -> str:
    """Le jeu dont ces cartes sont les couples (i, j), "32" ou "54" ; sinon, NOMBRES."""
    couples = {carte[:2] for carte in cartes}
    if len(couples) >= _COUPLES_MIN and (0, 0) in couples:
        for jeu in ("32", "54"):
            if couples.issubset(cartes_du_jeu(jeu)):
                return jeu
    return NOMBRES
