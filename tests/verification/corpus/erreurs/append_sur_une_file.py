class File:
    def __init__(self):
        self.contenu = []

    def enfiler(self, element):
        self.contenu.append(element)

    def defiler(self):
        return self.contenu.pop(0)


tas = File()
tas.append((7, 0))
