class File:
    def __init__(self):
        self.valeurs = []

    def est_vide(self):
        return not self.valeurs

    def enfiler(self, v):
        self.valeurs.append(v)

    def defiler(self):
        return self.valeurs.pop()
