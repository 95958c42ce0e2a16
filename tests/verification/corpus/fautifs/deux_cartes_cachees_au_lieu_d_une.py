import random

jeu = [(h, c) for c in range(4) for h in range(8)]
random.shuffle(jeu)
rouge, noir = jeu[0::2], jeu[1::2]
mise = []

while rouge and noir:
    r, n = rouge.pop(0), noir.pop(0)
    mise += [r, n]
    if r[0] == n[0]:
        for k in range(2):
            if rouge and noir:
                mise.append(rouge.pop(0))
                mise.append(noir.pop(0))
    else:
        random.shuffle(mise)
        if r[0] > n[0]:
            rouge += mise
        else:
            noir += mise
        mise = []

print("rouge", len(rouge), "noir", len(noir))
