import random


class Player:
    def __init__(self, name, cards):
        self.name = name
        self._hand = list(cards)

    def __len__(self):
        return len(self._hand)

    def draw(self):
        return self._hand.pop(0)

    def collect(self, cards):
        random.shuffle(cards)
        while cards:
            self._hand.append(cards.pop())
