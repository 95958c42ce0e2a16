import random

pile = [(i, j) for i in range(8) for j in range(4)]
random.shuffle(pile)
tas1 = []
tas2 = []
while pile:
    tas1.append(pile.pop())
    tas1.append(pile.pop())

posees = []
while tas1 and tas2:
    k, l = tas1.pop(0), tas2.pop(0)
    posees += [k, l]
    if k[0] > l[0]:
        tas1 += posees
        posees = []
    elif k[0] < l[0]:
        tas2 += posees
        posees = []
    elif tas1 and tas2:
        posees += [tas1.pop(0), tas2.pop(0)]

if tas1:
    print("Le joueur 1 gagne la partie")
elif tas2:
    print("Le joueur 2 gagne la partie")
