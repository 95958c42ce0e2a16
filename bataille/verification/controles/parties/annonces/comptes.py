"""Vérifier le nombre de cartes que le programme affiche pour chaque joueur."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence

from .ecran import Ligne, Places, premiere_de_chaque_partie

_PLIS_DU_DEBUT = 2  # une ligne écrite après le premier pli peut aussi parler du deuxième
_PARTIES_MIN = 3  # sur moins de parties, un autre nombre peut être proche de la donne par hasard
_MARGE = 2  # le compte peut être faux d'un pli, et rester un compte


def lignes_de_comptes(lignes: Sequence[Ligne]) -> list[Ligne]:
    """Celles d'une forme qui, au début de chaque partie, montre des nombres proches de la donne."""
    par_forme: dict[str, list[Ligne]] = defaultdict(list)
    for ligne in lignes:
        if ligne.phrase.nombres and not ligne.phrase.cartes:
            par_forme[ligne.phrase.forme].append(ligne)
    comptes = []
    for semblables in par_forme.values():
        if _a_la_forme_d_un_compte(semblables[0]) and _commencent_pres_de_la_donne(semblables):
            comptes += semblables
    return comptes


def _a_la_forme_d_un_compte(ligne: Ligne) -> bool:
    """Vrai si elle a un nombre par joueur nommé, ou deux nombres sans nommer personne."""
    if ligne.phrase.gagnant is not None:
        return False
    nombres, joueurs = len(ligne.phrase.nombres), len(ligne.joueurs)
    return (nombres, joueurs) in ((1, 1), (2, 2), (2, 0))


def _commencent_pres_de_la_donne(lignes: Sequence[Ligne]) -> bool:
    premieres = [
        ligne
        for ligne in premiere_de_chaque_partie(lignes)
        if ligne.plis[0] in ligne.suivi.plis[:_PLIS_DU_DEBUT]
    ]
    return len(premieres) >= _PARTIES_MIN and all(map(_est_pres_de_la_donne, premieres))


def _est_pres_de_la_donne(ligne: Ligne) -> bool:
    main = len(ligne.suivi.donne[0])
    posees = sum(pli.poses for pli in ligne.suivi.plis[:_PLIS_DU_DEBUT])
    return all(abs(nombre - main) <= posees + _MARGE for nombre in ligne.phrase.nombres)


def compte_a_tort(ligne: Ligne, places: Places) -> bool:
    """Vrai si les tas n'ont eu ces tailles à aucun moment des plis dont elle peut parler."""
    if not ligne.plis[0].poses:
        return False
    comptes = list(zip(ligne.joueurs or sorted(places), ligne.phrase.nombres))
    if any(joueur not in places for joueur, _nombre in comptes):
        return True
    for tas in ligne.suivi.positions[ligne.plis[0].debut : ligne.plis[-1].fin + 1]:
        if all(len(tas[places[joueur]]) == nombre for joueur, nombre in comptes):
            return False
    return True


def methodes_affichees(lignes: Sequence[Ligne]) -> list[Ligne]:
    """Celles qui montrent une méthode, faute de parenthèses après `tas.longueur`."""
    return [ligne for ligne in lignes if "<bound method" in ligne.texte]
