import random

jeu = list(range(32))
random.shuffle(jeu)
tas1, tas2 = jeu[:16], jeu[16:]
tapis = []
while tas1 and tas2:
    c1, c2 = tas1.pop(0), tas2.pop(0)
    tapis += [c1, c2]
    if c1 // 4 != c2 // 4:
        (tas1 if c1 > c2 else tas2).extend(tapis[-2:])
        tapis = []
    elif tas1 and tas2:
        tapis += [tas1.pop(0), tas2.pop(0)]
