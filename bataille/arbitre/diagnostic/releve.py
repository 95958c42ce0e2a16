"""Redire la partie de l'élève avec les événements du moteur, pour la montrer sur la table."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Callable

from ...coeur.cartes import Carte, Donne
from ...coeur.evenements import Bataille, Evenement, Penurie, Pose, Ramassage
from ...coeur.regles import Regles
from ...coeur.table import Table
from ..cliches import DeuxTas
from ..constats import Releve
from ..preuve.plis import PliSuivi
from ..preuve.suivi import Suivi


def relever_la_partie(
    suivi: Suivi,
    faux: PliSuivi | None,
    carte: Callable[[int], Carte],
    jeu: str,
    titre: str,
    lignes: Sequence[str],
) -> Releve | None:
    """Jusqu'au pli `faux`, ou jusqu'à l'arrêt ; on remonte tant que les plis s'enchaînent."""
    dernier = faux.avant if faux else suivi.tas
    plis: list[PliSuivi] = []
    for pli in reversed([pli for pli in suivi.justes if not faux or pli.numero < faux.numero]):
        if pli.apres != (plis[0].avant if plis else dernier):
            break
        plis.insert(0, pli)
    premier = plis[0].avant if plis else dernier
    if not all(premier) or any(suivi.forces[numero] is None for numero in sum(premier, ())):
        return None
    if (sautes := (faux.numero - 1 if faux else suivi.plis) - len(plis)) > 0:
        lignes = [*lignes, f"La table commence au pli {sautes + 1}, qu'elle appelle le pli 1."]

    def donne(tas: DeuxTas) -> Donne:
        return Donne(tuple(tuple(map(carte, un)) for un in tas), jeu)

    def poses(tas: DeuxTas, numero: int) -> list[Evenement]:
        table = Table(donne(tas), Regles(cachees=suivi.cachees), 0)
        table.plis = numero - 1
        return [e for e in table.jouer_pli() if isinstance(e, (Pose, Bataille, Penurie))]

    evenements: list[Evenement] = []
    for numero, pli in enumerate(plis, start=1):
        gagnees = pli.apres[pli.prevision.gagnant][-2 * pli.prevision.poses :]
        cartes, tailles = tuple(map(carte, gagnees)), tuple(map(len, pli.apres))
        evenements += poses(pli.avant, numero)
        evenements.append(Ramassage(numero, pli.prevision.gagnant + 1, cartes, tailles))
    if all(dernier):
        evenements += poses(dernier, len(plis) + 1)
    return Releve(donne(premier), evenements, titre, lignes)
