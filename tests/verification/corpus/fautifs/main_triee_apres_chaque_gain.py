import random


def ajouter(main, cartes):
    main.extend(cartes)
    main.sort()


jeu = [(valeur, couleur) for valeur in range(8) for couleur in range(4)]
random.shuffle(jeu)
main_g, main_d = jeu[:16], jeu[16:]
centre = []
coups = 0
while main_g and main_d and coups < 600:
    coups += 1
    g, d = main_g.pop(0), main_d.pop(0)
    centre += [g, d]
    if g[0] > d[0]:
        ajouter(main_g, centre)
        centre = []
    elif g[0] < d[0]:
        ajouter(main_d, centre)
        centre = []
    elif main_g and main_d:
        centre += [main_g.pop(0), main_d.pop(0)]
print(coups, "coups")
