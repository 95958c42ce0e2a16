import random


class Card:
    def __init__(self, i, j):
        self.i = i
        self.j = j

    def texte(self):
        return "7 8 9 10 J Q K A".split()[self.i] + "♠♥♦♣"[self.j]

    def affiche_bataille(self, autre, visible=-1):
        if visible == 0:
            print("[###]   [###]")
        else:
            print("[%3s]   [%3s]" % (self.texte(), autre.texte()))


def donner():
    jeu = [Card(n % 8, n // 8) for n in range(32)]
    random.shuffle(jeu)
    return jeu[:16], jeu[16:]


def ramasser(tas, cartes):
    random.shuffle(cartes)
    for c in cartes:
        tas.append(c)
