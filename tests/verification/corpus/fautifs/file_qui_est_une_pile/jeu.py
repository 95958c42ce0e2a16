from random import shuffle
from mafile import File

paquet = [(v, c) for v in range(8) for c in range(4)]
shuffle(paquet)
joueur1 = File()
joueur2 = File()
while paquet:
    joueur1.enfiler(paquet.pop())
    joueur2.enfiler(paquet.pop())

milieu = []
while not joueur1.est_vide() and not joueur2.est_vide():
    carte1 = joueur1.defiler()
    carte2 = joueur2.defiler()
    milieu = milieu + [carte1, carte2]
    if carte1[0] != carte2[0]:
        shuffle(milieu)
        gagnant = joueur1 if carte1[0] > carte2[0] else joueur2
        for carte in milieu:
            gagnant.enfiler(carte)
        milieu = []
    elif not joueur1.est_vide() and not joueur2.est_vide():
        milieu = milieu + [joueur1.defiler(), joueur2.defiler()]
print("Fin de la partie")
