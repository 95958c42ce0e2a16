"""Ce que l'arbitre retient d'une transcription. Chaque observation porte son numéro de ligne.

Une carte est ici un entier, 4 × valeur + couleur dans le jeu de 54 : un ensemble de cartes
tient alors dans les bits d'un seul entier. Les deux jokers se ressemblent et ont le même numéro.
"""

from __future__ import annotations

from typing import NamedTuple, Union

from ..notation import ecrire_carte

NUMERO_DU_JOKER = 52
CACHEE = -1
JEUX = {32: range(20, 52), 52: range(52), 54: range(54)}

# D'où vient une paire : d'un dessin, d'une ligne qui nomme deux cartes, de deux lignes qui en
# nomment une chacune, ou d'une phrase qui commente le pli (« Joueur 2 gagne avec... »).
DESSIN, LIGNE, DEUX_LIGNES, COMMENTAIRE = "dessin", "ligne", "deux lignes", "commentaire"


class Paire(NamedTuple):
    """Une carte de chaque joueur, face visible."""

    ligne: int
    cartes: tuple[int, int]
    source: str
    forme: str  # le texte sans ses cartes ni ses nombres : il trahit le `print` qui l'a écrit
    titre: str = ""  # la ligne qui présente un dessin

    @property
    def est_egale(self) -> bool:
        return valeur(self.cartes[0]) == valeur(self.cartes[1])


class Dos(NamedTuple):
    """Des dos de cartes. Ils ne prouvent rien : certains programmes en dessinent à chaque pli."""

    ligne: int


class Compte(NamedTuple):
    """Deux nombres, qui sont peut-être les tailles des tas."""

    ligne: int
    tailles: tuple[int, int]
    forme: str  # vide pour « Cartes: 22   Cartes: 10 », dont le sens ne fait pas de doute


class Annonce(NamedTuple):
    """Ce joueur gagne le pli ou, si elle est `finale`, la partie."""

    ligne: int
    joueur: int  # 0 si l'on ne sait pas lequel
    finale: bool
    forme: str
    nette: bool = True  # la phrase ne dit rien d'autre : son sens ne fait pas de doute


class PhraseDeFin(NamedTuple):
    """Une phrase comme on en écrit entre deux parties."""

    ligne: int


class Illisible(NamedTuple):
    """Des cartes sont montrées ici, mais on ne sait pas lesquelles."""

    ligne: int
    source: str


class EnteteDeJouer(NamedTuple):
    """La première ligne de `bataille jouer`."""

    ligne: int
    cartes: int


class Doute(NamedTuple):
    """Une raison de ne pas accuser le programme, même si le texte se contredit."""

    ligne: int
    raison: str


class Silence(NamedTuple):
    """Le texte continue longtemps après cette ligne, la dernière à montrer des cartes."""

    ligne: int


class Plantage(NamedTuple):
    ligne: int
    exception: str
    message: str
    fichier: str = ""  # celui du programme, avec sa ligne à lui, si la trace les donne
    ligne_du_fichier: int = 0


class Pli(NamedTuple):
    """Ce qu'un juge a compris d'un pli terminé."""

    poses: list[tuple[int, int]]
    gagnant: int


Observation = Union[
    Paire, Dos, Compte, Annonce, PhraseDeFin, Illisible, EnteteDeJouer, Doute, Silence, Plantage
]


def valeur(carte: int) -> int:
    return carte // 4


def nommer(carte: int) -> str:
    return ecrire_carte(divmod(carte, 4), "54")
