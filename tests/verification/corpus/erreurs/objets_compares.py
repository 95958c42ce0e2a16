class Carte:
    def __init__(self, valeur):
        self.valeur = valeur


print(Carte(7) > Carte(3))
