import random


class Table:
    def __init__(self):
        jeu = [(i, j) for i in range(8) for j in range(4)]
        random.shuffle(jeu)
        self.tas1 = jeu[:16]
        self.tas2 = jeu[16:]
        self.tapis = []

    def donner_le_tapis(self, tas):
        for carte in self.tapis:
            tas.append(carte)

    def coup(self):
        c1 = self.tas1.pop(0)
        c2 = self.tas2.pop(0)
        self.tapis += [c1, c2]
        if c1[0] > c2[0]:
            self.donner_le_tapis(self.tas1)
        elif c1[0] < c2[0]:
            self.donner_le_tapis(self.tas2)
        elif self.tas1 and self.tas2:
            self.tapis += [self.tas1.pop(0), self.tas2.pop(0)]


table = Table()
while table.tas1 and table.tas2:
    table.coup()
print("C'est fini")
