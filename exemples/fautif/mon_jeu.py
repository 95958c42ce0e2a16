"""Une bataille avec une faute, pour essayer « bataille verifier »."""

import random

cartes = [(i, j) for i in range(8) for j in range(4)]
random.shuffle(cartes)
tas1, tas2 = cartes[:16], cartes[16:]
tapis = []

while tas1 and tas2:
    carte1, carte2 = tas1.pop(0), tas2.pop(0)
    tapis += [carte1, carte2]
    if carte1[0] > carte2[0]:
        tas1 += reversed(tapis)
        tapis = []
    elif carte1[0] < carte2[0]:
        tas2 += [carte2, carte1]
        tapis = []
    elif tas1 and tas2:
        tapis += [tas1.pop(0), tas2.pop(0)]

print("Le joueur", 1 if tas1 else 2, "gagne la partie")
