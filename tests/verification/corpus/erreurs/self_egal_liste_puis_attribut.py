class File:
    def __init__(self):
        self = []
        self.taille = 0


tas = File()
