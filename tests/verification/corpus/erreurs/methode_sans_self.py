class Joueur:
    def saluer():
        print("Bonne chance")


Joueur().saluer()
