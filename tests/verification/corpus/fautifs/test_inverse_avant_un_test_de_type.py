import random


class Hand:
    def __init__(self, cards):
        self.cards = cards

    def take(self, new):
        if type(new) == type([]):
            self.cards.extend(new)
        else:
            self.cards.append(new)


deck = [(rank, suit) for rank in range(2, 15) for suit in "SHDC"]
random.shuffle(deck)
left, right = Hand(deck[:26]), Hand(deck[26:])
pot = []
while left.cards and right.cards:
    pot += [left.cards.pop(0), right.cards.pop(0)]
    if pot[-2][0] >= pot[-1][0]:
        left.take(pot)
    else:
        right.take(pot)
    pot = []
