from random import shuffle


class Pile:
    def __init__(self): self.t = []
    def est_vide(self): return len(self.t) == 0
    def empiler(self, e): self.t.append(e)
    def depiler(self): return self.t.pop()
    def taille(self): return len(self.t)


class File:
    def __init__(self):
        self.entree = Pile()
        self.sortie = Pile()

    def taille(self):
        return self.entree.taille() + self.sortie.taille()

    def enfiler(self, e):
        self.entree.empiler(e)

    def defiler(self):
        if self.sortie.est_vide():
            while not self.entree.est_vide():
                self.sortie.empiler(self.entree.depiler())
        return self.sortie.depiler()


L = [(n // 4, n % 4) for n in range(32)]
shuffle(L)
F1, F2 = File(), File()
for n in range(0, 32, 2):
    F1.enfiler(L[n])
    F2.enfiler(L[n + 1])

while F1.taille() > 0 and F2.taille() > 0:
    T = [F1.defiler(), F2.defiler()]
    while T[-2][0] == T[-1][0] and min(F1.taille(), F2.taille()) > 1:
        T += [F1.defiler(), F2.defiler(), F1.defiler(), F2.defiler()]
    if T[-2][0] == T[-1][0]:
        print("Bataille impossible, on s'arrête")
        break
    G = F1 if T[-2][0] > T[-1][0] else F2
    shuffle(T)
    for e in T:
        G.enfiler(e)
    print(F1.taille(), "-", F2.taille())
