import random
import time

noms = ["sept", "huit", "neuf", "dix", "valet", "dame", "roi", "as"]
jeu = []
for couleur in ("pique", "coeur", "carreau", "trèfle"):
    for points, nom in enumerate(noms, 7):
        jeu.append({"nom": nom, "couleur": couleur, "points": points})
random.shuffle(jeu)

prenom1 = input("Prénom du premier joueur : ")
prenom2 = input("Prénom du second joueur : ")
main1, main2, pot = jeu[:16], jeu[16:], []

while main1 and main2:
    input("Appuyez sur Entrée pour retourner les cartes")
    k1 = main1.pop(0)
    k2 = main2.pop(0)
    print(prenom1, "pose", k1["nom"], "de", k1["couleur"])
    time.sleep(0.5)
    print(prenom2, "pose", k2["nom"], "de", k2["couleur"])
    pot.extend((k1, k2))
    ecart = k1["points"] - k2["points"]
    if ecart == 0:
        print("BATAILLE")
        time.sleep(2)
        if main1 and main2:
            pot.extend((main1.pop(0), main2.pop(0)))
    else:
        random.shuffle(pot)
        if ecart > 0:
            main1.extend(pot)
        else:
            main2.extend(pot)
        pot = []

if main1:
    print("Bravo", prenom1)
elif main2:
    print("Bravo", prenom2)
