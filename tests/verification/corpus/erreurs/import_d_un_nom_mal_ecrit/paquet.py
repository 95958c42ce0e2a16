def creer_jeu():
    return list(range(32))
