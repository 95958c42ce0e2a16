import random


def split_deck():
    deck = [(r, s) for s in "♣♦♥♠" for r in range(2, 15)]
    random.shuffle(deck)
    return deck[:26], deck[25:51]


def play():
    west, east = split_deck()
    heap = []
    while west and east:
        w, e = west.pop(0), east.pop(0)
        heap += w, e
        if w[0] != e[0]:
            random.shuffle(heap)
            (west if w[0] > e[0] else east).extend(heap)
            heap = []
        elif west and east:
            heap += west.pop(0), east.pop(0)
    print("West", len(west), "- East", len(east))


play()
