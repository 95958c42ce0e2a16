import random

NOMS = ["7", "8", "9", "10", "Valet", "Dame", "Roi", "As"]
FORCES = [7, 8, 9, 10, 15, 12, 13, 14]
jeu = [(nom, c) for nom in NOMS for c in ["pique", "coeur", "carreau", "trèfle"]]
random.shuffle(jeu)
tas1, tas2 = jeu[:16], jeu[16:]
tapis = []
while tas1 and tas2:
    c1, c2 = tas1.pop(0), tas2.pop(0)
    tapis += [c1, c2]
    f1, f2 = FORCES[NOMS.index(c1[0])], FORCES[NOMS.index(c2[0])]
    if f1 != f2:
        random.shuffle(tapis)
        (tas1 if f1 > f2 else tas2).extend(tapis)
        tapis = []
    elif tas1 and tas2:
        tapis += [tas1.pop(0), tas2.pop(0)]
