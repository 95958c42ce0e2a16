"""War, the card game."""
import random
from collections import deque, namedtuple

PlayingCard = namedtuple("PlayingCard", "rank suit")
FACES = {11: "J", 12: "Q", 13: "K", 14: "A"}


def show(card):
    return f"{FACES.get(card.rank, card.rank)}{card.suit}"


def play_round(left, right):
    pot = []
    while left and right:
        mine, theirs = left.popleft(), right.popleft()
        pot += (mine, theirs)
        print(show(mine), "vs", show(theirs))
        if mine.rank != theirs.rank:
            random.shuffle(pot)
            (left if mine.rank > theirs.rank else right).extend(pot)
            return
        print("War!")
        if left and right:
            pot += (left.popleft(), right.popleft())


def main():
    deck = [PlayingCard(r, s) for s in "♠♥♦♣" for r in range(2, 15)]
    random.shuffle(deck)
    left, right = deque(deck[::2]), deque(deck[1::2])
    while left and right:
        play_round(left, right)
    if left or right:
        print("Player", 1 if left else 2, "wins the game!")
    else:
        print("It's a draw.")


if __name__ == "__main__":
    main()
