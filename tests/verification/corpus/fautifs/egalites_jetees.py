import random

HAUTEURS = ["7", "8", "9", "10", "Valet", "Dame", "Roi", "As"]
jeu = [(h, c) for h in HAUTEURS for c in ("Pique", "Coeur", "Carreau", "Trèfle")]
random.shuffle(jeu)
paquetA = jeu[:16]
paquetB = jeu[16:]

while len(paquetA) > 0 and len(paquetB) > 0:
    carteA = paquetA.pop(0)
    carteB = paquetB.pop(0)
    print(carteA[0], "de", carteA[1], "contre", carteB[0], "de", carteB[1])
    deux = random.sample([carteA, carteB], 2)
    if HAUTEURS.index(carteA[0]) > HAUTEURS.index(carteB[0]):
        paquetA.extend(deux)
    elif HAUTEURS.index(carteA[0]) < HAUTEURS.index(carteB[0]):
        paquetB.extend(deux)
    else:
        print("Égalité !")

print("A :", len(paquetA), "B :", len(paquetB))
