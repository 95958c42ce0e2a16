class Pile:
    def __init__(self):
        self.contenu = []

    def empiler(self, element):
        self.contenu.append(element)

    def depiler(self):
        return self.contenu.pop()


tas = Pile()
tas.empiler((7, 0))
print(tas.defiler())
