class Pile:
    def __init__(self):
        self.contenu = []
        self = self.contenu

    def empiler(self, element):
        self.contenu.append(element)

    def depiler(self):
        return self.contenu.pop()


Pile().empilr((7, 0))
