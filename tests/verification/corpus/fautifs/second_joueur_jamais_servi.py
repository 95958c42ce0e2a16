import random


class Hand:
    def __init__(self):
        self.cards = []

    def take(self, new):
        if type(new) == type([]):
            self.cards.extend(new)
        else:
            self.cards.append(new)


deck = [(rank, suit) for rank in range(2, 15) for suit in "SHDC"]
random.shuffle(deck)
left, right = Hand(), Hand()
for _ in range(26):
    left.take(deck.pop())
    left.take(deck.pop())

pot = []
while True:
    pot += [left.cards.pop(0), right.cards.pop(0)]
    if pot[-2][0] != pot[-1][0]:
        (left if pot[-2][0] > pot[-1][0] else right).take(pot)
        pot = []
    if len(left.cards) < 2 or len(right.cards) < 2:
        break
    if pot:
        pot += [left.cards.pop(0), right.cards.pop(0)]
