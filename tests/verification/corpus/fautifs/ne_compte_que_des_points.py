import random

deck = [(value, suit) for value in range(2, 15) for suit in ["♠", "♥", "♦", "♣"]]
random.shuffle(deck)
hand1 = deck[:26]
hand2 = deck[26:]
score1 = 0
score2 = 0

while hand1 and hand2:
    card1 = hand1.pop(0)
    card2 = hand2.pop(0)
    print(card1, "vs", card2)
    if card1[0] > card2[0]:
        score1 += 1
    elif card2[0] > card1[0]:
        score2 += 1

print("Score:", score1, "-", score2)
