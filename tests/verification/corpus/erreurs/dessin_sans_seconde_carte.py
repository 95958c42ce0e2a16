VALEURS = ["7", "8", "9", "10", "J", "Q", "K", "A"]


class Card:
    def __init__(self, i, j):
        self.value, self.suit = VALEURS[i], "♠♥♦♣"[j]

    def affiche_bataille(self, card, visible=-1):
        print(self.value, self.suit, card.value, card.suit)


c1, c2 = (3, 1), (6, 3)
Card(c1[0], c1[1]).affiche_bataille()
