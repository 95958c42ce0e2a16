"""La marque qu'un devoir laisse dans son squelette.

Elle ne règle rien. Elle permet seulement de prévenir le professeur qui corrige avec un autre devoir
que celui qu'il a donné.
"""

from __future__ import annotations

import json
import re
from hashlib import sha256

from .devoir import Devoir

_MARQUE = re.compile(r"# Devoir n° ([0-9a-f]{6})\b")


def marque_de(devoir: Devoir) -> str:
    """Six signes ; rien si le devoir d'origine juge de même. Ce calcul ne doit jamais changer."""
    regles = _regles(devoir)
    return "" if regles == _regles(Devoir()) else sha256(regles.encode()).hexdigest()[:6]


def vient_d_un_autre_devoir(code: str, devoir: Devoir) -> bool:
    """Vrai si ce code porte une marque, et que ce n'est pas celle de ce devoir."""
    marques = _MARQUE.findall(code)
    return bool(marques) and marque_de(devoir) not in marques


def _regles(devoir: Devoir) -> str:
    return json.dumps(
        [devoir.cachees, "card" in devoir.exige, devoir.classes_fournies, devoir.noms]
    )
