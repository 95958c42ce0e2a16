import random


def give(hand, cards):
    random.shuffle(cards)
    hand.extend(cards)


def war(one, two, cards):
    while len(one) > 1 and len(two) > 1:
        cards += [one.pop(0), two.pop(0)]
        x, y = one.pop(0), two.pop(0)
        cards += [x, y]
        if x[0] > y[0]:
            give(one, cards)
            return True
        if y[0] > x[0]:
            give(one, cards)
            return True
    return False


deck = [(n, s) for n in range(2, 15) for s in ("S", "H", "D", "C")]
random.shuffle(deck)
one, two = deck[:26], deck[26:]
playing = True
while playing and one and two:
    x, y = one.pop(0), two.pop(0)
    if x[0] > y[0]:
        give(one, [x, y])
    elif y[0] > x[0]:
        give(two, [x, y])
    else:
        playing = war(one, two, [x, y])
print("Final count:", len(one), len(two))
