"""Ce que l'arbitre retient d'un programme qui tourne : l'état de ses tas, et ses lignes.

Une carte est ici un simple numéro, le même pour deux cartes identiques.
"""

from __future__ import annotations

from typing import NamedTuple, Tuple

Tas = Tuple[int, ...]  # la carte du dessus d'abord
DeuxTas = Tuple[Tas, Tas]


class Site(NamedTuple):
    """Une instruction de l'élève."""

    fichier: str
    ligne: int
    fonction: str | None = None
    classe: str | None = None
    genre: str = ""  # "agit", "compare", "affiche", ou un tour de "while" ou de "for"
    tire_au_sort: bool = False


class Cliche(NamedTuple):
    """Les deux tas, dès que l'un d'eux a changé."""

    tas: DeuxTas
    sites: tuple[Site, ...] = ()  # exécutés depuis le cliché précédent, le plus récent d'abord


class Fin(NamedTuple):
    """Comment une exécution s'est terminée."""

    # "normale", "plantage", "boucle" (rien ne bouge plus), "question" (la réponse ne convient
    # pas), "coupee" (on en a vu assez) ou "empechee" (le `message` dit par quoi)
    genre: str
    sites: tuple[Site, ...] = ()  # les appels en cours, le plus profond d'abord
    exception: str = ""
    message: str = ""
