import random


class File:
    def __init__(self):
        self.l = []

    def est_vide(self):
        return len(self.l) == 0

    def tete(self):
        return self.l[0]

    def enfiler(self, e):
        self.l.append(e)

    def defiler(self):
        return self.l.pop(0)


paquet = [(i, j) for i in range(8) for j in range(4)]
random.shuffle(paquet)
A = File()
B = File()
for k in range(16):
    A.enfiler(paquet.pop())
    B.enfiler(paquet.pop())

pli = []
while not A.est_vide() and not B.est_vide():
    ca = A.tete()
    cb = B.tete()
    pli += [ca, cb]
    if ca[0] != cb[0]:
        for c in pli:
            (A if ca[0] > cb[0] else B).enfiler(c)
        pli = []
    elif not A.est_vide() and not B.est_vide():
        pli += [A.defiler(), B.defiler()]
print("fin")
