import random

jeu = [(v, c) for v in range(13) for c in range(4)] + [(13, 0), (13, 1)]
random.shuffle(jeu)
tas1, tas2 = jeu[:27], jeu[27:]
tapis = []
while tas1 and tas2:
    c1, c2 = tas1.pop(0), tas2.pop(0)
    tapis += [c1, c2]
    if c1[0] != c2[0] and 13 not in (c1[0], c2[0]):
        random.shuffle(tapis)
        (tas1 if c1[0] > c2[0] else tas2).extend(tapis)
        tapis = []
    elif tas1 and tas2:
        tapis += [tas1.pop(0), tas2.pop(0)]
