import random
from chaine import File


def distribution():
    reste = [(i, j) for j in range(4) for i in range(8)]
    f, g = File(), File()
    while reste:
        f.enfiler(reste.pop(random.randrange(len(reste))))
        g.enfiler(reste.pop(random.randrange(len(reste))))
    return f, g


def un_pli(f, g):
    posees = []
    face_visible = True
    while not (f.est_vide() or g.est_vide()):
        x, y = f.defiler(), g.defiler()
        posees.extend([x, y])
        if face_visible and x[0] != y[0]:
            gagnant = f if x[0] > y[0] else g
            for carte in random.sample(posees, len(posees)):
                gagnant.enfiler(carte)
            return
        face_visible = not face_visible


f, g = distribution()
nb = 0
while not (f.est_vide() or g.est_vide()):
    un_pli(f, g)
    nb += 1
print("Partie terminée en", nb, "plis")
