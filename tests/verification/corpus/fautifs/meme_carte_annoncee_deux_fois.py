from random import shuffle

NOMS = ["7", "8", "9", "10", "Valet", "Dame", "Roi", "As"]
paquet = [(v, c) for v in NOMS for c in ("pique", "coeur", "carreau", "trèfle")]
shuffle(paquet)
moi, toi, table = paquet[:16], paquet[16:], []
while moi and toi:
    m, t = moi.pop(0), toi.pop(0)
    print("Joueur 1 joue", m[0], "de", m[1])
    print("Joueur 2 joue", m[0], "de", m[1])
    table += [m, t]
    ecart = NOMS.index(m[0]) - NOMS.index(t[0])
    if ecart:
        shuffle(table)
        (moi if ecart > 0 else toi).extend(table)
        table = []
    elif moi and toi:
        table += [moi.pop(0), toi.pop(0)]
