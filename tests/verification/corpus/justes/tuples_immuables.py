import random
from itertools import product


def brasser(cartes):
    return tuple(random.sample(cartes, len(cartes)))


def pli(a, b, mise=()):
    """Renvoie les deux mains après un pli."""
    if not a or not b:
        return (a + mise, b) if a else (a, b + mise) if b else (a, b)
    if a[0][0] > b[0][0]:
        return a[1:] + brasser(mise + (a[0], b[0])), b[1:]
    if a[0][0] < b[0][0]:
        return a[1:], b[1:] + brasser(mise + (a[0], b[0]))
    return pli(a[2:], b[2:], mise + a[:2] + b[:2])


jeu = brasser(tuple(product(range(8), range(4))))
a, b = jeu[:16], jeu[16:]
while a and b:
    a, b = pli(a, b)
print("Victoire du joueur 1" if a else "Victoire du joueur 2" if b else "Match nul")
