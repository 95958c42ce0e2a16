import random

# une carte = (couleur, hauteur), le dessus du paquet est la fin de la liste
paquet = []
for couleur in range(4):
    for hauteur in range(8):
        paquet.append((couleur, hauteur))
random.shuffle(paquet)

nord = []
sud = []
for k in range(16):
    nord.append(paquet.pop())
    sud.append(paquet.pop())

fini = False
while not fini:
    cn = nord.pop()
    cs = sud.pop()
    milieu = [cn, cs]
    while cn[1] == cs[1] and len(nord) >= 2 and len(sud) >= 2:
        milieu.append(nord.pop())
        milieu.append(sud.pop())
        cn = nord.pop()
        cs = sud.pop()
        milieu.append(cn)
        milieu.append(cs)
    if cn[1] > cs[1]:
        for c in milieu:
            nord.insert(0, c)
    elif cn[1] < cs[1]:
        for c in reversed(milieu):
            sud.insert(0, c)
    else:
        print("Plus assez de cartes pour la bataille")
        fini = True
    if nord == [] or sud == []:
        fini = True
print("Nord :", len(nord), "cartes, Sud :", len(sud), "cartes")
