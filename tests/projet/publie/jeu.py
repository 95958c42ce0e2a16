class File:
    def defiler(self):
        return self.elements.pop(0)
