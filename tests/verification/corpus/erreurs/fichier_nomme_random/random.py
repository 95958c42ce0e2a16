COULEURS = ["pique", "coeur", "carreau", "trèfle"]
