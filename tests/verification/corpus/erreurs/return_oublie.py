def creer_jeu():
    jeu = list(range(32))


jeu = creer_jeu()
tas1 = jeu[:16]
