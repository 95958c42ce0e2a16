"""Donner sa cause à la première contradiction de chaque partie."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from ..causes import Cause, reconnaitre
from ..execution.mouvements import Tas
from ..execution.tas.faits import Faits
from ..execution.tas.penuries import penuries_gagnees
from ..execution.tas.plis import Contradiction, PartieSuivie
from ..options import Options

_LIMITE_MIN = 30  # en plis : qui s'arrête plus tôt n'a pas fixé une limite, il n'a pas fini


class Constat(NamedTuple):
    cause: Cause
    suivi: PartieSuivie
    contradiction: Contradiction


def est_une_limite(suivi: PartieSuivie, suivis: Sequence[PartieSuivie]) -> bool:
    """Vrai si cette partie s'arrête à un nombre de plis qu'aucune autre ne dépasse vraiment."""
    return len(suivi.plis) >= max(_LIMITE_MIN, 0.6 * max(len(autre.plis) for autre in suivis))


def constater(suivis: Sequence[PartieSuivie], options: Options, en_entier: bool) -> list[Constat]:
    """La première contradiction de chaque partie, avec sa cause."""
    trouvees = [(s, c) for s in suivis if (c := _premiere(s, suivis, options, en_entier))]
    justes = {_duel(s, pli.avant, pli.poses) for s in suivis for pli in s.plis if pli.poses}
    tranchees = [(s, c) for s, c in trouvees if c.faits.dues and not c.faits.fin]
    fausses = {_duel(s, c.avant, c.faits.dues) for s, c in tranchees}
    egalites = [c for _s, c in tranchees if c.faits.jouees == 1 < c.faits.dues]
    constantes = len(fausses & justes) <= len(fausses) / 4
    memes_valeurs = constantes and 3 * len(fausses) <= len(justes)
    couleur = len({len(c.apres[0]) > len(c.avant[0]) for c in egalites}) > 1
    constats = []
    for suivi, contradiction in trouvees:
        faits = contradiction.faits._replace(memes_valeurs=memes_valeurs, selon_la_couleur=couleur)
        cause = reconnaitre(faits)
        # Des numéros toujours mal classés de la même façon le sont peut-être par l'arbitre.
        douteuse = (
            constantes and not suivi.regle.valeurs.sure and not (egalites and len(justes) > 10)
        )
        if not (douteuse and cause.selon_les_valeurs):
            constats.append(Constat(cause, suivi, contradiction._replace(faits=faits)))
    return constats


def _duel(suivi: PartieSuivie, tas: Sequence[Tas], poses: int) -> frozenset[int | None]:
    return frozenset(suivi.regle.valeurs[carte] for un in tas for carte in un[poses - 1 : poses])


def _premiere(
    suivi: PartieSuivie, suivis: Sequence[PartieSuivie], options: Options, en_entier: bool
) -> Contradiction | None:
    jouees, partie, contradiction = suivi.regle.cachees, suivi.partie, suivi.contradiction
    cachees = options.cachees
    if jouees != cachees if cachees is not None else not jouees:
        for numero, pli in enumerate(suivi.plis, start=1):
            if pli.poses > 1:
                faits = Faits(jouees=pli.poses, cachees=jouees, cachees_fausses=True)
                return Contradiction(faits, *pli[:3], suivi.positions[pli.fin], numero)
    if options.du_sujet and (gagnee := next(penuries_gagnees(suivi), None)):
        return gagnee
    if contradiction:
        # Une partie qui tourne en rond déborde toujours ; l'énoncé ne dit pas comment finir quand
        # les deux joueurs manquent de cartes dès le premier pli.
        debordee = contradiction.faits.exception == "RecursionError" and partie.tourne
        rarissime = partie.fin.genre == "boucle" and suivi.issue == "penurie" and not suivi.plis
        return None if debordee or rarissime else contradiction
    voulu = (
        partie.tourne
        or partie.devinee
        or partie.cellules
        or est_une_limite(suivi, suivis)
        or not en_entier
    )
    if suivi.issue == "arret" and not voulu:
        avant, fin = suivi.positions[suivi.rang], len(suivi.positions) - 1
        debut = suivi.plis[-1].debut if suivi.plis else suivi.rang
        return Contradiction(
            Faits(fin="normale"), debut, fin, avant, suivi.positions[-1], len(suivi.plis) + 1
        )
    return None
