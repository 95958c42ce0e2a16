class Joueur:
    def recevoir(self, carte):
        print("Je reçois", carte)


nord = Joueur
nord.recevoir((7, 0))
