import random

cartes = [(f, c) for f in range(8) for c in range(4)]
random.shuffle(cartes)
equipe1, equipe2 = cartes[:16], cartes[16:]
suspens = []

while equipe1 and equipe2:
    p = equipe1.pop(0)
    q = equipe2.pop(0)
    if p[0] == q[0]:
        suspens += [p, q]
        if equipe1 and equipe2:
            suspens += [equipe1.pop(0), equipe2.pop(0)]
        continue
    gagnante = equipe1 if p[0] > q[0] else equipe2
    gagnante.append(p)
    gagnante.append(q)
    if suspens:
        gagnante.append(suspens)
        suspens = []

print("Partie terminée")
