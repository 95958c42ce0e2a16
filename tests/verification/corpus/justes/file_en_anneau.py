import random


class Maillon:
    def __init__(self, carte):
        self.carte, self.suivant = carte, self


class Main:
    def __init__(self, cartes):
        self.tete = self.queue = None
        self.recevoir(cartes)

    def recevoir(self, cartes):
        for carte in cartes:
            maillon = Maillon(carte)
            if self.tete is None:
                self.tete = maillon
            else:
                maillon.suivant = self.tete
                self.queue.suivant = maillon
            self.queue = maillon

    def poser(self):
        carte = self.tete.carte
        if self.tete is self.queue:
            self.tete = None
        else:
            self.tete = self.queue.suivant = self.tete.suivant
        return carte


jeu = [(v, c) for v in range(8) for c in range(4)]
random.shuffle(jeu)
tas1, tas2, tapis = Main(jeu[:16]), Main(jeu[16:]), []
while tas1.tete and tas2.tete:
    c1, c2 = tas1.poser(), tas2.poser()
    tapis += [c1, c2]
    if c1[0] != c2[0]:
        random.shuffle(tapis)
        (tas1 if c1[0] > c2[0] else tas2).recevoir(tapis)
        tapis = []
    elif tas1.tete and tas2.tete:
        tapis += [tas1.poser(), tas2.poser()]
