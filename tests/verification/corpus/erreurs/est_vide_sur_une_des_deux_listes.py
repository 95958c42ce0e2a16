tas1, tas2 = [(7, 0)], []
print(tas1.est_vide() or tas2.est_vide())
