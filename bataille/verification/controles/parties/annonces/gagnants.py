"""Vérifier les gagnants annoncés : celui de chaque pli, et celui de la partie."""

from __future__ import annotations

import re
from collections.abc import Sequence

from ...phrases import NULLE, RESULTAT
from .ecran import EcranLu, Ligne, Places

_COMPTEUR_A_ZERO = re.compile(r": *0\b")  # « Parties nulles : 0 » n'en annonce pas une


def annonce_a_tort(ligne: Ligne, places: Places) -> bool:
    """Vrai si le joueur qu'elle nomme n'a gagné aucun des plis dont elle peut parler."""
    place = places.get(ligne.phrase.gagnant or 0)
    return all(pli.gagnant != place for pli in ligne.plis)


def nulles_a_tort(ecrans: Sequence[EcranLu]) -> list[Ligne]:
    """Les lignes qui disent nulle une partie gagnée sur un pli vérifié."""
    fausses = []
    for ecran in ecrans:
        suivi, debut = ecran.suivi, ecran.debut_du_resultat()
        if debut is None or not suivi.plis[-1].poses:
            continue
        for texte in _en_lignes(ecran.octets[debut:]):
            fin = debut + len(texte.encode())
            if NULLE.search(texte) and not _COMPTEUR_A_ZERO.search(texte):
                fausses.append(Ligne(suivi, fin, texte.strip(), [suivi.plis[-1]]))
            debut = fin + 1
    return fausses


def victoires_annoncees(ecrans: Sequence[EcranLu]) -> dict[int, bool]:
    """Pour chaque place que l'on a vue gagner, si une de ses victoires au moins est annoncée."""
    annoncees: dict[int, bool] = {}
    for ecran in ecrans:
        suivi, debut = ecran.suivi, ecran.debut_du_resultat()
        gauche, droite = suivi.positions[suivi.rang]
        place = 1 if len(droite) > len(gauche) else 0
        if debut:
            annoncees[place] = annoncees.get(place, False) or _dit_le_resultat(ecran.octets, debut)
        elif suivi.issue == "victoire" and not ecran.octets:
            annoncees.setdefault(place, False)
    return annoncees


def _dit_le_resultat(octets: bytes, debut: int) -> bool:
    """Les lignes que tout pli affiche ne comptent pas : elles ne disent pas qui gagne la partie."""
    nouvelles = set(_en_lignes(octets[debut:])) - set(_en_lignes(octets[:debut]))
    return any(RESULTAT.search(texte) for texte in nouvelles)


def _en_lignes(octets: bytes) -> list[str]:
    return octets.decode(errors="replace").split("\n")
