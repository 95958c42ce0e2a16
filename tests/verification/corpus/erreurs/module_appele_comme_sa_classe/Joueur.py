class Joueur:
    def __init__(self):
        self.cartes = []
