import random

jeu = [(i, j) for i in range(8) for j in range(4)]
random.shuffle(jeu)
tas1 = jeu[:16]
tas2 = jeu[16:]
tapis = []

while len(tas1) > 0 and len(tas2) > 0:
    c1 = tas1.pop(0)
    c2 = tas2.pop(0)
    tapis.append(c1)
    tapis.append(c2)
    print(c1, "contre", c2)
    if c1[0] > c2[0]:
        random.shuffle(tapis)
        tas1.extend(tapis)
        tapis = []
        print("Joueur 1 gagne")
    elif c2[0] > c1[0]:
        random.shuffle(tapis)
        tas2.extend(tapis)
        tapis = []
        print("Joueur 2 gagne")
    else:
        print("Bataille !")
        if len(tas1) > 0 and len(tas2) > 0:
            tapis.append(tas1.pop(0))
            tapis.append(tas2.pop(0))

if len(tas1) > 0:
    print("Le joueur 1 a gagné la partie")
elif len(tas2) > 0:
    print("Le joueur 2 a gagné la partie")
else:
    print("Match nul")
