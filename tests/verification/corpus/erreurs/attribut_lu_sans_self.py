class Joueur:
    def __init__(self):
        self.cartes = []

    def compter(self):
        return len(cartes)


print(Joueur().compter())
