class File:
    def __init__(self):
        self.contenu = []

    def __len__(self):
        return len(self.contenu)

    def enfiler(self, element):
        self.contenu.append(element)

    def retirer(self):
        return self.contenu.pop(0)


tas = File()
tas.enfiler((7, 0))
carte = tas[0]
