import random
from bataille import Card


def afficher_le_score(tas_un, tas_deux):
    print("Cartes:", len(tas_deux), "      Cartes:", len(tas_un))


toutes = [(i, j) for i in range(8) for j in range(4)]
random.shuffle(toutes)
tas_un, tas_deux = toutes[:16], toutes[16:]
en_attente = []
while tas_un and tas_deux:
    une, autre = tas_un.pop(0), tas_deux.pop(0)
    Card(*une).affiche_bataille(Card(*autre))
    en_attente += [une, autre]
    if une[0] == autre[0]:
        print("Bataille !")
        if tas_un and tas_deux:
            une, autre = tas_un.pop(0), tas_deux.pop(0)
            Card(*une).affiche_bataille(Card(*autre), visible=0)
            en_attente += [une, autre]
        continue
    random.shuffle(en_attente)
    if une[0] > autre[0]:
        print("Joueur 1 gagne")
        tas_un.extend(en_attente)
    else:
        print("Joueur 2 gagne")
        tas_deux.extend(en_attente)
    en_attente = []
    afficher_le_score(tas_un, tas_deux)
