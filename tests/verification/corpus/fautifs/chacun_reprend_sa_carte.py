import random


class Participant:
    def __init__(self, cartes):
        self.cartes = cartes

    def poser(self):
        return self.cartes.pop(0)

    def recevoir(self, *cartes):
        self.cartes.extend(random.sample(cartes, len(cartes)))


tout = [(i, j) for i in range(8) for j in range(4)]
random.shuffle(tout)
p1 = Participant(tout[:16])
p2 = Participant(tout[16:])
manches = 0
while p1.cartes and p2.cartes and manches < 2000:
    manches += 1
    u = p1.poser()
    v = p2.poser()
    if u[0] > v[0]:
        p1.recevoir(u, v)
    elif u[0] < v[0]:
        p2.recevoir(u, v)
    else:
        p1.recevoir(u)
        p2.recevoir(v)
print(manches, "manches jouées")
