from cards import shuffled_deck
from player import Player


class Game:
    def __init__(self):
        deck = shuffled_deck()
        self.players = [Player("Player 1", deck[:26]), Player("Player 2", deck[26:])]
        self.spoils = []

    def step(self):
        one, two = self.players
        first, second = one.draw(), two.draw()
        self.spoils += [first, second]
        print(first, "against", second)
        if second < first:
            one.collect(self.spoils)
        elif first < second:
            two.collect(self.spoils)
        elif all(self.players):
            self.spoils += [p.draw() for p in self.players]

    def run(self):
        while all(self.players):
            self.step()
        for p in self.players:
            if p:
                print(p.name, "wins the game")


Game().run()
