"""Dire comment une partie s'est terminée : en phrases, ou en JSON."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from ..coeur.boucles import jouer_sans_boucler
from ..coeur.evenements import Resultat
from ..coeur.partie import Partie
from ..coeur.table import Table
from ..notation import ecrire_carte, ecrire_donne, ecrire_main
from ..outils.francais import accorder, lister, nombre


class Conclusion(NamedTuple):
    """Qui a gagné, et pourquoi."""

    titre: str
    cause: str
    remede: str = ""
    annonce: str = ""  # la suite ne sert qu'à une partie infinie
    position: Sequence[str] = ()
    diagnostic: str = ""

    def __str__(self) -> str:
        return f"{self.titre} : {self.cause}"


def conclure(
    partie: Partie, resultat: Resultat, noms: Sequence[str], option: str = "--"
) -> Conclusion:
    if resultat.gagnant:
        cause = "toutes les cartes sont dans son tas"
        if resultat.penurie and len(noms) == 2 and partie.regles.penurie == "perd":
            cause = f"{noms[2 - resultat.gagnant]} a manqué de cartes en pleine bataille"
        elif resultat.penurie:  # à plusieurs, ou avec sa dernière carte, elle ne décide pas seule
            cause += f" ({_qui_a_manque(partie, resultat, noms)} en pleine bataille)"
        return Conclusion(f"{noms[resultat.gagnant - 1]} remporte la partie", f"{cause}.")
    if resultat.issue == "nulle":
        cause = "plus personne n'a de carte"
        if any(resultat.tas):
            cause = _qui_a_manque(partie, resultat, noms)
        return Conclusion("Partie nulle", f"{cause} pour finir la bataille.")
    if not resultat.cycle:
        cause = f"toujours pas de gagnant après {accorder(resultat.plis, 'pli')}."
        return Conclusion("Partie interrompue", cause, "L'option --max-plis repousse cette limite.")
    debut, periode = resultat.cycle
    origine = f"atteinte après le pli {nombre(debut)}" if debut else "de départ"
    return Conclusion(
        "Partie infinie",
        f"la position {origine} revient après le pli {nombre(resultat.plis)}.",
        f"Avec {option}ramassage hasard, les cartes gagnées sont mélangées : plus de boucle.",
        f"Elle reviendra donc sans fin, avec une période de {accorder(periode, 'pli')}. "
        "La voici (les couleurs ne comptent pas) :",
        [
            f"{nom} : {ecrire_main(tas, partie.donne.jeu) or 'aucune carte'}"
            for nom, tas in zip(noms, resultat.tas)
        ],
        "Ce n'est pas un bogue : la cause est l'ordre de ramassage "
        f"(« {partie.regles.ramassage} »), toujours le même.",
    )


def _qui_a_manque(partie: Partie, resultat: Resultat, noms: Sequence[str]) -> str:
    """Le résultat ne le dit pas, et ce peut être le gagnant : on rejoue jusqu'au dernier pli."""
    installer = partial(Table, partie.donne, partie.regles, partie.graine)
    a_sec = sorted(jouer_sans_boucler(installer, resultat.plis)[0].a_sec)
    return f"{lister([noms[j - 1] for j in a_sec])} {'ont' if a_sec[1:] else 'a'} manqué de cartes"


def resumer(resultat: Resultat) -> str:
    return (
        f"{accorder(resultat.plis, 'pli')}, {accorder(resultat.poses, 'pose')}, "
        f"{accorder(resultat.batailles, 'bataille')}."
    )


def en_json(partie: Partie, resultat: Resultat) -> dict[str, object]:
    return {
        "issue": resultat.issue,
        "gagnant": resultat.gagnant,
        "plis": resultat.plis,
        "poses": resultat.poses,
        "batailles": resultat.batailles,
        "cycle": resultat.cycle._asdict() if resultat.cycle else None,
        "tas": [[ecrire_carte(carte, partie.donne.jeu) for carte in tas] for tas in resultat.tas],
        "donne": ecrire_donne(partie.donne),
        "graine": partie.graine,
    }
