couleurs = ["pique", "coeur", "carreau", "trèfle"]
for rang in range(1, 5):
    print(couleurs[rang])
