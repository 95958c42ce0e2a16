class Carte:
    def _init_(self, valeur):
        self.valeur = valeur


roi = Carte(6)
