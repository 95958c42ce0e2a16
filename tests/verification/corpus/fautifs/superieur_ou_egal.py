from random import shuffle


def comparer(c, d):
    if c[0] >= d[0]:
        return 1
    if c[0] < d[0]:
        return 2
    return 0


jeu = [(k % 8, k // 8) for k in range(32)]
shuffle(jeu)
mains = {1: jeu[:16], 2: jeu[16:]}
tapis = []
while mains[1] and mains[2]:
    c, d = mains[1].pop(0), mains[2].pop(0)
    tapis += [c, d]
    qui = comparer(c, d)
    if qui == 0:
        print("Bataille !")
        if mains[1] and mains[2]:
            tapis += [mains[1].pop(0), mains[2].pop(0)]
    else:
        shuffle(tapis)
        mains[qui].extend(tapis)
        tapis = []
        print("Joueur", qui, "gagne")
print("Le joueur", 1 if mains[1] else 2, "remporte la partie")
