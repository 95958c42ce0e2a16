import random

jeu = [(v, c) for v in range(8) for c in range(4)]
random.shuffle(jeu)
tas1, tas2 = jeu[:16], jeu[16:]
while True:
    tapis = [tas1.pop(0), tas2.pop(0)]
    while tapis[-2][0] == tapis[-1][0] and len(tas1) > 1 and len(tas2) > 1:
        tapis += [tas1.pop(0), tas2.pop(0), tas1.pop(0), tas2.pop(0)]
    if tapis[-2][0] == tapis[-1][0]:
        break
    gagnant, perdant = (tas1, tas2) if tapis[-2] > tapis[-1] else (tas2, tas1)
    if not perdant:
        break
    random.shuffle(tapis)
    gagnant.extend(tapis)
