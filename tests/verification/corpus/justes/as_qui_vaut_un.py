import random

NOMS = ["As", "2", "3", "4", "5", "6", "7", "8", "9", "10", "Valet", "Dame", "Roi"]
COULEURS = ["pique", "coeur", "carreau", "trèfle"]
jeu = [(v, nom, c) for v, nom in enumerate(NOMS, 1) for c in COULEURS]
random.shuffle(jeu)
tas1, tas2 = jeu[:26], jeu[26:]
tapis = []
while tas1 and tas2:
    c1, c2 = tas1.pop(0), tas2.pop(0)
    tapis += [c1, c2]
    if c1[0] != c2[0]:
        random.shuffle(tapis)
        (tas1 if c1[0] > c2[0] else tas2).extend(tapis)
        tapis = []
    elif tas1 and tas2:
        tapis += [tas1.pop(0), tas2.pop(0)]
print("Le joueur 1 gagne" if tas1 else "Le joueur 2 gagne" if tas2 else "Match nul")
