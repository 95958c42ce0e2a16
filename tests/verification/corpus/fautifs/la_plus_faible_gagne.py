from random import shuffle
from bataille import Card

C = [(i, j) for i in range(8) for j in range(4)]
shuffle(C)
T1 = C[:16]
T2 = C[16:]
M = []
while T1 and T2:
    c1 = T1.pop(0)
    c2 = T2.pop(0)
    Card(c1[0], c1[1]).affiche_bataille(Card(c2[0], c2[1]))
    M += [c1, c2]
    if c1[0] == c2[0]:
        print("Bataille !")
        if T1 and T2:
            M += [T1.pop(0), T2.pop(0)]
        continue
    shuffle(M)
    if c1[0] < c2[0]:
        T1 += M
        print("Joueur 1 gagne")
    else:
        T2 += M
        print("Joueur 2 gagne")
    M = []
print("Terminé")
