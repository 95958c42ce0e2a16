import random

from bataille import Card


def donner():
    jeu = [(i, j) for i in range(8) for j in range(4)]
    random.shuffle(jeu)
    return jeu[:16], jeu[16:]


j1, j2 = donner()
print("essai :", j1.pop(0), j2.pop(0))
j1, j2 = donner()
tapis = []
while j1 and j2:
    a, b = j1.pop(0), j2.pop(0)
    Card(*a).affiche_bataille(Card(*b))
    tapis += [a, b]
    if a[0] != b[0]:
        random.shuffle(tapis)
        (j1 if a[0] > b[0] else j2).extend(tapis)
        tapis = []
    elif j1 and j2:
        Card(0, 0).affiche_bataille(Card(0, 0), 0)
        tapis += [j1.pop(0), j2.pop(0)]
