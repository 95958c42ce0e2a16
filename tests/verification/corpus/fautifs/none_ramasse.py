import random


def poser(tas, tapis):
    tapis.append(tas.pop(0))
    return tapis[-1]


def cacher(tas):
    tas.pop(0)


jeu = [(v, c) for v in range(8) for c in range(4)]
random.shuffle(jeu)
tas1, tas2 = jeu[:16], jeu[16:]
tapis = []
while tas1 and tas2:
    c1, c2 = poser(tas1, tapis), poser(tas2, tapis)
    if c1[0] != c2[0]:
        (tas1 if c1[0] > c2[0] else tas2).extend(tapis)
        tapis = []
    elif tas1 and tas2:
        tapis += [cacher(tas1), cacher(tas2)]
