"""Lire la valeur des cartes de l'élève : dans leur nom, sinon dans leurs nombres."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from typing import Callable, Dict, Optional

from ....arbitre.transcription.noms import extraire, simplifier
from ....coeur.cartes import NOMBRES, Carte
from ....notation import ecrire_carte
from ..cartes import Traits

_AS, JOKER = 12, 13  # leur valeur dans le jeu de 54
_VALEURS_MIN = 5  # une colonne de quatre valeurs est celle des couleurs
_VALEURS_MAX = 15  # au-delà, chaque carte a son numéro
Lire = Callable[[Traits], Optional[int]]


class Valeurs(Dict[int, Optional[int]]):
    """Une façon de lire les cartes : par numéro, leur valeur, ou None si ce n'en est pas une."""

    def __init__(self, traits: Sequence[Traits], lire: Lire, jeu: str, sure: bool = True) -> None:
        self.traits, self.lire, self.jeu = traits, lire, jeu
        self.largeur = 0  # le nombre de traits d'une carte : ce qui en a plus est un intrus
        self.sure = sure  # sinon, un mauvais gagnant accuserait plutôt cette lecture

    def __missing__(self, numero: int) -> int | None:
        try:
            self[numero] = self.lire(self.traits[numero])
        except (IndexError, TypeError, ValueError):
            self[numero] = None
        return self[numero]

    def carte(self, numero: int) -> Carte:
        siens, valeur = self.traits[numero], self[numero] or 0
        valeur = _AS if valeur < 0 else valeur
        if self.jeu != NOMBRES and siens[0] == valeur and siens[1:2] in ((0,), (1,), (2,), (3,)):
            return valeur, int(siens[1])
        couleurs = (_couleur(trait) for trait in siens if isinstance(trait, str))
        couleur = next((c for c in couleurs if c is not None), None)
        return valeur, couleur if self.jeu == "54" else None

    def nommer(self, numero: int) -> str:
        """Son nom usuel ou, s'il n'est pas connu, ce dont elle est faite dans le programme."""
        siens = self.traits[numero]
        if self.jeu != NOMBRES and self[numero] is not None and len(siens) <= self.largeur:
            return ecrire_carte(self.carte(numero), self.jeu)
        if len(siens) > self.largeur:
            return "[plusieurs cartes]"
        texte = ",".join(str(trait)[:12] for trait in siens[:2])
        return texte if len(siens) == 1 else f"({texte})" if siens else "None"

    def mots(self, numero: int) -> list[str]:
        """Les noms que le programme donne à sa valeur."""
        textes = [trait for trait in self.traits[numero] if isinstance(trait, str)]
        return [m for t in textes for m in re.findall(r"\w+", t) if _valeur(m) == self[numero]]


def lectures(traits: Sequence[Traits], paquet: Sequence[int]) -> list[Valeurs]:
    """Les lectures qui font de ce paquet un jeu de cartes, la plus naturelle d'abord."""
    cartes = [traits[numero] for numero in paquet]

    def convient(valeurs: Valeurs) -> bool:
        valeurs.largeur = len(colonnes)
        lues = {valeurs[numero] for numero in paquet}
        return None not in lues and len(lues) >= _VALEURS_MIN

    colonnes = range(max(map(len, cartes), default=0))
    nommees = [Valeurs(traits, lire, "54") for k in colonnes for lire in _par_nom(cartes, k)]
    if nommees and all(1 in c for n, c in zip(paquet, cartes) if nommees[0][n] == _AS):
        usuelle = nommees[0].lire
        nommees.append(Valeurs(traits, lambda c: -1 if usuelle(c) == _AS else usuelle(c), "54"))
    couples = {carte[:2] for carte in cartes}  # ceux de l'énoncé, peut-être
    jeux = (j for j in ("32", "54") if couples <= {divmod(n, 4) for n in range(int(j))})
    jeu = next(jeux, NOMBRES) if len(couples) > 8 and (0, 0) in couples else NOMBRES
    chiffrees = [
        Valeurs(traits, lire, jeu if (k, rang) == (0, 0) else NOMBRES, sure)
        for k in colonnes
        for rang, (lire, sure) in enumerate(_par_nombre(cartes, k))
    ]
    return list(filter(convient, nommees)) or list(filter(convient, chiffrees))


def _par_nom(cartes: list[Traits], k: int) -> Iterator[Lire]:
    def lire(morceau: slice, carte: Traits) -> int | None:
        return JOKER if "joker" in str(carte).lower() else _valeur(str(carte[k])[morceau])

    if sum(not re.search(r"\d", str(carte[k : k + 1])) for carte in cartes) > 2:  # des figures
        for morceau in (slice(None), slice(-1), slice(1, None)):  # « Valet♦ », « VC », « CV »
            valeurs = Counter(lire(morceau, carte) for carte in cartes if len(carte) > k)
            if None not in valeurs and max(valeurs.values()) <= len(cartes) / 3:
                yield partial(lire, morceau)
                return


def _par_nombre(cartes: list[Traits], k: int) -> Iterator[tuple[Lire, bool]]:
    nombres = [n for n in (_nombre(carte, k) for carte in cartes) if n is not None]
    if len(nombres) < len(cartes) - 2:
        return
    bas, valeurs = min(nombres), max(len(nombres) // 4, 1)
    calculs: list[Callable[[int], int]] = [int]
    if len(set(nombres)) > _VALEURS_MAX:
        calculs = [lambda n: (n - bas) // 4, lambda n: (n - bas) % valeurs, lambda n: n % valeurs]
        calculs += [lambda n: n // 10, lambda n: n % 100, int]

    def lire(calcul: Callable[[int], int], rangs: dict[int, int], carte: Traits) -> int | None:
        n = _nombre(carte, k)
        if n is None:
            return 999 if "joker" in str(carte).lower() else None
        return rangs.get(calcul(n), calcul(n))

    for calcul in calculs:
        vues = sorted(set(map(calcul, nombres)))
        yield partial(lire, calcul, {}), len(calculs) == 1
        if vues[0] in (0, 1):  # l'as porte souvent le plus petit numéro
            yield partial(lire, calcul, {vues[0]: vues[-1] + 1}), len(calculs) == 1


def _nombre(carte: Traits, k: int) -> int | None:
    chiffres = re.search(r"\d{1,9}", str(carte[k])) if k < len(carte) else None
    return int(chiffres[0]) if chiffres else None


@lru_cache(maxsize=1024)
def _valeur(texte: str) -> int | None:
    mots = re.findall(r"\d+", texte) or re.findall(r"[A-Z]?[a-z]+|[A-Z]+", simplifier(texte))
    cartes = (_carte(f"{mot} de pique") for mot in mots)
    return next((carte // 4 for carte in cartes if carte is not None), None)


@lru_cache(maxsize=1024)
def _couleur(texte: str) -> int | None:
    mots = re.findall(r"[A-Za-z]{3,}|[^\w\s]", simplifier(texte))
    cartes = (_carte(f"roi de {mot}") for mot in mots)
    return next((carte % 4 for carte in cartes if carte is not None), None)


def _carte(nom: str) -> int | None:
    cartes, _reste = extraire(nom, False)
    return cartes[0] if cartes and cartes[0] >= 0 else None
