"""Ce que devient le tapis quand un joueur manque de cartes en pleine bataille."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from .ecarts import prevoir
from .faits import Faits
from .plis import Contradiction, PartieSuivie, PliSuivi


def penuries_gagnees(suivi: PartieSuivie) -> Iterator[Contradiction]:
    """Les plis où c'est lui qui le ramasse."""
    plis, positions = list(suivi.plis), suivi.positions
    if (suivi.issue, suivi.partie.fin.genre) == ("penurie", "normale"):
        plis.append(PliSuivi(suivi.rang, len(positions) - 1, positions[suivi.rang], 0))
    for numero, (debut, fin, avant, poses, _gagnant) in enumerate(plis, start=1):
        (court, place), (long, _autre) = sorted((len(tas), k) for k, tas in enumerate(avant))
        if poses or court == long or prevoir(avant, *suivi.regle)[0] <= court:
            continue
        apres, tapis = positions[fin], Counter(avant[0][:court] + avant[1][:court])
        redonne = len(apres[0]) == len(apres[1])
        if not (redonne or tapis - Counter(apres[place])):
            yield Contradiction(Faits(a_court=True), debut, fin, avant, apres, numero)
