import random


def creer_file():
    return []


def enfiler(f, x):
    f.append(x)


def defiler(f):
    return f.pop(0)


def hauteur(carte):
    """L'as porte le numéro 1, mais il bat le roi."""
    return 14 if carte[0] == 1 else carte[0]


jeu = [[n, c] for n in range(1, 14) for c in ["pique", "coeur", "carreau", "trefle"]]
for i in range(51, 0, -1):
    k = random.randint(0, i)
    jeu[i], jeu[k] = jeu[k], jeu[i]

fa, fb = creer_file(), creer_file()
for i in range(52):
    enfiler(fb if i % 2 else fa, jeu[i])

try:
    while True:
        pli = [defiler(fa), defiler(fb)]
        while hauteur(pli[-2]) == hauteur(pli[-1]):
            for f in (fa, fb, fa, fb):
                pli.append(defiler(f))
        f = fa if hauteur(pli[-2]) > hauteur(pli[-1]) else fb
        random.shuffle(pli)
        for carte in pli:
            enfiler(f, carte)
except IndexError:
    print("Un joueur n'a plus de cartes : la partie est finie.")
