import random

FACE_DOWN = 3
ORDER = "23456789TJQKA"

cards = [r + s for r in ORDER for s in "cdhs"]
random.shuffle(cards)
p1, p2 = cards[:26], cards[26:]
stake = []

while p1 and p2:
    up1, up2 = p1.pop(0), p2.pop(0)
    stake += [up1, up2]
    diff = ORDER.find(up1[0]) - ORDER.find(up2[0])
    if diff == 0:
        print("I declare war!")
        if len(p1) <= FACE_DOWN or len(p2) <= FACE_DOWN:
            print("Not enough cards left for a war.")
            break
        for _ in range(FACE_DOWN):
            stake.append(p1.pop(0))
            stake.append(p2.pop(0))
        continue
    random.shuffle(stake)
    taker = p1 if diff > 0 else p2
    taker += stake
    stake = []

print("Game over:", len(p1), "to", len(p2))
