class File:
    def __init__(self):
        self.data = []

    def est_vide(self):
        return self.data == []

    def enfiler(self, x):
        self.data.append(x)

    def defiler(self):
        self.data.pop(0)
