import Joueur

nord = Joueur()
