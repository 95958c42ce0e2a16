import random


def nombre_d_as(tas):
    total = 0
    for _ in range(len(tas)):
        carte = tas.pop(0)
        total += carte[0] == 7
        tas.append(carte)
    return total


jeu = [(i, j) for i in range(8) for j in range(4)]
random.shuffle(jeu)
j1, j2, tapis = jeu[:16], jeu[16:], []
while j1 and j2:
    print("as :", nombre_d_as(j1), nombre_d_as(j2))
    a, b = j1.pop(0), j2.pop(0)
    tapis += [a, b]
    if a[0] != b[0]:
        random.shuffle(tapis)
        (j1 if a[0] > b[0] else j2).extend(tapis)
        tapis = []
    elif j1 and j2:
        tapis += [j1.pop(0), j2.pop(0)]
