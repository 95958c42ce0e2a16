import random


def regles():
    print("La carte la plus forte l'emporte. À égalité, on en cache une et on rejoue.")


def jouer():
    pioche = list(range(32))
    random.shuffle(pioche)
    tas = [pioche[:16], pioche[16:]]
    plateau = []
    while tas[0] and tas[1]:
        hauteurs = []
        for t in tas:
            plateau.append(t.pop(0))
            hauteurs.append(plateau[-1] // 4)
        if hauteurs[0] == hauteurs[1]:
            for t in tas:
                if t:
                    plateau.append(t.pop(0))
        else:
            g = hauteurs.index(max(hauteurs))
            while plateau:
                tas[g].append(plateau.pop(random.randint(0, len(plateau) - 1)))
    for g in (0, 1):
        if tas[g]:
            print("Le joueur", g + 1, "a gagné la partie !")


while True:
    print("1 - Jouer")
    print("2 - Règles")
    print("3 - Quitter")
    choix = input("Votre choix : ")
    if choix == "1":
        jouer()
        if input("Une revanche ? (o/n) ") != "o":
            break
    elif choix == "2":
        regles()
    elif choix == "3":
        break
