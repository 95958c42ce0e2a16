import random

FORCE = {"7": 1, "8": 2, "9": 3, "10": 4, "Valet": 5, "Dame": 6, "Roi": 7, "As": 8}
COULEURS = ["Pique", "Coeur", "Carreau", "Trèfle"]


def force(carte):
    return FORCE[carte.split(" de ")[0]]


paquet = [nom + " de " + couleur for nom in FORCE for couleur in COULEURS]
random.shuffle(paquet)
mains = {"Joueur 1": paquet[:16], "Joueur 2": paquet[16:]}
centre = []

while all(mains.values()):
    posees = {nom: main.pop(0) for nom, main in mains.items()}
    for nom, carte in posees.items():
        print(nom, "joue", carte)
        centre.append(carte)
    if force(posees["Joueur 1"]) == force(posees["Joueur 2"]):
        print("Bataille !")
        for main in mains.values():
            if main:
                centre.append(main.pop(0))
    else:
        meilleur = max(posees, key=lambda nom: force(posees[nom]))
        print(meilleur, "remporte le pli")
        random.shuffle(centre)
        mains[meilleur] += centre
        centre.clear()

for nom in mains:
    if mains[nom]:
        print(nom, "gagne la partie")
