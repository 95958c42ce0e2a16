class Pile:
    def __init__(self):
        self.contenu = []

    def est_vide(self):
        return self.contenu == []

    def empiler(self, x):
        self.contenu.append(x)

    def depiler(self):
        return self.contenu.pop()


class File:
    def __init__(self):
        self.contenu = []

    def est_vide(self):
        return self.contenu == []

    def longueur(self):
        return len(self.contenu)

    def enfiler(self, x):
        self.contenu.insert(0, x)

    def defiler(self):
        return self.contenu.pop()
