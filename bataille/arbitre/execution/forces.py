"""Deviner la force des cartes de l'élève : un nom, un nombre, ou un rang dans le jeu."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from typing import Any, Callable, Tuple, Union

from ...coeur.cartes import CARTES, NOMBRES, Carte
from ...notation import ecrire_carte
from ..transcription.noms import extraire, simplifier
from .conteneurs import traits

Traits = Tuple[Union[str, float], ...]
_JOKER = 13  # dans le jeu de 54
_VALEURS_MIN = 5  # une colonne de quatre valeurs est celle des couleurs


class Catalogue:
    """Numérote les cartes : deux objets faits des mêmes traits ont le même numéro."""

    def __init__(self) -> None:
        self.traits: list[Traits] = []
        self._par_traits: dict[Traits, int] = {}
        self._connues: dict[object, int] = {}
        # `id` réveille à chaque appel les garde-fous : on s'en passe tant que « == » est fiable.
        self._par_id = False
        self._gardes: list[object] = []  # un objet détruit céderait son id à un autre

    def numeroter(self, cartes: Sequence[Any]) -> tuple[int, ...]:
        try:
            return tuple(
                map(self._connues.__getitem__, map(id, cartes) if self._par_id else cartes)
            )
        except (KeyError, TypeError):
            if not self._par_id and not all(map(_a_une_egalite_fiable, cartes)):
                self._par_id = True
                self._connues = {id(carte): self._connues[carte] for carte in self._gardes}
            for carte in cartes:
                if (cle := id(carte) if self._par_id else carte) not in self._connues:
                    siens = traits(carte)
                    if siens not in self._par_traits:
                        self._par_traits[siens] = len(self.traits)
                        self.traits.append(siens)
                    self._connues[cle] = self._par_traits[siens]
                    self._gardes.append(carte)
            return self.numeroter(cartes)


def _a_une_egalite_fiable(carte: object) -> bool:
    if type(carte) is tuple:
        return all(map(_a_une_egalite_fiable, carte))
    return type(carte) in (int, str) or type(carte).__eq__ is object.__eq__


class Forces(dict):  # type: ignore[type-arg]
    """Une façon de lire les cartes : par numéro, leur valeur, ou None si ce n'en est pas une."""

    def __init__(
        self, catalogue: Catalogue, lire: Callable[[Traits], int | None], jeu: str, sure: bool
    ) -> None:
        self._traits, self._lire, self.jeu = catalogue.traits, lire, jeu
        self.sure = sure  # sinon, un mauvais gagnant accuserait plutôt cette lecture

    def __missing__(self, numero: int) -> int | None:
        try:
            self[numero] = self._lire(self._traits[numero])
        except (IndexError, TypeError, ValueError):
            self[numero] = None
        return self[numero]  # type: ignore[no-any-return]

    def carte(self, numero: int) -> Carte:
        siens = self._traits[numero]
        if self.jeu == "32":
            return self[numero], int(siens[1])
        couleurs = (_couleur(trait) for trait in siens if isinstance(trait, str))
        couleur = next((c for c in couleurs if c is not None), None)
        return max(self[numero], 0), couleur if self.jeu == "54" else None

    def nommer(self, numero: int) -> str:
        """Sans nom connu, une carte s'écrit comme dans le programme."""
        siens = self._traits[numero]
        if self.jeu != NOMBRES and self[numero] is not None:
            return ecrire_carte(self.carte(numero), self.jeu)
        texte = ",".join(str(trait)[:12] for trait in siens[:4])
        return texte if len(siens) == 1 else f"({texte})" if siens else "None"

    def mots(self, numero: int) -> list[str]:
        """Les noms que le programme donne à cette valeur."""
        textes = [trait for trait in self._traits[numero] if isinstance(trait, str)]
        return [m for t in textes for m in re.findall(r"\w+", t) if _valeur(m) == self[numero]]


def envisager(catalogue: Catalogue, paquet: Sequence[int]) -> list[Forces]:
    """Les lectures possibles de ce paquet. Une carte qui a un nom vaut ce que dit son nom."""
    cartes = [catalogue.traits[numero] for numero in paquet]

    def convient(forces: Forces) -> bool:
        effectifs = Counter(forces[numero] for numero in paquet)
        return None not in effectifs and len(effectifs) >= _VALEURS_MIN

    colonnes = range(max(map(len, cartes)))
    nommees = [Forces(catalogue, f, "54", True) for k in colonnes for f in _par_nom(cartes, k)]
    nommees += [Forces(catalogue, f, NOMBRES, True) for k in colonnes for f in _par_un(cartes, k)]
    jeu = "32" if {carte[:2] for carte in cartes} <= set(CARTES) and len(cartes[0]) > 1 else NOMBRES
    chiffrees = [
        Forces(catalogue, lire, jeu if (k, rang) == (0, 0) else NOMBRES, sure)
        for k in colonnes
        for rang, (lire, sure) in enumerate(_par_nombre(cartes, k))
    ]
    return list(filter(convient, nommees)) or list(filter(convient, chiffrees))


def _par_nom(cartes: list[Traits], k: int) -> Iterator[Callable[[Traits], int | None]]:
    def lire(morceau: slice, carte: Traits) -> int | None:
        if any("joker" in str(trait).lower() for trait in carte):
            return _JOKER
        return _valeur(str(carte[k])[morceau])

    if sum(not re.search(r"\d", str(carte[k : k + 1])) for carte in cartes) > 2:  # des figures
        for morceau in (slice(None), slice(-1), slice(1, None)):  # « Valet♦ », « VC », « CV »
            valeurs = Counter(lire(morceau, carte) for carte in cartes if len(carte) > k)
            if None not in valeurs and max(valeurs.values()) <= len(cartes) / 3:
                yield partial(lire, morceau)
                return


def _par_un(cartes: list[Traits], k: int) -> Iterator[Callable[[Traits], int | None]]:
    """À côté de « Roi », un « 1 » peut être l'as ou la plus faible des cartes."""
    if any(_nombre(carte, k) == 1 for carte in cartes):
        for lire in _par_nom(cartes, k):
            yield lambda c, lire=lire: 1 if _nombre(c, k) == 1 else lire(c) + 2  # type: ignore[misc]


def _par_nombre(
    cartes: list[Traits], k: int
) -> Iterator[tuple[Callable[[Traits], int | None], bool]]:
    nombres = [n for n in (_nombre(carte, k) for carte in cartes) if n is not None]
    if len(nombres) < len(cartes) - 2:
        return
    bas, valeurs = min(nombres), len(nombres) // 4
    calculs: list[Callable[[int], int]] = [int]
    if len(set(nombres)) > 15:  # un numéro par carte
        calculs += [lambda n: (n - bas) // 4, lambda n: (n - bas) % valeurs, lambda n: n % valeurs]
        calculs += [lambda n: n // 10, lambda n: n % 100]

    def lire(calcul: Callable[[int], int], rangs: dict[int, int], carte: Traits) -> int | None:
        n = _nombre(carte, k)
        if n is None:
            return 999 if "joker" in str(carte).lower() else None
        return rangs.get(calcul(n), calcul(n))

    for calcul in calculs:
        vues = sorted(set(map(calcul, nombres)))
        sure = len(calculs) == 1 and len(vues) > vues[-1] - vues[0] - 1
        yield partial(lire, calcul, {}), sure
        if vues[0] in (0, 1):  # l'as porte souvent le plus petit numéro
            yield partial(lire, calcul, {vues[0]: vues[-1] + 1}), sure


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
