from collections import deque
from random import shuffle


def simuler():
    jeu = [(i, j) for i in range(8) for j in range(4)]
    shuffle(jeu)
    f1, f2 = deque(jeu[:16]), deque(jeu[16:])
    lot = []
    while f1 and f2:
        a, b = f1.popleft(), f2.popleft()
        lot += [a, b]
        if a[0] != b[0]:
            shuffle(lot)
            (f1 if a[0] > b[0] else f2).extend(lot)
            lot = []
        elif f1 and f2:
            lot += [f1.popleft(), f2.popleft()]
    if not f1 and not f2:
        print("Match nul")
    elif not f1:
        print("Le joueur 1 gagne la partie")
    else:
        print("Le joueur 2 gagne la partie")


simuler()
