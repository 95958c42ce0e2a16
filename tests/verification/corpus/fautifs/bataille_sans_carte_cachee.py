from collections import deque
import random

deck = [(value, suit) for value in range(2, 15) for suit in "♠♥♦♣"]
random.shuffle(deck)
human = deque(deck[:26])
robot = deque(deck[26:])

while human and robot:
    h = human.popleft()
    r = robot.popleft()
    prize = [h, r]
    while h[0] == r[0] and human and robot:
        print("WAR")
        h = human.popleft()
        r = robot.popleft()
        prize += [h, r]
    random.shuffle(prize)
    if h[0] > r[0]:
        human.extend(prize)
    elif r[0] > h[0]:
        robot.extend(prize)

print("You have", len(human), "cards and the computer has", len(robot))
