import random
import sys

sys.setrecursionlimit(10000)


def partie(main_a, main_b, en_jeu):
    if main_a == [] or main_b == []:
        return 1 if main_a else 2 if main_b else 0
    haut_a, *reste_a = main_a
    haut_b, *reste_b = main_b
    lot = en_jeu + [haut_a, haut_b]
    random.shuffle(lot)
    if haut_a[0] > haut_b[0]:
        return partie(reste_a + lot, reste_b, [])
    if haut_a[0] < haut_b[0]:
        return partie(reste_a, reste_b + lot, [])
    return partie(reste_a[1:], reste_b[1:], lot + reste_a[:1] + reste_b[:1])


cartes = [(x, y) for x in range(8) for y in range(4)]
random.shuffle(cartes)
resultat = partie(cartes[:16], cartes[16:], [])
if resultat == 0:
    print("Match nul")
else:
    print("Le joueur", resultat, "gagne la partie")
