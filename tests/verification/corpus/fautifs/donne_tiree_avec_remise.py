import random

JEU = [(i, j) for i in range(8) for j in range(4)]
j1 = []
j2 = []
for loop in range(16):
    j1.append(random.choice(JEU))
    j2.append(random.choice(JEU))

pli = []
while j1 and j2:
    pli.append(j1.pop(0))
    pli.append(j2.pop(0))
    v1, v2 = pli[-2][0], pli[-1][0]
    if v1 == v2:
        if j1 and j2:
            pli.append(j1.pop(0))
            pli.append(j2.pop(0))
    else:
        random.shuffle(pli)
        if v1 > v2:
            j1.extend(pli)
        else:
            j2.extend(pli)
        pli = []
print("j1 :", len(j1), "j2 :", len(j2))
