import random
from bataille import Card


def montrer(c1, c2):
    gauche = Card(c1[0], c1[1])
    droite = Card(c1[0], c2[1])
    gauche.affiche_bataille(droite)


jeu = [(i, j) for i in range(8) for j in range(4)]
random.shuffle(jeu)
m1, m2 = jeu[:16], jeu[16:]
pot = []
while m1 and m2:
    c1, c2 = m1.pop(0), m2.pop(0)
    montrer(c1, c2)
    pot += [c1, c2]
    random.shuffle(pot)
    if c1[0] > c2[0]:
        print("Joueur 1 gagne")
        m1, pot = m1 + pot, []
    elif c1[0] < c2[0]:
        print("Joueur 2 gagne")
        m2, pot = m2 + pot, []
    else:
        print("Bataille !")
        if m1 and m2:
            pot += [m1.pop(0), m2.pop(0)]
