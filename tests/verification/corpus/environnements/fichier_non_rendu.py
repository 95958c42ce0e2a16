with open("cartes.csv") as fichier:
    jeu = fichier.readlines()
