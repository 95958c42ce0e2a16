import random

valeurs = [7, 8, 9, 10, 11, 12, 13, 14] * 4
random.shuffle(valeurs)
moi = valeurs[0:16]
ordi = valeurs[16:32]
attente = []
tour = 0

while moi != [] and ordi != [] and tour < 1000:
    tour = tour + 1
    m = moi[0]
    o = ordi[0]
    moi = moi[1:]
    ordi = ordi[1:]
    print("tour", tour, ": moi", m, "/ ordi", o)
    if m > o:
        moi = moi + attente + [m, o]
        attente = []
    if o > m:
        ordi = ordi + attente + [o, m]
        attente = []
    if o == m:
        print("bataille")
        attente = attente + [m, o] + moi[:1] + ordi[:1]
        moi = moi[1:]
        ordi = ordi[1:]

print("il me reste", len(moi), "cartes et l'ordi en a", len(ordi))
