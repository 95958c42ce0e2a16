"""Ce que rendent les contrôles. `verdict.py` en tire le verdict, et `explication/` les phrases."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from enum import Enum, auto
from types import MappingProxyType
from typing import NamedTuple

from ..coeur.cartes import Carte
from .execution.mouvements import Fin, PartieJouee
from .execution.tas.plis import Contradiction, PartieSuivie
from .source.lieux import Lieu
from .source.retouches import Retouche

# Les causes d'un doute qui tient au professeur, et non à l'élève.
CLASSE_FOURNIE_FAUSSE, MODULE_FOURNI_EN_ECHEC = DU_CODE_FOURNI = ("classe_fournie", "module_fourni")


class Nature(Enum):
    JUSTE = auto()  # l'étape a été essayée, et elle tient
    FAUTE = auto()
    A_FAIRE = auto()
    NON_ESSAYEE = auto()  # ce contrôle n'a pas pu essayer l'étape ; un autre le pourra peut-être
    DOUTE = auto()  # rien n'est faux, mais on ne peut pas dire le programme correct
    SANS_FIN = auto()  # des parties tournent en rond
    REMARQUE = auto()


class Cartes(NamedTuple):
    """Le contenu d'une pile ou d'une file, en commençant par ce qui en sort d'abord."""

    elements: Sequence[object]
    en_ordre: bool = True


class Dessine(NamedTuple):
    """Deux cartes que dessine `affiche_bataille`."""

    gauche: object
    droite: object
    visible: object


class Dessins(NamedTuple):
    paires: Sequence[Dessine]


class Affiche(NamedTuple):
    """Ce qui est écrit à l'écran, sans les dessins."""

    texte: str


class Deroule(NamedTuple):
    """Ce qu'a fait la boucle d'une partie."""

    plis_prevus: int | None  # None : jusqu'à MAX_PLIS
    plis: int
    tailles: Sequence[int]  # celles des deux tas, après le dernier pli
    sans_arret: bool


class Cas(NamedTuple):
    """Un appel du vérificateur qui n'a pas donné ce qu'il fallait.

    Chaque valeur a son nom, comme « tas1 », ou n'en a pas si c'est ce que renvoie l'appel.
    """

    appels: Sequence[str]  # en Python
    avant: Mapping[str, object]
    attendu: Mapping[str, object]
    obtenu: Mapping[str, object]
    donne: Sequence[Sequence[Carte]] = ()  # de quoi le rejouer sur la table
    jeu: str = "32"
    cachees: int = 1
    fin_choisie: str = ""  # si c'est toute une partie : la fin vers laquelle on l'a menée
    deroule: Deroule | None = None


class Exemple(NamedTuple):
    """La partie entière qui montre une faute."""

    partie: PartieJouee
    fois: int  # le nombre de parties où elle revient
    suivi: PartieSuivie | None = None  # si ses tas ont été suivis
    contradiction: Contradiction | None = None
    lecture: str = ""  # sinon, ce qu'`arbitrer` dit de son écran


class Constat(NamedTuple):
    nature: Nature
    cause: str = ""  # la clé de son texte, dans explication/
    etape: int | None = None
    lieux: Sequence[Lieu] = ()  # la ligne à corriger, puis d'autres à regarder
    preuve: Cas | Exemple | None = None
    fin: Fin | None = None  # l'arrêt du programme, s'il est en cause
    details: Mapping[str, object] = MappingProxyType({})  # ce que son texte doit citer
    retouche: Retouche | None = None  # celle qui répare la faute
    conseil: str = ""  # ce qui explique l'erreur de Python, et vaut mieux que le conseil général


def remarque(cause: str, **details: object) -> Constat:
    return Constat(Nature.REMARQUE, cause, details=details)


def doute(cause: str, **details: object) -> Constat:
    return Constat(Nature.DOUTE, cause, details=details)


def de_nature(nature: Nature, constats: Sequence[Constat]) -> list[Constat]:
    return [constat for constat in constats if constat.nature is nature]
