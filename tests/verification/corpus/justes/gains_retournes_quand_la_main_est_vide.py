import random


class Joueur:
    def __init__(self, cartes):
        self.main = cartes
        self.gains = []

    def total(self):
        return len(self.main) + len(self.gains)

    def tirer(self):
        if not self.main:
            self.main = self.gains[::-1]
            self.gains = []
        return self.main.pop()


jeu = [(h, c) for h in range(8) for c in range(4)]
random.shuffle(jeu)
un = Joueur(jeu[:16])
deux = Joueur(jeu[16:])
levee = []
while un.total() and deux.total():
    p, q = un.tirer(), deux.tirer()
    levee += [p, q]
    if p[0] != q[0]:
        random.shuffle(levee)
        if p[0] > q[0]:
            un.gains += levee
        else:
            deux.gains += levee
        levee = []
    elif un.total() and deux.total():
        levee += [un.tirer(), deux.tirer()]

if un.total():
    print("Le joueur 1 gagne la partie")
elif deux.total():
    print("Le joueur 2 gagne la partie")
