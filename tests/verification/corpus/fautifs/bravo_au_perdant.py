import random

nom1, nom2 = input("Nom du joueur 1 : "), input("Nom du joueur 2 : ")
jeu = [(i, j) for i in range(8) for j in range(4)]
random.shuffle(jeu)
j1, j2, tapis = jeu[:16], jeu[16:], []
while j1 and j2:
    a, b = j1.pop(0), j2.pop(0)
    tapis += [a, b]
    if a[0] != b[0]:
        random.shuffle(tapis)
        (j1 if a[0] > b[0] else j2).extend(tapis)
        tapis = []
    elif j1 and j2:
        tapis += [j1.pop(0), j2.pop(0)]
print("Bravo", nom2 if j1 else nom1, "tu as gagné !")
