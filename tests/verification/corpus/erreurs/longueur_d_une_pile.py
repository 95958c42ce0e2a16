class Pile:
    def __init__(self):
        self.contenu = []

    def empiler(self, element):
        self.contenu.append(element)

    def depiler(self):
        return self.contenu.pop()


class File:
    def __init__(self):
        self.contenu = []

    def enfiler(self, element):
        self.contenu.append(element)

    def defiler(self):
        return self.contenu.pop(0)

    def longueur(self):
        return len(self.contenu)


print(Pile().longueur())
