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
    justes, arrivee = suivi.plis, suivi.positions[suivi.rang]
    if contradiction:
        justes = suivi.plis[: contradiction.numero - 1]
        if len(justes) < len(suivi.plis):  # la partie a été suivie au-delà de la faute
            arrivee = contradiction.avant
    plis = _derniers_plis_enchaines(suivi, justes, arrivee)
    depart = plis[0].avant if plis else arrivee
    if not _se_joue_sur_la_table(suivi, depart):
        return None

    titre, lignes = "Fin de la partie suivie", [resume]
    if faute:
        titre, lignes = f"Faute : {faute.resume}", faute.explication.split("\n")
    sautes = len(justes) - len(plis)
    if sautes:
        lignes.append(f"La table commence au pli {sautes + 1}, qu'elle appelle le pli 1.")
    return Releve(_donne(suivi, depart), _evenements(suivi, plis, arrivee), titre, lignes)


def _derniers_plis_enchaines(
    suivi: PartieSuivie, justes: list[PliSuivi], arrivee: DeuxTas
) -> list[PliSuivi]:
    """Ceux qui mènent à ces tas sans que rien d'autre, un mélange par exemple, ne les change."""
    plis: list[PliSuivi] = []
    attendus = arrivee
    for pli in reversed(justes):
        if not pli.poses or suivi.positions[pli.fin] != attendus:
            break
        plis.insert(0, pli)
        attendus = pli.avant
    return plis


def _se_joue_sur_la_table(suivi: PartieSuivie, tas: DeuxTas) -> bool:
    lisibles = not suivi.regle.valeurs.inconnues(tas)
    return all(tas) and lisibles and suivi.regle.cachees <= CACHEES_MAX


def _evenements(suivi: PartieSuivie, plis: list[PliSuivi], arrivee: DeuxTas) -> list[Evenement]:
    """Ceux de ces plis, puis les poses que les règles demandent au suivant."""
    evenements: list[Evenement] = []
    for numero, pli in enumerate(plis, start=1):
        posees = pli.avant[0][: pli.poses], pli.avant[1][: pli.poses]
        evenements += _poses(suivi, posees, numero)
        evenements.append(_ramassage(suivi, pli, numero))
    if all(arrivee):
        evenements += _poses(suivi, arrivee, len(plis) + 1)
    return evenements


def _poses(suivi: PartieSuivie, tas: DeuxTas, numero: int) -> list[Evenement]:
    """Ce que le moteur joue avec ces tas, sans le ramassage."""
    table = Table(_donne(suivi, tas), Regles(cachees=suivi.regle.cachees), 0)
    table.plis = numero - 1
    evenements = table.jouer_pli()
    return [un for un in evenements if isinstance(un, (Pose, Bataille, Penurie))]


def _ramassage(suivi: PartieSuivie, pli: PliSuivi, numero: int) -> Ramassage:
    """Celui de ce pli, dans l'ordre qu'a choisi l'élève."""
    apres = suivi.positions[pli.fin]
    gagnees = apres[pli.gagnant][-2 * pli.poses :]
    cartes = tuple(map(suivi.regle.valeurs.carte, gagnees))
    return Ramassage(numero, pli.gagnant + 1, cartes, tuple(map(len, apres)))


def _donne(suivi: PartieSuivie, tas: DeuxTas) -> Donne:
    valeurs = suivi.regle.valeurs
    return Donne(tuple(tuple(map(valeurs.carte, un)) for un in tas), valeurs.jeu)
