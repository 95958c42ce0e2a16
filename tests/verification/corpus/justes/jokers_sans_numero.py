import random

jeu = [(v, c) for v in range(2, 15) for c in "PCKT"] + [("Joker", "rouge"), ("Joker", "noir")]
random.shuffle(jeu)
tas1, tas2 = jeu[:27], jeu[27:]
tapis = []
while tas1 and tas2:
    tapis += [tas1.pop(0), tas2.pop(0)]
    f1, f2 = [15 if v == "Joker" else v for v, c in tapis[-2:]]
    if f1 != f2:
        random.shuffle(tapis)
        (tas1 if f1 > f2 else tas2).extend(tapis)
        tapis = []
    elif tas1 and tas2:
        tapis += [tas1.pop(0), tas2.pop(0)]
