import random

NOMS = ["7", "8", "9", "10", "Valet", "Dame", "Roi", "As"]
COULEURS = ["pique", "coeur", "carreau", "trèfle"]
jeu = [(v, c) for v in range(8) for c in range(4)]
random.shuffle(jeu)
tas1, tas2 = jeu[:16], jeu[16:]
tapis = []
while tas1 and tas2:
    c1, c2 = tas1.pop(0), tas2.pop(0)
    print("Le joueur 1 joue", NOMS[c1[0]], "de", COULEURS[c1[1]])
    print("Le joueur 2 joue", NOMS[c1[0]], "de", COULEURS[c1[1]])
    tapis += [c1, c2]
    if c1[0] != c2[0]:
        random.shuffle(tapis)
        (tas1 if c1[0] > c2[0] else tas2).extend(tapis)
        tapis = []
    elif tas1 and tas2:
        tapis += [tas1.pop(0), tas2.pop(0)]
