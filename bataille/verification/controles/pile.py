"""L'étape 1 : la Pile rend d'abord le dernier élément entré."""

from __future__ import annotations

from ..constats import Constat
from .appels.essais import Essais
from .parties.observations import Observations
from .structures import essayer_la_classe, observer_les_classes


def essayer(essais: Essais) -> list[Constat]:
    return essayer_la_classe("Pile", essais)


def observer(observations: Observations) -> list[Constat]:
    return observer_les_classes("Pile", observations)
