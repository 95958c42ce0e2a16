from collections import deque
from random import shuffle

MAXI = 300

paquet = [(h, e) for e in "PCKT" for h in range(7, 15)]
shuffle(paquet)
est, ouest = deque(paquet[:16]), deque(paquet[16:])

for numero in range(1, MAXI + 1):
    e, o = est.pop(), ouest.pop()
    levee = [e, o]
    while e[0] == o[0] and len(est) > 1 and len(ouest) > 1:
        levee += [est.pop(), ouest.pop()]
        e, o = est.pop(), ouest.pop()
        levee += [e, o]
    shuffle(levee)
    if e[0] > o[0]:
        est.extendleft(levee)
    elif e[0] < o[0]:
        ouest.extendleft(levee)
    else:
        print("Bataille inachevée au pli", numero)
        break
    if not est or not ouest:
        print("Fini au pli", numero)
        break
else:
    print("On arrête après", MAXI, "plis")

print(f"Est : {len(est)} cartes ; Ouest : {len(ouest)} cartes")
