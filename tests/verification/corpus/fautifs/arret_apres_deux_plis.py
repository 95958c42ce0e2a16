import random


def jouer_un_pli(p1, p2):
    table = []
    while p1 and p2:
        a, b = p1.pop(0), p2.pop(0)
        print(a, b)
        table += [a, b]
        if a[0] != b[0]:
            random.shuffle(table)
            (p1 if a[0] > b[0] else p2).extend(table)
            return
        if p1 and p2:
            table += [p1.pop(0), p2.pop(0)]


jeu = [(i, j) for i in range(8) for j in range(4)]
random.shuffle(jeu)
paquets = [jeu[:16], jeu[16:]]
for paquet in paquets:
    jouer_un_pli(paquets[0], paquets[1])
print("La partie est terminée")
