"""Reconnaître une partie à plus de deux joueurs, que le vérificateur ne juge pas."""

from __future__ import annotations

import re
from collections.abc import Sequence

from ..inventaire import Histoires
from ..mouvements import Tas

_MAIN_MIN = 4  # 32 cartes pour huit joueurs
_ECART_MAX = 2  # entre deux mains, quand le jeu ne se divise pas


def a_plus_de_deux_joueurs(histoires: Histoires) -> bool:
    """Vrai si trois suites de même nom, au numéro près, reçoivent une main, puis la jouent."""
    familles: dict[object, list[Sequence[Tas]]] = {}
    for chemin, histoire in histoires.items():
        nom = re.sub(r"\d+|'[^']*'|(?<=[a-z_])[A-D]\b|_[a-d]\b", "", str(chemin))
        familles.setdefault((chemin.fonction, nom), []).append([tas for _moment, tas in histoire])
    return any(_sont_des_joueurs(famille) for famille in familles.values() if len(famille) > 2)


def _sont_des_joueurs(famille: Sequence[Sequence[Tas]]) -> bool:
    donnes = [_donne(contenus) for contenus in famille]
    mains = [main for main, _suite in donnes if len(main) >= _MAIN_MIN]
    if len(mains) <= 2 or max(map(len, mains)) - min(map(len, mains)) > _ECART_MAX:
        return False
    # Des paquets que l'on vide sans rien y remettre, un par couleur par exemple, ne jouent pas.
    ont_gagne = [any(len(b) > len(a) for a, b in zip(suite, suite[1:])) for _main, suite in donnes]
    return sum(ont_gagne) >= 2 and len({tuple(sorted(main)) for main in mains}) == len(mains)


def _donne(contenus: Sequence[Tas]) -> tuple[Tas, Sequence[Tas]]:
    """Son contenu juste avant qu'elle perde une première carte, et ce qu'elle devient ensuite."""
    for rang, (avant, apres) in enumerate(zip(contenus, contenus[1:])):
        if len(apres) < len(avant):
            return avant, contenus[rang:]
    return (), ()
