jeu = list(range(32))
shuffle(jeu)
