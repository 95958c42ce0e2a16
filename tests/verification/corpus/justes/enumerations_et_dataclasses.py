from dataclasses import dataclass, field
from enum import Enum, IntEnum
from random import shuffle
from typing import List

Hauteur = IntEnum("Hauteur", "SEPT HUIT NEUF DIX VALET DAME ROI AS", start=7)
Enseigne = Enum("Enseigne", "PIQUE COEUR CARREAU TREFLE")


@dataclass(frozen=True)
class Carte:
    hauteur: Hauteur
    enseigne: Enseigne


@dataclass
class Joueur:
    numero: int
    cartes: List[Carte] = field(default_factory=list)


def duel(premier: Joueur, second: Joueur, butin: List[Carte]) -> None:
    x, y = premier.cartes.pop(0), second.cartes.pop(0)
    butin += [x, y]
    if x.hauteur is y.hauteur:
        if len(premier.cartes) < 2 or len(second.cartes) < 2:
            perdant, vainqueur = sorted([premier, second], key=lambda j: len(j.cartes))
            vainqueur.cartes += butin + perdant.cartes
            perdant.cartes.clear()
        else:
            duel(premier, second, butin + [premier.cartes.pop(0), second.cartes.pop(0)])
    else:
        shuffle(butin)
        (premier if x.hauteur > y.hauteur else second).cartes.extend(butin)


def partie() -> int:
    jeu = [Carte(h, e) for h in Hauteur for e in Enseigne]
    shuffle(jeu)
    premier, second = Joueur(1, jeu[:16]), Joueur(2, jeu[16:])
    while premier.cartes and second.cartes:
        duel(premier, second, [])
    return premier.numero if premier.cartes else second.numero


print(f"Le joueur {partie()} gagne la partie.")
