"""Le résultat d'une partie, dit avec les mots de la page plutôt qu'avec ceux du terminal."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from ..affichage.conclusion import conclure, resumer
from ..coeur.evenements import Resultat
from ..coeur.partie import Partie
from ..coeur.regles import RAMASSAGES
from ..notation import ecrire_main
from ..outils.francais import accorder, nombre


class Fin(NamedTuple):
    issue: str  # celle du Resultat, ou « releve » pour la partie d'un élève
    titre: str
    phrases: Sequence[str]
    resume: str = ""
    gagnant: int | None = None
    boucle: tuple[int, int] | None = None  # son début et sa période
    position: Sequence[str] = ()


def decrire_la_fin(partie: Partie, resultat: Resultat, noms: Sequence[str]) -> Fin:
    conclusion = conclure(partie, resultat, noms)
    phrases = [conclusion.cause[0].upper() + conclusion.cause[1:]]
    fin = Fin(resultat.issue, conclusion.titre, phrases, resumer(resultat), resultat.gagnant)
    if resultat.cycle:
        ordre = RAMASSAGES[partie.regles.ramassage].libelle
        debut, periode = resultat.cycle
        origine = f"atteinte après le pli {nombre(debut)}" if debut else "de départ"
        phrases = [
            f"Ce n'est pas un bogue : le ramassage se fait toujours de la même façon ({ordre}).",
            f"La position {origine} revient sans fin, après {accorder(periode, 'pli')}. "
            "La voici, carte du dessus à droite ; les couleurs ne comptent pas.",
        ]
        position = [
            f"{nom} : → {ecrire_main(reversed(tas), partie.donne.jeu)} →"
            for nom, tas in zip(noms, resultat.tas)
            if tas
        ]
        return fin._replace(phrases=phrases, boucle=resultat.cycle, position=position)
    if resultat.issue != "interrompue":
        return fin
    if resultat.plis == partie.regles.max_plis:
        return fin._replace(phrases=[*phrases, "La limite de plis se change dans les réglages."])
    phrases = [
        f"La table n'en montre que {accorder(resultat.plis, 'pli')}.",
        "Avec les mêmes réglages, « bataille jouer --format resume » en donne l'issue.",
    ]
    return fin._replace(titre="Partie tronquée", phrases=phrases)
