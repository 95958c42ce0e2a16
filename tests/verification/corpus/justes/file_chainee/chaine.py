class Maillon:
    def __init__(self, valeur):
        self.valeur = valeur
        self.suivant = None


class File:
    def __init__(self):
        self.premier = None
        self.dernier = None

    def est_vide(self):
        return self.premier is None

    def enfiler(self, valeur):
        m = Maillon(valeur)
        if self.est_vide():
            self.premier = m
        else:
            self.dernier.suivant = m
        self.dernier = m

    def defiler(self):
        m = self.premier
        self.premier = m.suivant
        if self.premier is None:
            self.dernier = None
        return m.valeur
