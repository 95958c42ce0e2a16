class File:
    def __init__(self):
        self = list()

    def longueur(self):
        return len(self)


print(File().longueur())
