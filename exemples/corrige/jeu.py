"""Le jeu de la bataille : les classes et les fonctions. C'est le squelette du sujet, complété.

Exercices
1. Dans ramasser, ne mélangez plus le tapis. Sur dix parties, combien tournent en rond ?
2. Comptez les batailles de la partie, et affichez leur nombre à la fin.
3. Faites poser trois cartes face cachée à chaque bataille. Les parties sont-elles plus courtes ?
"""

import random

VALEURS = ["7", "8", "9", "10", "J", "Q", "K", "A"]
COULEURS = ["♠", "♥", "♦", "♣"]

# Les 32 cartes. Le couple (i, j) a pour valeur VALEURS[i] et pour couleur COULEURS[j].
CARTES = [divmod(numero, 4) for numero in range(32)]


class Card:
    """Fournie. Card(3, 1).affiche_bataille(Card(6, 3)) dessine le 10♥ à côté du K♣."""

    def __init__(self, i, j):
        self.i, self.j = i, j
        self.value, self.suit = VALEURS[i], COULEURS[j]

    def dessin(self, visible):
        dessus, dessous = "┌───────┐", "└───────┘"
        milieu = [f" {self.value:<6}", "", f"{self.suit:^7}", "", f"{self.value:>6}"]
        cadre = [f"|{'///////' if visible == 0 else texte:7}|" for texte in milieu]
        lignes = [dessus, *cadre, dessous]
        if visible != -1:
            lignes = [marge + ligne for marge, ligne in zip(" ┌|||||", lignes)] + [dessous + " "]
        return lignes

    def affiche_bataille(self, card, visible=-1):
        """visible : -1 pour un pli ordinaire ; en bataille, 0 face cachée et 1 face visible."""
        for a_gauche, a_droite in zip(self.dessin(visible), card.dessin(visible)):
            print(a_gauche, a_droite.rstrip(), sep=" " * 7)


# Étape 1 : la pile


class Pile:
    """Le dernier élément empilé est le premier dépilé."""

    def __init__(self):
        """Crée une pile vide."""
        self.elements = []  # le sommet est à la fin de la liste

    def est_vide(self):
        """Renvoie True ou False."""
        return len(self.elements) == 0

    def empiler(self, element):
        """Ajoute l'élément au sommet."""
        self.elements.append(element)

    def depiler(self):
        """Retire l'élément du sommet, et le renvoie."""
        return self.elements.pop()


# Étape 2 : la file


class File:
    """Le premier élément enfilé est le premier défilé."""

    def __init__(self):
        """Crée une file vide."""
        self.elements = []  # la tête est au début de la liste

    def est_vide(self):
        """Renvoie True ou False."""
        return len(self.elements) == 0

    def longueur(self):
        """Renvoie le nombre d'éléments."""
        return len(self.elements)

    def enfiler(self, element):
        """Ajoute l'élément en queue."""
        self.elements.append(element)

    def defiler(self):
        """Retire l'élément de tête, et le renvoie."""
        return self.elements.pop(0)


# Étape 3 : la distribution


def creer_jeu():
    """Renvoie une Pile des 32 CARTES, mélangées avec random.shuffle."""
    cartes = list(CARTES)
    random.shuffle(cartes)
    jeu = Pile()
    for carte in cartes:
        jeu.empiler(carte)
    return jeu


def distribuer(jeu):
    """Vide la pile jeu, une carte à chacun tour à tour, et renvoie les deux Piles obtenues."""
    pile1 = Pile()
    pile2 = Pile()
    while not jeu.est_vide():
        pile1.empiler(jeu.depiler())
        pile2.empiler(jeu.depiler())
    return pile1, pile2


def en_file(pile):
    """Vide la pile dans une File, qu'elle renvoie : le sommet de l'une est la tête de l'autre."""
    file = File()
    while not pile.est_vide():
        file.enfiler(pile.depiler())
    return file


# Étape 4 : un pli


def jouer_pli(tas1, tas2):
    """Chacun défile une carte de son tas, qui est une File. La plus forte valeur emporte les deux.

    Dessine les deux cartes avec Card, celle du joueur 1 à gauche, et annonce le gagnant.
    À valeurs égales, c'est jouer_bataille(tas1, tas2, [carte1, carte2]) qui finit le pli.
    Dans tous les cas, affiche pour finir la taille des deux tas.
    """
    carte1 = tas1.defiler()
    carte2 = tas2.defiler()
    Card(carte1[0], carte1[1]).affiche_bataille(Card(carte2[0], carte2[1]))
    gagnant = comparer(carte1, carte2)
    if gagnant == 0:
        jouer_bataille(tas1, tas2, [carte1, carte2])
    else:
        ramasser(tas1, tas2, [carte1, carte2], gagnant)
    print(f"Cartes: {tas1.longueur():<8}Cartes: {tas2.longueur()}")


def comparer(carte1, carte2):
    """Renvoie le joueur qui a la plus forte valeur, 1 ou 2, ou bien 0 à valeurs égales."""
    if carte1[0] == carte2[0]:
        return 0
    if carte1[0] > carte2[0]:
        return 1
    return 2


def ramasser(tas1, tas2, tapis, gagnant):
    """Annonce le gagnant du pli, 1 ou 2, et enfile le tapis dans son tas."""
    print("Joueur", gagnant, "gagne")
    random.shuffle(tapis)  # sinon, la partie peut tourner en rond
    for carte in tapis:
        if gagnant == 1:
            tas1.enfiler(carte)
        else:
            tas2.enfiler(carte)


# Étape 5 : une bataille


def jouer_bataille(tas1, tas2, tapis):
    """Départage les joueurs, puis annonce le gagnant, qui enfile tout le tapis.

    tas1 et tas2 sont des Files ; tapis est la liste des cartes (des couples) déjà posées
    dans ce pli. Annonce la bataille, puis chacun pose une carte face cachée (dessin avec
    visible=0) et une face visible (visible=1). Une égalité peut en suivre une autre.

    Si un joueur n'a plus de carte à poser, l'autre ramasse le tapis (règle 4).
    Si aucun des deux n'en a, la partie est nulle : personne ne ramasse.
    """
    gagnant = 0
    visible = 0  # on pose tour à tour face cachée (0) et face visible (1)
    while gagnant == 0:
        if visible == 0:
            print("Bataille !")
        if tas1.est_vide() and tas2.est_vide():
            return
        if tas2.est_vide():
            gagnant = 1
        elif tas1.est_vide():
            gagnant = 2
        else:
            carte1 = tas1.defiler()
            carte2 = tas2.defiler()
            tapis.append(carte1)
            tapis.append(carte2)
            Card(carte1[0], carte1[1]).affiche_bataille(Card(carte2[0], carte2[1]), visible)
            if visible == 1:
                gagnant = comparer(carte1, carte2)
            visible = 1 - visible
    ramasser(tas1, tas2, tapis, gagnant)
