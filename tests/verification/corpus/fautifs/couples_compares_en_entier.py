import random
from bataille import Card

lot = [(i, j) for i in range(8) for j in range(4)]
random.shuffle(lot)
tas_1, tas_2 = lot[:16], lot[16:]
reserve = []

while tas_1 and tas_2:
    carte_1 = tas_1.pop(0)
    carte_2 = tas_2.pop(0)
    Card(*carte_1).affiche_bataille(Card(*carte_2))
    reserve += [carte_1, carte_2]
    random.shuffle(reserve)
    if carte_1 > carte_2:
        print("Joueur 1 gagne")
        tas_1 += reserve
        reserve = []
    elif carte_1 < carte_2:
        print("Joueur 2 gagne")
        tas_2 += reserve
        reserve = []
    elif tas_1 and tas_2:
        print("Bataille !")
        reserve += [tas_1.pop(0), tas_2.pop(0)]

print("Le joueur 1 gagne la partie" if tas_1 else "Le joueur 2 gagne la partie")
