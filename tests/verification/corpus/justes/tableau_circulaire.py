import random


class File:
    """File bornée, dans un tableau de taille fixe."""

    def __init__(self, capacite):
        self.cases = [None] * capacite
        self.debut = 0
        self.nombre = 0

    def est_vide(self):
        return self.nombre == 0

    def enfiler(self, element):
        self.cases[(self.debut + self.nombre) % len(self.cases)] = element
        self.nombre += 1

    def defiler(self):
        element = self.cases[self.debut]
        self.cases[self.debut] = None
        self.debut = (self.debut + 1) % len(self.cases)
        self.nombre -= 1
        return element


cartes = [(valeur, couleur) for valeur in range(8) for couleur in range(4)]
random.shuffle(cartes)
gauche, droite = File(32), File(32)
for rang, carte in enumerate(cartes):
    if rang < 16:
        gauche.enfiler(carte)
    else:
        droite.enfiler(carte)

table = []
while not gauche.est_vide() and not droite.est_vide():
    g = gauche.defiler()
    d = droite.defiler()
    table = table + [g, d]
    if len(table) % 4 == 2 and g[0] != d[0]:
        preneur = gauche if g[0] > d[0] else droite
        random.shuffle(table)
        while table:
            preneur.enfiler(table.pop())
print("Fin :", gauche.nombre, "cartes à gauche et", droite.nombre, "à droite")
