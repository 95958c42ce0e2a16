import random


class Carte:
    def __init__(self, valeur, couleur):
        self.valeur = valeur
        self.couleur = couleur

    def __gt__(self, autre):
        return self.valeur > autre.valeur


talon = [Carte(v, c) for v in range(7, 15) for c in ["pique", "coeur", "carreau", "trèfle"]]
random.shuffle(talon)
gauche = talon[:16]
droite = talon[16:]
butin = []
while gauche and droite:
    g = gauche.pop(0)
    d = droite.pop(0)
    butin.extend([g, d])
    if g == d:
        print("Bataille")
        if gauche and droite:
            butin.extend([gauche.pop(0), droite.pop(0)])
        continue
    random.shuffle(butin)
    if g > d:
        gauche.extend(butin)
    else:
        droite.extend(butin)
    butin = []
print("Partie finie :", len(gauche), "à", len(droite))
