import random

cartes = [(i, j) for i in range(8) for j in range(4)]
random.shuffle(cartes)
a = cartes[:16]
b = cartes[16:]


def prendre(tas, gain):
    random.shuffle(gain)
    for c in gain:
        tas.insert(0, c)


gain = []
while a and b:
    x = a.pop(0)
    y = b.pop(0)
    gain += [x, y]
    if x[0] == y[0]:
        if a and b:
            gain += [a.pop(0), b.pop(0)]
    else:
        prendre(a if x[0] > y[0] else b, gain)
        gain = []
print("Il reste", len(a), "et", len(b), "cartes")
