"""Des fiches du noyau aux `Totaux` : le même compte que `Totaux.compter`, en plus rapide."""

from __future__ import annotations

from collections import Counter

import numpy as np

from ...coeur.cartes import JOUEURS_MAX
from ..totaux import Totaux
from .compilation import point_d_entree
from .donnes import u64
from .enregistrements import A_JOUER, INFINIE, INTERROMPUE, NULLE, Tableau

_LONGUEURS = 2**14  # les parties plus longues, rares, se comptent à part
_POSES, _POSES_MAX, _BATAILLES, _ENCHAINEES, _PLIS_MAX, _PLUS_LONGUE, _INFINIE = range(7)


class Compteur:
    def __init__(self, cartes: int) -> None:
        self._issues = np.zeros((cartes + 1, A_JOUER), np.int64)  # selon le nombre d'as
        self._longueurs = np.zeros(_LONGUEURS, np.int64)
        self._tres_longues: Counter[int] = Counter()
        self._sommes = np.array([0, 0, 0, 0, 0, -1, -1], np.int64)

    def compter(self, debut: int, fiches: Tableau) -> None:
        _compter(debut, fiches, self._issues, self._longueurs, self._sommes)
        if self._sommes[_PLIS_MAX] >= _LONGUEURS:
            plis = fiches["plis"][fiches["issue"] <= NULLE]
            self._tres_longues.update(plis[plis >= _LONGUEURS].tolist())

    def totaux(self) -> Totaux:
        issues, sommes = self._issues.sum(axis=0), self._sommes.tolist()
        return Totaux(
            parties=int(issues.sum()),
            victoires=_non_nuls(issues[:JOUEURS_MAX], premier=1),
            nulles=int(issues[NULLE]),
            infinies=int(issues[INFINIE]),
            interrompues=int(issues[INTERROMPUE]),
            parties_par_as=_non_nuls(self._issues.sum(axis=1)),
            victoires_par_as=_non_nuls(self._issues[:, 0]),
            longueurs=_non_nuls(self._longueurs) + self._tres_longues,
            poses=sommes[_POSES],
            poses_max=sommes[_POSES_MAX],
            batailles=sommes[_BATAILLES],
            enchainees=sommes[_ENCHAINEES],
            plus_longue=sommes[_PLUS_LONGUE] if sommes[_PLUS_LONGUE] >= 0 else None,
            premiere_infinie=sommes[_INFINIE] if sommes[_INFINIE] >= 0 else None,
        )


@point_d_entree
def _compter(
    debut: int, fiches: Tableau, issues: Tableau, longueurs: Tableau, sommes: Tableau
) -> None:
    poses = batailles = enchainees = 0
    for n in range(len(fiches)):
        fiche = fiches[n]
        issues[u64(fiche.as_du_premier), u64(fiche.issue)] += 1
        if fiche.issue > NULLE:
            if sommes[_INFINIE] < 0 and fiche.issue == INFINIE:
                sommes[_INFINIE] = debut + n
            continue
        if fiche.plis < _LONGUEURS:
            longueurs[u64(fiche.plis)] += 1
        if fiche.plis > sommes[_PLIS_MAX]:
            sommes[_PLIS_MAX], sommes[_PLUS_LONGUE] = fiche.plis, debut + n
        if fiche.poses > sommes[_POSES_MAX]:
            sommes[_POSES_MAX] = fiche.poses
        poses += fiche.poses
        batailles += fiche.batailles
        enchainees += fiche.enchainees
    sommes[_POSES] += poses
    sommes[_BATAILLES] += batailles
    sommes[_ENCHAINEES] += enchainees


def _non_nuls(comptes: Tableau, premier: int = 0) -> Counter[int]:
    places = np.flatnonzero(comptes)
    return Counter(dict(zip((places + premier).tolist(), comptes[places].tolist())))
