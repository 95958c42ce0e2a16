import random


class Card:
    RANKS = "2 3 4 5 6 7 8 9 10 Jack Queen King Ace".split()
    SUITS = "Clubs Diamonds Hearts Spades".split()

    def __init__(self, rank, suit):
        self.rank = rank
        self.suit = suit

    def __lt__(self, other):
        return self.RANKS.index(self.rank) < self.RANKS.index(other.rank)

    def __str__(self):
        return "{} of {}".format(self.rank, self.suit)


def shuffled_deck():
    deck = [Card(r, s) for s in Card.SUITS for r in Card.RANKS]
    random.shuffle(deck)
    return deck
