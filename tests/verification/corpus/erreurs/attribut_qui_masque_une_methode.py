class Carte:
    def __init__(self, v):
        self.valeur = v

    def valeur(self):
        return self.valeur


print(Carte(7).valeur())
