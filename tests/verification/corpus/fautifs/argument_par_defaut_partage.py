import random


def battle(first, second, pot=[]):
    while first and second:
        a = first.pop(0)
        b = second.pop(0)
        pot.extend([a, b])
        if a[0] != b[0]:
            winner = first if a[0] > b[0] else second
            winner.extend(pot)
            return
        if first and second:
            pot.extend([first.pop(0), second.pop(0)])


stock = [(rank, suit) for rank in range(13) for suit in range(4)]
random.shuffle(stock)
first, second = stock[:26], stock[26:]
rounds = 0
while first and second and rounds < 500:
    battle(first, second)
    rounds += 1
print(rounds, "rounds played")
