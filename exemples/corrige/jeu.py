"""Le jeu de la bataille : les classes et les fonctions. Le programme est dans main.py."""

import random

NOMBRE_DE_CARTES = 32  # ou 54 : les cartes de 2 à 6 en plus, et deux jokers qui battent les as

if NOMBRE_DE_CARTES == 32:
    VALEURS = ["7", "8", "9", "10", "J", "Q", "K", "A"]
else:
    VALEURS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A", "Joker"]
# Une carte est un couple (i, j) : i est sa valeur, j sa couleur.
CARTES = [(i, j) for i in range(len(VALEURS)) for j in range(4)][:NOMBRE_DE_CARTES]
COULEURS = ["♠", "♥", "♦", "♣"]


class Pile:
    """Dernier entré, premier sorti. Le sommet est à la fin de la liste."""

    def __init__(self):
        self.elements = []

    def est_vide(self):
        return len(self.elements) == 0

    def empiler(self, element):
        self.elements.append(element)

    def depiler(self):
        assert not self.est_vide(), "la pile est vide"
        return self.elements.pop()


class File:
    """Premier entré, premier sorti. La tête est au début de la liste."""

    def __init__(self):
        self.elements = []

    def est_vide(self):
        return len(self.elements) == 0

    def longueur(self):
        return len(self.elements)

    def enfiler(self, element):
        self.elements.append(element)

    def defiler(self):
        assert not self.est_vide(), "la file est vide"
        return self.elements.pop(0)


class Card:
    """Une carte qui sait se dessiner."""

    def __init__(self, i, j):
        self.i = i
        self.j = j
        self.value = VALEURS[i]
        self.suit = "★" if self.value == "Joker" else COULEURS[j]

    def lignes(self, visible):
        """Renvoie le dessin de la carte, ligne par ligne."""
        if visible == 0:
            face = ["/" * 7] * 5
        else:
            haut = " " + self.value.ljust(6)
            bas = self.value.rjust(6) + " "
            face = [haut, " " * 7, self.suit.center(7), " " * 7, bas]
        trait = "─" * 7
        dessin = ["┌" + trait + "┐"] + ["|" + ligne + "|" for ligne in face] + ["└" + trait + "┘"]
        if visible == -1:
            return dessin
        # Pendant une bataille, le bord d'une autre carte dépasse à gauche et en bas.
        bord = " ┌|||||"
        return [bord[k] + dessin[k] for k in range(7)] + [dessin[6] + " "]

    def affiche_bataille(self, card, visible=-1):
        """Dessine deux cartes : seules (-1), cachées (0) ou visibles sur un paquet (1)."""
        gauche = self.lignes(visible)
        droite = card.lignes(visible)
        for k in range(len(gauche)):
            print(gauche[k] + " " * 7 + droite[k])


def jeu_melange():
    """Renvoie la pile de toutes les cartes, mélangées."""
    cartes = list(CARTES)
    random.shuffle(cartes)
    jeu = Pile()
    for carte in cartes:
        jeu.empiler(carte)
    return jeu


def distribuer(jeu):
    """Dépile le jeu, une carte à chacun tour à tour, et renvoie les deux piles."""
    pile1 = Pile()
    pile2 = Pile()
    while not jeu.est_vide():
        pile1.empiler(jeu.depiler())
        pile2.empiler(jeu.depiler())
    return pile1, pile2


def former_tas(pile):
    """Renvoie une file dont la tête est la carte du dessus de la pile."""
    tas = File()
    while not pile.est_vide():
        tas.enfiler(pile.depiler())
    return tas


def poser(tas1, tas2, tapis, visible):
    """Chacun pose une carte sur le tapis. Renvoie le gagnant : 1, 2, ou 0 s'il n'y en a pas."""
    carte1 = tas1.defiler()
    carte2 = tas2.defiler()
    tapis.empiler((carte1, carte2))
    Card(carte1[0], carte1[1]).affiche_bataille(Card(carte2[0], carte2[1]), visible)
    if visible == 0 or carte1[0] == carte2[0]:
        return 0
    if carte1[0] > carte2[0]:
        return 1
    return 2


def ramasser(tapis, tas, gagnant):
    """Le gagnant prend les cartes comme elles viennent, du dessus du tapis, la sienne d'abord.

    L'ordre compte : en les enfilant dans l'ordre où elles ont été posées,
    une partie sur trois ne finirait jamais.
    """
    while not tapis.est_vide():
        carte1, carte2 = tapis.depiler()
        if gagnant == 1:
            tas.enfiler(carte1)
            tas.enfiler(carte2)
        else:
            tas.enfiler(carte2)
            tas.enfiler(carte1)


def seul_a_avoir_des_cartes(tas1, tas2):
    """Quand un tas est vide : renvoie l'autre joueur, ou 0 si les deux tas sont vides."""
    if not tas1.est_vide():
        return 1
    if not tas2.est_vide():
        return 2
    return 0


def jouer_pli(tas1, tas2):
    """Joue un pli, batailles comprises. Renvoie son gagnant, ou 0 si la partie est nulle."""
    tapis = Pile()
    gagnant = poser(tas1, tas2, tapis, -1)
    visible = 0  # dans une bataille, on pose tour à tour face cachée (0) et face visible (1)
    while gagnant == 0:
        if visible == 0:
            print("Bataille !")
        if tas1.est_vide() or tas2.est_vide():
            # L'énoncé ne prévoit pas ce cas : celui qui ne peut plus poser a perdu.
            gagnant = seul_a_avoir_des_cartes(tas1, tas2)
            if gagnant == 0:
                return 0
        else:
            gagnant = poser(tas1, tas2, tapis, visible)
            visible = 1 - visible

    if gagnant == 1:
        ramasser(tapis, tas1, gagnant)
    else:
        ramasser(tapis, tas2, gagnant)
    print("Joueur", gagnant, "gagne")
    print(f"Cartes: {tas1.longueur():<8}Cartes: {tas2.longueur()}")
    return gagnant


def jouer_partie(tas1, tas2, max_plis):
    """Joue jusqu'à ce qu'un tas soit vide, sans dépasser max_plis. Renvoie le nombre de plis."""
    plis = 0
    while not tas1.est_vide() and not tas2.est_vide() and plis < max_plis:
        plis += 1
        print()
        jouer_pli(tas1, tas2)
    return plis


# Exercices
# 1. Comptez les batailles de la partie, et affichez leur nombre à la fin.
# 2. Dans ramasser, enfilez toujours carte1 avant carte2. Sur dix parties, combien finissent ?
# 3. Faites poser trois cartes face cachée à chaque bataille. Les parties sont-elles plus courtes ?
