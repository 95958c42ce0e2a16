import random

FORCES = [14, 7, 13, 8, 12, 9, 11, 10]
jeu = list(range(32))
random.shuffle(jeu)
tas1, tas2 = jeu[:16], jeu[16:]
tapis = []
while tas1 and tas2:
    tapis += [tas1.pop(0), tas2.pop(0)]
    f1, f2 = FORCES[tapis[-2] % 8], FORCES[tapis[-1] % 8]
    if f1 != f2:
        random.shuffle(tapis)
        (tas1 if f1 > f2 else tas2).extend(tapis)
        tapis = []
    elif tas1 and tas2:
        tapis += [tas1.pop(0), tas2.pop(0)]
