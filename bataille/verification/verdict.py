"""Des constats au verdict et à l'état de chaque étape. Rien d'autre n'en décide."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from ..devoir.devoir import ETAPES
from .constats import Constat, Nature
from .resultat import A_FAIRE, FAITE, FAUSSE


class Decision(NamedTuple):
    verdict: str
    etapes: Sequence[str | None]
    etape: int | None  # la première qui est fausse, à écrire, ou qu'un doute retient
    fournies: Sequence[int] = ()  # celles qui sont faites d'avance


def decider(constats: Sequence[Constat], du_devoir: Sequence[int] = ()) -> Decision:
    """`du_devoir` : les étapes dont le code est fourni, sauf si l'élève en a un autre, et faux."""
    etapes, retenues, fournies = [], [], []
    for numero in range(1, len(ETAPES) + 1):
        natures = {constat.nature for constat in constats if constat.etape == numero}
        if natures & {Nature.FAUTE, Nature.A_FAIRE, Nature.DOUTE}:
            retenues.append(numero)
        elif numero in du_devoir:
            fournies.append(numero)
        etapes.append(FAITE if numero in fournies else _etat(natures))
    return Decision(_verdict(constats), etapes, min(retenues, default=None), tuple(fournies))


def _verdict(constats: Sequence[Constat]) -> str:
    """Un programme n'est correct que si un contrôle l'a vu juste d'un bout à l'autre."""
    natures = {constat.nature for constat in constats}
    juste_en_entier = any(c.nature is Nature.JUSTE and c.etape is None for c in constats)
    if Nature.FAUTE in natures:
        return "fautive"
    if Nature.A_FAIRE in natures or Nature.DOUTE in natures or not juste_en_entier:
        return "incomplete"
    return "infinie" if Nature.SANS_FIN in natures else "correcte"


def _etat(natures: set[Nature]) -> str | None:
    """None si l'étape n'a pas pu être essayée jusqu'au bout."""
    if Nature.FAUTE in natures:
        return FAUSSE
    if Nature.A_FAIRE in natures:
        return A_FAIRE
    if Nature.JUSTE in natures and Nature.DOUTE not in natures:
        return FAITE
    return None
