import random

jeu = [(v, c) for v in range(8) for c in range(4)]
random.shuffle(jeu)
tas1, tas2 = jeu[:16], jeu[16:]
for pli in range(40):
    tapis = [tas1.pop(0), tas2.pop(0)]
    while tapis[-2][0] == tapis[-1][0] and len(tas1) > 1 and len(tas2) > 1:
        tapis += [tas1.pop(0), tas2.pop(0), tas1.pop(0), tas2.pop(0)]
    if tapis[-2][0] == tapis[-1][0]:
        break
    (tas1 if tapis[-2] > tapis[-1] else tas2).extend(tapis)
    if not tas1 or not tas2:
        break
print("Il reste", len(tas1), "et", len(tas2), "cartes")
