import random

sabot = [(v, s) for v in range(8) for s in range(4)]
random.shuffle(sabot)
haut, bas = sabot[:16], sabot[16:]

while haut and bas:
    h = haut.pop(0)
    b = bas.pop(0)
    levee = [h, b]
    if h[0] == b[0]:
        if len(haut) < 2 or len(bas) < 2:
            print("Pas assez de cartes")
            break
        levee += [haut.pop(0), bas.pop(0)]
        h = haut.pop(0)
        b = bas.pop(0)
        levee += [h, b]
    random.shuffle(levee)
    if h[0] > b[0]:
        haut += levee
    else:
        bas += levee

print("haut :", len(haut), "/ bas :", len(bas))
