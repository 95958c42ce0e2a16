class Pile:
    def __init__(self):
        self.contenu = []

    def empiler(self, element):
        self.append(element)

    def depiler(self):
        return self.contenu.pop()


Pile().empiler((7, 0))
