import random


def ramasser(tas, cartes):
    tas + cartes


jeu = [(v, c) for v in range(8) for c in range(4)]
random.shuffle(jeu)
tas1, tas2 = jeu[:16], jeu[16:]
tapis = []
while tas1 and tas2:
    c1, c2 = tas1.pop(0), tas2.pop(0)
    tapis += [c1, c2]
    if c1[0] != c2[0]:
        ramasser(tas1 if c1[0] > c2[0] else tas2, tapis)
        tapis = []
    elif tas1 and tas2:
        tapis += [tas1.pop(0), tas2.pop(0)]
