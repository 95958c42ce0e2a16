class Pile:
    def __init__(self):
        self = []

    def empiler(self, element):
        self.append(element)


Pile().empiler((7, 0))
