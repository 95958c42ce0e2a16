"""Redire la partie de l'élève avec les événements du moteur, pour la montrer sur la table."""

from __future__ import annotations

from ...coeur.cartes import Donne
from ...coeur.evenements import Bataille, Evenement, Penurie, Pose, Ramassage
from ...coeur.regles import CACHEES_MAX, Regles
from ...coeur.table import Table
from ..execution.mouvements import DeuxTas
from ..execution.tas.plis import Contradiction, PartieSuivie, PliSuivi
from ..resultat import Faute, Releve


def relever_la_partie(
    suivi: PartieSuivie, contradiction: Contradiction | None, faute: Faute | None, resume: str
) -> Releve | None:
    """Les derniers plis qui s'enchaînent, jusqu'à la faute ; None si la table ne peut les jouer."""
    valeurs, cachees = suivi.regle
    justes = suivi.plis[: contradiction.numero - 1] if contradiction else suivi.plis
    dernier = (
        contradiction.avant
        if contradiction and justes != suivi.plis
        else suivi.positions[suivi.rang]
    )
    plis: list[PliSuivi] = []
    for pli in reversed(justes):
        if not pli.poses or suivi.positions[pli.fin] != (plis[0].avant if plis else dernier):
            break
        plis.insert(0, pli)
    premier = plis[0].avant if plis else dernier
    if (
        not all(premier)
        or None in map(valeurs.__getitem__, sum(premier, ()))
        or cachees > CACHEES_MAX
    ):
        return None
    lignes = faute.explication.split("\n") if faute else [resume]
    if sautes := len(justes) - len(plis):
        lignes.append(f"La table commence au pli {sautes + 1}, qu'elle appelle le pli 1.")

    def donne(tas: DeuxTas) -> Donne:
        return Donne(tuple(tuple(map(valeurs.carte, un)) for un in tas), valeurs.jeu)

    def poses(tas: DeuxTas, numero: int) -> list[Evenement]:
        table = Table(donne(tas), Regles(cachees=cachees), 0)
        table.plis = numero - 1
        return [e for e in table.jouer_pli() if isinstance(e, (Pose, Bataille, Penurie))]

    evenements: list[Evenement] = []
    for numero, pli in enumerate(plis, start=1):
        apres = suivi.positions[pli.fin]
        gagnees = tuple(map(valeurs.carte, apres[pli.gagnant][-2 * pli.poses :]))
        evenements += poses((pli.avant[0][: pli.poses], pli.avant[1][: pli.poses]), numero)
        evenements.append(Ramassage(numero, pli.gagnant + 1, gagnees, tuple(map(len, apres))))
    if all(dernier):
        evenements += poses(dernier, len(plis) + 1)
    titre = f"Faute : {faute.resume}" if faute else "Fin de la partie suivie"
    return Releve(donne(premier), evenements, titre, lignes)
