from random import shuffle

deck = [(rank, suit) for rank in range(2, 15) for suit in "SHDC"]
shuffle(deck)
hand_a, hand_b = deck[:26], deck[26:]
won_a, won_b = [], []


def can_play():
    return (hand_a or won_a) and (hand_b or won_b)


def flip(hand, won):
    if len(hand) == 0:
        shuffle(won)
        hand.extend(won)
        won.clear()
    return hand.pop(0)


middle = []
while can_play():
    a = flip(hand_a, won_a)
    b = flip(hand_b, won_b)
    middle += [a, b]
    if a[0] > b[0]:
        won_a.extend(middle)
        middle = []
    elif b[0] > a[0]:
        won_b.extend(middle)
        middle = []
    elif can_play():
        middle.append(flip(hand_a, won_a))
        middle.append(flip(hand_b, won_b))

print("A holds", len(hand_a + won_a), "cards, B holds", len(hand_b + won_b))
