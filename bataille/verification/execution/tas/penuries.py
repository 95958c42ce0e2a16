"""Ce que devient le tapis quand un joueur manque de cartes en pleine bataille."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from ..mouvements import DeuxTas
from .ecarts import prevoir, tapis
from .faits import Faits
from .plis import Contradiction, Hypothese, PartieSuivie, PliSuivi


def penuries_gagnees(suivi: PartieSuivie) -> Iterator[Contradiction]:
    """Les plis où le joueur qui manque de cartes ramasse le tapis."""
    plis, positions = list(suivi.plis), suivi.positions
    if suivi.issue == "penurie" and suivi.partie.fin.genre == "normale":
        plis.append(PliSuivi(suivi.rang, len(positions) - 1, positions[suivi.rang], poses=0))
    for numero, pli in enumerate(plis, start=1):
        apres = positions[pli.fin]
        if not pli.poses and _le_joueur_a_court_ramasse(pli.avant, apres, suivi.regle):
            yield Contradiction(Faits(a_court=True), pli.debut, pli.fin, pli.avant, apres, numero)


def _le_joueur_a_court_ramasse(avant: DeuxTas, apres: DeuxTas, regle: Hypothese) -> bool:
    if len(avant[0]) == len(avant[1]):  # ils en manquent tous les deux
        return False
    if len(apres[0]) == len(apres[1]):  # les cartes ont été redonnées
        return False
    place = 0 if len(avant[0]) < len(avant[1]) else 1
    restantes = len(avant[place])
    if regle.valeurs.inconnues(avant):
        return False
    dues, _gagnant = prevoir(avant, regle.valeurs, regle.cachees)
    laissees = Counter(tapis(avant, restantes)) - Counter(apres[place])
    return dues > restantes and not laissees
