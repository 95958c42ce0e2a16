import random

jeu = [(i, j) for i in range(8) for j in range(4)]
random.shuffle(jeu)
t = [jeu[:16], jeu[16:]]
tapis = []

while t[0] and t[1]:
    c0 = t[0].pop(0)
    c1 = t[1].pop(0)
    tapis += [c0, c1]
    if c0[0] == c1[0]:
        if t[0] and t[1]:
            tapis += [t[0].pop(0), t[1].pop(0)]
    else:
        g = 0 if c0[0] > c1[0] else 1
        random.shuffle(tapis)
        k = 0
        while k < len(tapis):
            carte = tapis[k]
            if carte not in t[g]:
                t[g].append(carte)
        tapis = []
print("Fin")
