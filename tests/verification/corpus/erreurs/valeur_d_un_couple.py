c1, c2 = (3, 1), (6, 3)
print(c1.valeur > c2.valeur)
