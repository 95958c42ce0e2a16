import random

NOMS = ["7", "8", "9", "10", "J", "Q", "K", "A"]
jeu = [(i, j) for i in range(8) for j in range(4)]
random.shuffle(jeu)
x, y = jeu[:16], jeu[16:]
nx = ny = 16
tas = []
while x and y:
    cx, cy = x.pop(0), y.pop(0)
    print(NOMS[cx[0]] + "♠♥♦♣"[cx[1]], "contre", NOMS[cy[0]] + "♠♥♦♣"[cy[1]])
    tas += [cx, cy]
    if cx[0] == cy[0]:
        print("Bataille !")
        if x and y:
            tas += [x.pop(0), y.pop(0)]
        continue
    random.shuffle(tas)
    if cx[0] > cy[0]:
        x += tas
        nx, ny = nx + 1, ny - 1
        print("Joueur 1 gagne")
    else:
        y += tas
        nx, ny = nx - 1, ny + 1
        print("Joueur 2 gagne")
    tas = []
    print("Cartes:", nx, "   Cartes:", ny)
