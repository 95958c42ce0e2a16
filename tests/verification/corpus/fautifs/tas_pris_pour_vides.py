import random


class Joueur:
    def __init__(self, cartes):
        self.cartes = cartes

    def est_vide(self):
        return self.cartes == []


jeu = [(v, c) for v in range(8) for c in range(4)]
random.shuffle(jeu)
tas1, tas2 = jeu[:16], jeu[16:]
nord, sud, tapis = Joueur(tas1), Joueur(tas2), []
while not nord.est_vide and not sud.est_vide:
    c1, c2 = tas1.pop(0), tas2.pop(0)
    tapis += [c1, c2]
    if c1[0] != c2[0]:
        (tas1 if c1[0] > c2[0] else tas2).extend(tapis)
        tapis = []
    elif tas1 and tas2:
        tapis += [tas1.pop(0), tas2.pop(0)]
