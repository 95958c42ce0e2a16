"""Ce que le début du texte apprend sur les phrases qui ne nomment qu'une carte."""

from __future__ import annotations

import re
from collections import Counter, deque
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate, combinations

from ..observations import NUMERO_DU_JOKER
from .phrases import Phrase

_MOT = re.compile(r"@[12]|\b(?!(?:le|la|l|une?)\b)[^\W\d]+")  # l'article dépend de la carte
_LISTE = re.compile(r"§(?:[\s,;|'\"()-]*§)*")
_MOTS_MAX = 12
_AVANCE_MAX = 3  # dans une bataille, un joueur peut montrer plusieurs cartes de suite
_RECENTES = 6  # le tapis d'une bataille


def sans_nombres(ligne: str) -> str:
    return re.sub(r"\d+", "#", ligne)


def sans_numeros(forme: str) -> str:
    return forme.replace("@1", "@").replace("@2", "@")


@lru_cache(maxsize=256)
def forme_abregee(forme: str) -> str:
    """La forme d'une phrase, quelle que soit la longueur de ses listes de cartes."""
    return _LISTE.sub("§", forme)


def rappels(phrases: Sequence[Phrase]) -> set[str]:
    """Les formes qui redisent une carte déjà posée : « Le roi de pique l'emporte »."""
    rangs: dict[str, int] = {}
    bilans: Counter[str] = Counter()
    recentes: deque[tuple[int, int]] = deque(maxlen=_RECENTES)
    for phrase in phrases:
        forme = sans_numeros(phrase.forme)
        rang = rangs.setdefault(forme, len(rangs))
        # Le `print` qui pose une carte paraît dans le texte avant celui qui la rappelle.
        nouvelles = [c for c in phrase.cartes if not any(c == d and r < rang for d, r in recentes)]
        recentes.extend((carte, rang) for carte in nouvelles)
        # Un joker déjà vu est peut-être l'autre joker.
        if len(phrase.cartes) == 1 and NUMERO_DU_JOKER not in phrase.cartes:
            bilans[forme] += -1 if nouvelles else 1
    return {forme for forme, bilan in bilans.items() if bilan > 0}


class MotsDesJoueurs:
    """Les deux mots qui désignent les joueurs : chacun revient une pose sur deux."""

    def __init__(self, poses: Sequence[Phrase]) -> None:
        phrases = [_MOT.findall(pose.forme) for pose in poses]
        effectifs = Counter(mot for mots in phrases for mot in dict.fromkeys(mots))
        # Un numéro de joueur passe avant tout autre mot, car les annonces s'y réfèrent.
        mots = sorted(effectifs, key=lambda mot: (mot[0] != "@", -effectifs[mot]))[:_MOTS_MAX]
        self._places: dict[str, int] = {}
        for un, autre in combinations(mots, 2):
            pas = [(un in phrase) - (autre in phrase) for phrase in phrases]
            exclusifs = sum(map(abs, pas)) == effectifs[un] + effectifs[autre] > len(pas) / 2
            if exclusifs and max(map(abs, accumulate(pas))) <= _AVANCE_MAX:
                a_gauche = un == "@1" if un[0] == "@" else next(filter(None, pas)) > 0
                self._places = {un: int(not a_gauche), autre: int(a_gauche)}
                return

    def deviner(self, forme: str) -> int | None:
        """La place (0 ou 1) de celui qui pose, si la phrase le nomme."""
        return next((self._places[m] for m in _MOT.findall(forme) if m in self._places), None)
