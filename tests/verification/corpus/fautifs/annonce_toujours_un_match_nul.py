import random

tas = [(i, j) for i in range(8) for j in range(4)]
random.shuffle(tas)
joueur_1 = tas[:16]
joueur_2 = tas[16:]
plateau = []

while joueur_1 and joueur_2:
    r1 = joueur_1.pop(0)
    r2 = joueur_2.pop(0)
    plateau += [r1, r2]
    if r1[0] == r2[0]:
        if joueur_1 and joueur_2:
            plateau += [joueur_1.pop(0), joueur_2.pop(0)]
    else:
        random.shuffle(plateau)
        (joueur_1 if r1[0] > r2[0] else joueur_2).extend(plateau)
        plateau = []

if joueur_2 == 0:
    print("Le joueur 1 gagne la partie")
elif joueur_1 == 0:
    print("Le joueur 2 gagne la partie")
else:
    print("Match nul")
