# chez nous, celui qui n'a plus qu'une carte la retourne tout de suite
from random import shuffle

paquet = [(hauteur, enseigne) for hauteur in range(7, 15) for enseigne in "PCKT"]
shuffle(paquet)
moi = paquet[0::2]
toi = paquet[1::2]
milieu = []

while moi and toi:
    if milieu and len(moi) > 1 and len(toi) > 1:
        milieu.append(moi.pop(0))
        milieu.append(toi.pop(0))
    a = moi.pop(0)
    b = toi.pop(0)
    milieu += [a, b]
    if a[0] != b[0]:
        shuffle(milieu)
        (moi if a[0] > b[0] else toi).extend(milieu)
        milieu = []

if moi:
    print("Le joueur 1 remporte la partie")
elif toi:
    print("Le joueur 2 remporte la partie")
else:
    print("Personne ne gagne")
