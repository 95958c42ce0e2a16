"""Comparer ce qu'un pli a fait des tas à ce que demandent les règles."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from ..mouvements import DeuxTas, Tas
from .faits import Faits
from .valeurs_des_cartes import Valeurs

_RETARD_MAX = 12  # les mouvements pendant lesquels un tas peut attendre d'être défilé à son tour


def prevoir(tas: DeuxTas, valeurs: Valeurs, cachees: int) -> tuple[int, int | None]:
    """Les cartes que chacun doit poser, et la place du gagnant : None si l'un d'eux en manque."""
    poses = 1
    while poses <= min(len(tas[0]), len(tas[1])):
        gauche, droite = valeurs[tas[0][poses - 1]], valeurs[tas[1][poses - 1]]
        if gauche is None or droite is None:
            break
        if gauche != droite:
            return poses, int(droite > gauche)
        poses += cachees + 1
    return poses, None


def difference(avant: DeuxTas, apres: DeuxTas) -> tuple[list[int], list[int]]:
    """Les cartes disparues, et celles qui sont en trop."""
    un, autre = Counter(avant[0] + avant[1]), Counter(apres[0] + apres[1])
    return list((un - autre).elements()), list((autre - un).elements())


def decouper(avant: Tas, apres: Tas) -> tuple[int, Tas]:
    """Le nombre de cartes retirées du dessus, et celles qui sont venues par-dessus le reste."""
    for prises in range(len(avant)):
        reste = avant[prises:]
        for place in range(len(apres) - len(reste) + 1 if len(reste) > 2 else 1):
            if apres[place : place + len(reste)] == reste:
                return prises, apres[:place]
    return len(avant), ()


def fin_du_pli(positions: Sequence[DeuxTas], avant: DeuxTas, debut: int) -> int:
    """Le rang où des cartes ont été ramassées, juste avant que l'on en retire de nouveau.

    Un programme peut enfiler avant de défiler : on attend un peu que les deux tas aient joué.
    """
    ramasse, premiere, total = False, 0, len(avant[0] + avant[1])
    for rang in range(debut, len(positions) - 1):
        tas = positions[rang]
        gestes = [(a, b) for a, b in zip(tas, positions[rang + 1]) if a != b]
        if ramasse and any(
            len(b) < len(a) or (len(b) == len(a) and a[0] != b[0]) for a, b in gestes
        ):
            gauche, droite = (decouper(a, b)[0] for a, b in zip(avant, tas))
            if gauche == droite > 0 and (not premiere or len(tas[0] + tas[1]) >= total):
                return rang
            premiere = premiere or rang
        if (premiere and rang > premiere + _RETARD_MAX) or len(
            tas[0] + tas[1]
        ) > total + _RETARD_MAX:
            return premiere or rang
        ramasse = ramasse or any(len(b) >= len(a) for a, b in gestes)
    return premiere or len(positions) - 1


def comparer(
    positions: Sequence[DeuxTas],
    avant: DeuxTas,
    debut: int,
    fin: int,
    valeurs: Valeurs,
    cachees: int,
) -> Faits:
    """Ce que les mouvements de `debut` à `fin` ont fait des tas `avant`."""
    apres, (dues, _gagnant) = positions[fin], prevoir(avant, valeurs, cachees)
    perdues, en_trop = difference(avant, apres)
    restes, dessus = zip(*(decouper(a, b) for a, b in zip(avant, apres)))
    creux = [min(len(tas[k]) for tas in positions[debut : fin + 1]) for k in (0, 1)]
    prises = [max(restes[k], len(avant[k]) - creux[k]) for k in (0, 1)]
    gestes = [
        (a, b)
        for rang in range(debut, fin)
        for a, b in zip(positions[rang], positions[rang + 1])
        if a != b
    ]
    jouees = max(prises)
    posees = avant[0][: max(jouees, dues)] + avant[1][: max(jouees, dues)]
    paires = list(zip(*(tas[: len(perdues) // 2] for tas in avant)))
    egales = all(valeurs[gauche] == valeurs[droite] for gauche, droite in paires)
    return Faits(
        dues=dues,
        jouees=jouees,
        cachees=cachees,
        inegales=prises[0] != prises[1]
        and all(n < len(t) or n == jouees for n, t in zip(prises, avant)),
        jamais_ramasse=all(len(b) < len(a) for a, b in gestes),
        intrus=not set(en_trop) <= set(avant[0] + avant[1]),
        pas_du_dessus=any(
            b != a[1:] and any(b == a[:k] + a[k + 1 :] for k in range(len(a)))
            for a, b in gestes
            if len(b) == len(a) - 1
        ),
        restee=not all(prises),
        en_trop=bool(en_trop),
        anciennes=bool(set(en_trop) & set(avant[0][-2:] + avant[1][-2:]) - set(posees)),
        perdues=bool(perdues),
        egalites_perdues=bool(paires) and egales and sorted(perdues) == sorted(sum(paires, ())),
        sur_le_dessus=any(dessus) and jouees <= dues + 2,
        desordre=any(
            len(a) == len(b) and b != a[1:] + a[:1] and sorted(a) == sorted(b) for a, b in gestes
        )
        or (jouees > dues + 4 and len(gestes) < jouees),
        rendues=list(map(sorted, avant)) == list(map(sorted, apres)),
    )
