"""Un nom qui revient dans une donne : la suite d'une main, ou un autre joueur."""

from __future__ import annotations

from collections import Counter

from ..coeur.cartes import JOUEURS_MAX
from ..outils.francais import sans_accents
from .mots import Main, Mot


def reunir(mains: list[Main]) -> list[Main]:
    """Une main par nom ; les mêmes mains si un nom manque, ou si toutes portent le même."""
    reunies: dict[str, Main] = {}
    for main in mains:
        reunies.setdefault(_joueur(main), Main(main.nom, [])).mots.extend(main.mots)
    return mains if "" in reunies or len(reunies) < 2 else list(reunies.values())


def reunir_ou_distinguer(mains: list[Main], avertissements: list[str]) -> list[Main]:
    """Les mains réunies par nom, sauf s'il faut des homonymes pour un partage équitable."""
    reunies, comptes = reunir(mains), Counter(map(_joueur, mains))
    if len(reunies) == len(mains) or min(comptes.values()) > 1 or len(mains) > JOUEURS_MAX:
        return reunies
    une_carte_par_ligne = len({m.mots[0].ligne for m in mains}) == sum(len(m.mots) for m in mains)
    une_liste = une_carte_par_ligne or sum(compte > 1 for compte in comptes.values()) > 1
    distinctes = not une_liste and _equitable(mains) and not _equitable(reunies)
    nom, mots = [main for main in mains if comptes[_joueur(main)] > 1][-1]
    sens = "un autre joueur du même nom" if distinctes else "la suite de sa main"
    avertissements.append(Mot(nom, mots[0].ligne).dire(f"revient, et est lu comme {sens}"))
    return mains if distinctes else reunies


def _joueur(main: Main) -> str:
    return sans_accents(main.nom).lower().strip(".")


def _equitable(mains: list[Main]) -> bool:
    tailles = [len(main.mots) for main in mains]
    return max(tailles) - min(tailles) <= 1
