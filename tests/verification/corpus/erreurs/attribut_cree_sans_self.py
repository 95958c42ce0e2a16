class Joueur:
    def __init__(self):
        cartes = []


print(Joueur().cartes)
