import random

rangs = list(range(7, 15)) * 4
random.shuffle(rangs)
pile_a = rangs[:16]
pile_b = rangs[16:]
au_milieu = []

while len(pile_a) > 0 or len(pile_b) > 0:
    a = pile_a.pop(0)
    b = pile_b.pop(0)
    au_milieu += [a, b]
    if a == b:
        if len(pile_a) < 2 or len(pile_b) < 2:
            break
        au_milieu += [pile_a.pop(0), pile_b.pop(0)]
    else:
        random.shuffle(au_milieu)
        if a > b:
            pile_a += au_milieu
        else:
            pile_b += au_milieu
        au_milieu = []

print("Fini !")
