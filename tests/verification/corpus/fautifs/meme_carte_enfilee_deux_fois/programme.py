import random
from file_attente import File

jeu = [(i, j) for j in range(4) for i in range(8)]
random.shuffle(jeu)
f1, f2, centre = File(jeu[:16]), File(jeu[16:]), File()

while f1.longueur() > 0 and f2.longueur() > 0:
    c1 = f1.defiler()
    c2 = f2.defiler()
    if c1[0] > c2[0]:
        f1.enfiler(c1)
        f1.enfiler(c2)
        while centre.longueur() > 0:
            f1.enfiler(centre.defiler())
    elif c2[0] > c1[0]:
        f2.enfiler(c2)
        f2.enfiler(c2)
        while centre.longueur() > 0:
            f2.enfiler(centre.defiler())
    else:
        centre.enfiler(c1)
        centre.enfiler(c2)
        if f1.longueur() > 0 and f2.longueur() > 0:
            centre.enfiler(f1.defiler())
            centre.enfiler(f2.defiler())
print("Fin du jeu")
