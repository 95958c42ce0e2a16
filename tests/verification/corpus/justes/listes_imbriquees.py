import random


def ajouter(liste, cartes):
    if liste is not None:
        return [liste[0], ajouter(liste[1], cartes)]
    return [cartes[0], ajouter(None, cartes[1:])] if cartes else None


jeu = [(v, c) for v in range(8) for c in range(4)]
random.shuffle(jeu)
tas1, tas2, tapis = ajouter(None, jeu[:16]), ajouter(None, jeu[16:]), []
while tas1 and tas2:
    (c1, tas1), (c2, tas2) = tas1, tas2
    tapis += [c1, c2]
    random.shuffle(tapis)
    if c1[0] > c2[0]:
        tas1, tapis = ajouter(tas1, tapis), []
    elif c1[0] < c2[0]:
        tas2, tapis = ajouter(tas2, tapis), []
    elif tas1 and tas2:
        (c1, tas1), (c2, tas2) = tas1, tas2
        tapis += [c1, c2]
