import random
from collections import namedtuple

Card = namedtuple("Card", ["suit", "rank"])


def deal():
    pack = [Card(s, r) for s in ("spades", "hearts", "diamonds", "clubs") for r in range(2, 15)]
    random.shuffle(pack)
    return pack[:26], pack[26:]


north, south = deal()
kitty = []
while north and south:
    n = north.pop(0)
    s = south.pop(0)
    if n.rank > s.rank:
        north.extend(kitty)
        north.extend([n, s])
        kitty = []
    elif s.rank > n.rank:
        south.extend(kitty)
        south.extend([n])
        kitty = []
    else:
        kitty += [n, s]
        if north and south:
            kitty += [north.pop(0), south.pop(0)]
print("North:", len(north), "South:", len(south))
