import random

def melange():
    l = []
    for i in range(8):
        for j in range(4):
            l.append((i, j))
    random.shuffle(l)
    return l

l = melange()
l1 = l[:16]
l2 = l[16:]
while l1 != [] and l2 != []:
    e1 = l1.pop(0)
    e2 = l2.pop(0)
    l3 = [e1, e2]
    while e1[0] == e2[0] and len(l1) > 1 and len(l2) > 1:
        cachee1 = l1.pop(0)
        cachee2 = l2.pop(0)
        e1 = l1.pop(0)
        e2 = l2.pop(0)
        l3 = l3 + [e1, e2]
    if e1[0] == e2[0]:
        break
    random.shuffle(l3)
    if e1[0] > e2[0]:
        l1 = l1 + l3
    else:
        l2 = l2 + l3
print(len(l1), len(l2))
