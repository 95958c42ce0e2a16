import random


class File:
    def __init__(self):
        self.f = []

    def est_vide(self):
        return self.f == []

    def enfiler(self, carte):
        self.f.append(carte)

    def defiler(self):
        return self.f.pop(0)


jeu = [(v, c) for v in range(8) for c in range(4)]
random.shuffle(jeu)
tas1, tas2, tapis = File(), File(), []
while jeu:
    tas1.enfiler(jeu.pop())
    tas2.enfiler(jeu.pop())
while not tas1.est_vide() and not tas2.est_vide():
    c1, c2 = tas1.f.pop(0), tas2.f.pop(0)
    tapis += [c1, c2]
    if c1[0] != c2[0]:
        random.shuffle(tapis)
        while tapis:
            (tas1 if c1[0] > c2[0] else tas2).enfiler(tapis.pop())
    elif not tas1.est_vide() and not tas2.est_vide():
        tapis += [tas1.defiler(), tas2.defiler()]
