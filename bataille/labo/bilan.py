"""Le bilan d'une expérience : des totaux aux moyennes, quantiles et intervalles."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from itertools import accumulate
from math import sqrt
from typing import Any, NamedTuple

from ..coeur.cartes import NOMBRES, VALEURS, Carte, Donne
from ..coeur.partie import Partie
from ..coeur.regles import Regles
from ..notation import ecrire_donne, ecrire_main
from .experience import Experience
from .totaux import Totaux

_Z_95 = 1.959964  # 95 % d'une loi normale tient à moins de tant d'écarts types de sa moyenne
CENTILES = (5, 25, 50, 75, 95, 99)


@dataclass(frozen=True)
class Longueurs:
    """La durée, en plis, des parties qui finissent."""

    moyenne: float
    ecart_type: float
    ic95: tuple[float, float]
    mediane: int
    min: int
    max: int
    centiles: Mapping[int, int]
    repartition: Mapping[int, int] = field(repr=False)  # plis -> nombre de parties


class Chance(NamedTuple):
    parties: int
    victoires: int


@dataclass(frozen=True)
class Bilan:
    """Les moyennes portent sur les parties qui finissent ; None s'il n'y en a aucune."""

    regles: Regles
    graine: int | None  # None pour une énumération
    donne: Donne | None = field(repr=False)  # les mains imposées, s'il y en a
    parties: int
    partiel: bool
    victoires: tuple[int, ...]
    nulles: int
    infinies: int
    infinies_ic95: tuple[float, float]  # l'intervalle de confiance de leur part
    interrompues: int
    plis: Longueurs | None
    poses: float | None
    poses_max: int | None
    batailles: float | None
    enchainees: float | None
    par_as: Mapping[int, Chance]  # celle du joueur 1, selon le nombre d'as qu'il reçoit
    plus_longue: Partie | None = field(repr=False, compare=False)
    exemple_infini: Partie | None = field(repr=False, compare=False)
    moteur: str = field(compare=False)
    secondes: float = field(compare=False)
    main: tuple[Carte, ...] | None = field(repr=False)  # celle imposée au joueur 1

    def en_json(self) -> dict[str, Any]:
        """L'objet qu'écrit `--format json`."""
        plis: dict[str, Any] = dict.fromkeys(Longueurs.__annotations__)
        if self.plis:
            centiles = {str(centile): n for centile, n in self.plis.centiles.items()}
            plis = {**vars(self.plis), "ic95": list(self.plis.ic95), "centiles": centiles}
        del plis["repartition"]
        return {
            "parties": self.parties,
            "partiel": self.partiel,
            "victoires": list(self.victoires),
            "nulles": self.nulles,
            "infinies": self.infinies,
            "infinies_ic95": list(self.infinies_ic95),
            "interrompues": self.interrompues,
            "plis": plis,
            "poses": {"moyenne": self.poses, "max": self.poses_max},
            "batailles": {"moyenne": self.batailles, "enchainees": self.enchainees},
            "par_as": [{"as": n, **chance._asdict()} for n, chance in self.par_as.items()],
            "plus_longue": self.plus_longue
            and {**_designer(self.plus_longue), "plis": plis["max"]},
            "exemple_infini": self.exemple_infini and _designer(self.exemple_infini),
            "regles": asdict(self.regles),
            "main": self.main and ecrire_la_main(self.main, self.regles),
            "graine": self.graine,
            "moteur": self.moteur,
            "secondes": round(self.secondes, 6),
        }


def ecrire_la_main(main: tuple[Carte, ...], regles: Regles) -> str:
    return ecrire_main(main, regles.jeu if regles.jeu in VALEURS else NOMBRES)


def _designer(partie: Partie) -> dict[str, object]:
    return {"donne": ecrire_donne(partie.donne), "graine": partie.graine}


def dresser_le_bilan(experience: Experience, totaux: Totaux, moteur: str, secondes: float) -> Bilan:
    finies = sum(totaux.longueurs.values())
    exact = experience.graine is None  # rien n'est estimé : les intervalles sont des points

    def par_partie(total: int) -> float | None:
        return total / finies if finies else None

    def partie(k: int | None) -> Partie | None:
        return None if k is None else experience.partie(k)

    return Bilan(
        regles=experience.regles,
        graine=experience.graine,
        donne=None if experience.main_seule else experience.donne,
        main=experience.modele.mains[0] if experience.main_seule else None,
        parties=totaux.parties,
        partiel=totaux.parties < experience.parties,
        victoires=tuple(totaux.victoires[j + 1] for j in range(experience.regles.joueurs)),
        nulles=totaux.nulles,
        infinies=totaux.infinies,
        infinies_ic95=wilson(totaux.infinies, totaux.parties, exact),
        interrompues=totaux.interrompues,
        plis=_longueurs(dict(sorted(totaux.longueurs.items())), exact) if finies else None,
        poses=par_partie(totaux.poses),
        poses_max=totaux.poses_max if finies else None,
        batailles=par_partie(totaux.batailles),
        enchainees=par_partie(totaux.enchainees),
        par_as={
            n: Chance(parties, totaux.victoires_par_as[n])
            for n, parties in sorted(totaux.parties_par_as.items())
        },
        plus_longue=partie(totaux.plus_longue),
        exemple_infini=partie(totaux.premiere_infinie),
        moteur=moteur,
        secondes=secondes,
    )


def _longueurs(repartition: dict[int, int], exact: bool) -> Longueurs:
    plis, cumuls = list(repartition), list(accumulate(repartition.values()))
    n = cumuls[-1]
    somme = sum(longueur * parties for longueur, parties in repartition.items())
    carres = sum(longueur**2 * parties for longueur, parties in repartition.items())
    ecart_type = sqrt((n * carres - somme**2) / (n * (n if exact else max(n - 1, 1))))
    marge = 0 if exact else _Z_95 * ecart_type / sqrt(n)
    # Le centile c est la plus petite longueur que c % des parties, au moins, ne dépassent pas.
    centiles = {c: plis[bisect_left(cumuls, -(-c * n // 100))] for c in CENTILES}
    return Longueurs(
        moyenne=somme / n,
        ecart_type=ecart_type,
        ic95=(somme / n - marge, somme / n + marge),
        mediane=centiles[50],
        min=plis[0],
        max=plis[-1],
        centiles=centiles,
        repartition=repartition,
    )


def wilson(succes: int, essais: int, exact: bool = False) -> tuple[float, float]:
    """L'intervalle à 95 % de Wilson, qui reste juste pour une proportion nulle ou presque."""
    if not essais:
        return 0.0, 1.0
    z = 0 if exact else _Z_95
    centre = (succes + z**2 / 2) / (essais + z**2)
    marge = z * sqrt(succes * (essais - succes) / essais + z**2 / 4) / (essais + z**2)
    return centre - marge if succes else 0.0, centre + marge if succes < essais else 1.0
