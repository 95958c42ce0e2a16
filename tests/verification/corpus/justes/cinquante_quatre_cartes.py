import random

POINTS = {str(n): n for n in range(2, 11)}
POINTS.update({"Valet": 11, "Dame": 12, "Roi": 13, "As": 14, "Joker": 15})


class Carte:
    def __init__(self, figure, couleur):
        self.figure = figure
        self.couleur = couleur

    def points(self):
        return POINTS[self.figure]

    def __repr__(self):
        return self.figure + " " + self.couleur


def nouveau_jeu():
    jeu = [Carte("Joker", "rouge"), Carte("Joker", "noir")]
    for figure in POINTS:
        if figure != "Joker":
            jeu += [Carte(figure, c) for c in "♠♥♦♣"]
    random.shuffle(jeu)
    return jeu


jeu = nouveau_jeu()
bleu, vert = jeu[:27], jeu[27:]
cagnotte = []
while bleu and vert:
    cb = bleu.pop(0)
    cv = vert.pop(0)
    print(cb, "|", cv)
    cagnotte += [cb, cv]
    if cb.points() == cv.points():
        if bleu and vert:
            cagnotte += [bleu.pop(0), vert.pop(0)]
    else:
        random.shuffle(cagnotte)
        (bleu if cb.points() > cv.points() else vert).extend(cagnotte)
        cagnotte = []
print("Bleu a", len(bleu), "cartes ; Vert en a", len(vert))
