"""Chercher la retouche qui fait réussir une étape : sa ligne est alors celle de la faute."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from ....devoir.devoir import Noms
from ...source.blocs import Bloc
from ...source.retouches import Retouche, appliquer, proposer
from .essais import Echec, Epreuve, Version

_RETOUCHES_MAX = 200  # une borne de coût : chacune prend une milliseconde, ou dix si elle boucle
_LIGNES_SAUTEES = ("indenter", "hors_du_cas")  # leur faute est justement de ne pas s'exécuter


class Reparation(NamedTuple):
    version: Version
    reussies: Sequence[Epreuve]
    ratee: Epreuve
    suivantes: Sequence[Epreuve]

    def chercher(self, echec: Echec, siens: Sequence[Bloc]) -> Retouche | None:
        """La première qui répare tout ; sinon, la première qui répare cela sans rien abîmer."""
        partielle = None
        utiles = _utiles(echec, siens, self.version.essais.squelette.noms)
        for retouche in islice(utiles, _RETOUCHES_MAX):
            if partielle and retouche.sorte != partielle.sorte:
                break  # seules ses pareilles, faites ensemble, valaient d'être attendues
            retouchee = self._reparee_par(retouche)
            if not retouchee:
                continue
            ratees = [epreuve for epreuve in self.suivantes if epreuve(retouchee)]
            if not ratees:
                return retouche
            if not partielle and all(epreuve(self.version) for epreuve in ratees):
                partielle = retouche
        return partielle

    def _reparee_par(self, retouche: Retouche) -> Version | None:
        """La version retouchée, si elle réussit l'épreuve ratée et celles d'avant."""
        blocs = appliquer(retouche, self.version.blocs)
        if not blocs:
            return None
        retouchee = Version(self.version.essais, blocs, self.version.remplacements)
        if any(epreuve(retouchee) for epreuve in [self.ratee, *self.reussies]):
            return None
        return retouchee


def _utiles(echec: Echec, siens: Sequence[Bloc], noms: Noms) -> Iterator[Retouche]:
    """Celles qui touchent une ligne par où l'échec est passé : les autres n'y changeraient rien."""
    passees = [*echec.trace.lignes()[echec.depuis :], *echec.trace.fin.appels]
    lignes = {(lieu.fichier, lieu.ligne) for lieu in passees}
    for retouche in proposer(siens, noms):
        touchees = {(lieu.fichier, lieu.ligne) for lieu in retouche.lieux()}
        if touchees & lignes or retouche.sorte in _LIGNES_SAUTEES:
            yield retouche
