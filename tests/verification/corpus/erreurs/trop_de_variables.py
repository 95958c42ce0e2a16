carte = (7, 0)
nom, valeur, couleur = carte
