import random


def jouer(tas1, tas2, tapis):
    if not tas1 or not tas2:
        return
    c1, c2 = tas1.pop(0), tas2.pop(0)
    tapis += [c1, c2]
    if c1[0] != c2[0]:
        (tas1 if c1[0] > c2[0] else tas2).extend(tapis)
        tapis = []
    elif tas1 and tas2:
        tapis += [tas1.pop(0), tas2.pop(0)]
    jouer(tas1, tas2, tapis)


jeu = [(v, c) for v in range(8) for c in range(4)]
random.shuffle(jeu)
tas1, tas2 = jeu[:16], jeu[16:]
jouer(tas1, tas2, [])
