class File:
    def __init__(self):
        self.elements = []

    def est_vide(self):
        return len(self.elements) == 0

    def enfiler(self, element):
        self.elements.append(element)

    def defiler(self):
        assert not self.est_vide(), "la file est vide"
        return self.elements.pop(0)
