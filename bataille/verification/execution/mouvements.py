"""Ce qu'il reste d'une exécution. Une carte y est le numéro que lui donne `cartes.py`."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple, Tuple

from ..source.lieux import Lieu

Tas = Tuple[int, ...]  # la carte du dessus d'abord
DeuxTas = Tuple[Tas, Tas]

TAS_MAX = 200  # un tas qui enfle à ce point n'a plus rien à nous apprendre


class Mouvement(NamedTuple):
    """Les deux tas, juste après une ligne qui a changé l'un d'eux."""

    tas: DeuxTas
    rang: int = 0  # il retrouve ce mouvement dans une partie rejouée
    ecrit: int = 0  # le nombre d'octets déjà affichés
    battu: bool = False  # le hasard, ou une défausse retournée, a pu changer l'ordre d'un tas


class Pas(NamedTuple):
    """Une ligne qui vient de s'exécuter, dans une partie rejouée de près."""

    appels: tuple[Lieu, ...]  # cette ligne, puis celles qui l'ont appelée
    suites: Mapping[str, Tas]  # les cartes que rassemble chaque variable de sa fonction
    cartes: Mapping[str, int]  # ses variables qui sont une carte
    tas: DeuxTas
    rang: int  # celui du dernier mouvement
    ecrit: int
    evenement: str  # "entree" dans la fonction, "ligne", ou "none" si elle sort sans rien renvoyer


class Dessin(NamedTuple):
    """Un appel à `affiche_bataille`, avec le (i, j) de ses deux cartes."""

    ecrit: int
    cartes: tuple[tuple[object, object], ...]


class Erreur(NamedTuple):
    exception: str
    message: str
    appels: tuple[Lieu, ...]  # la ligne de l'erreur d'abord
    noms: frozenset[str] = frozenset()  # ceux qui existaient là où un nom a manqué

    @property
    def est_de_syntaxe(self) -> bool:
        return self.exception in ("SyntaxError", "IndentationError", "TabError")


class Fin(NamedTuple):
    # "normale", "plantage", "boucle" (plus rien ne bouge), "question" (la réponse ne convient pas),
    # "coupee" (par le vérificateur) ou "empechee" (par la machine ; `raison` dit comment)
    genre: str
    appels: tuple[Lieu, ...] = ()
    erreur: Erreur | None = None
    raison: str = ""


class Echange(NamedTuple):
    """Une question du programme, et la réponse qu'il a reçue."""

    lieu: Lieu
    question: str
    reponse: str
    devinee: bool  # le vérificateur l'a choisie sans certitude


class PartieJouee(NamedTuple):
    graine: int
    fin: Fin
    ecran: bytes
    mouvements: Sequence[Mouvement] = ()
    dessins: Sequence[Dessin] = ()
    dialogue: Sequence[Echange] = ()
    cellules: Sequence[Fin] = ()  # les autres cellules d'un carnet qui ont échoué
    tourne: bool = False  # a-t-on vu ses positions revenir ?
    choisie: str = ""  # le nom de la donne, si le vérificateur l'a imposée

    @property
    def devinee(self) -> bool:
        """Vrai si le vérificateur a répondu à une question sans la comprendre."""
        return any(echange.devinee for echange in self.dialogue)
