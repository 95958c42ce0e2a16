carte = (7, 0)
print(carte.hauteur)
