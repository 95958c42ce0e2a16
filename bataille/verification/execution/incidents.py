"""Ce qui, pendant une vérification, a tenu à la machine, et rend son verdict provisoire."""

from __future__ import annotations

import errno
import threading
from collections.abc import Iterator
from contextlib import contextmanager

DISQUE_PLEIN = (errno.ENOSPC, errno.EDQUOT)

_incident = threading.Event()


def noter_un_incident() -> None:
    _incident.set()


@contextmanager
def sauf_disque_plein() -> Iterator[None]:
    """Tait l'échec d'une écriture (un nom interdit, par exemple), sauf si le disque est plein."""
    try:
        yield
    except OSError as erreur:
        if erreur.errno in DISQUE_PLEIN:
            raise


def relever_les_incidents() -> bool:
    """Vrai s'il y en a eu depuis le dernier relevé."""
    survenu = _incident.is_set()
    _incident.clear()
    return survenu
