"""De petits programmes de bataille, dans les formes que leur donnent les débutants."""

CARTES = {
    "couples": ("[(i, j) for i in range(8) for j in range(4)]", "carte[0]"),
    "entiers": ("list(range(1, 14)) * 4", "carte"),
    "numeros": ("list(range(32))", "carte // 4"),
    "as à 1": (
        "[[c, v] for c in 'PCKT' for v in (1, 7, 8, 9, 10, 11, 12, 13)]",
        "(carte[1] - 2) % 13",
    ),
    "textes": ("[f'{v} de {c}' for v in NOMS for c in COULEURS]", "NOMS.index(carte.split()[0])"),
    "sigles": ("[v + c for v in SIGLES for c in 'PCKT']", "SIGLES.index(carte[:-1])"),
    "objets": ("[Carte(v, c) for v in NOMS for c in COULEURS]", "NOMS.index(carte.nom)"),
    "fiches": (
        "[{'couleur': c, 'rang': v} for v in range(7, 15) for c in COULEURS]",
        "carte['rang']",
    ),
    "jokers": ("[(i, j) for i in range(14) for j in range(4)][:54]", "carte[0]"),
}

# Le début de File, puis longueur, enfiler et defiler.
FILES = {
    "liste": ("self.t = []", "return len(self.t)", "self.t.append(x)", "return self.t.pop(0)"),
    "à l'envers": (
        "self.t = []",
        "return len(self.t)",
        "self.t = [x] + self.t",
        "return self.t.pop()",
    ),
    "deque": (
        "self.t = deque()",
        "return len(self.t)",
        "self.t.append(x)",
        "return self.t.popleft()",
    ),
    "tranches": (
        "self.t = ()",
        "return len(self.t)",
        "self.t += (x,)",
        "x = self.t[0]; self.t = self.t[1:]; return x",
    ),
    "deux piles": (
        "self.entree, self.sortie = [], []",
        "return len(self.entree) + len(self.sortie)",
        "self.entree.append(x)",
        "if not self.sortie:\n            while self.entree:\n"
        "                self.sortie.append(self.entree.pop())\n        return self.sortie.pop()",
    ),
    "maillons": (
        "self.tete = self.queue = None; self.n = 0",
        "return self.n",
        "m = Maillon(x)\n        if self.n: self.queue.suivant = m\n        else: self.tete = m\n"
        "        self.queue = m; self.n += 1",
        "x = self.tete.contenu; self.tete = self.tete.suivant; self.n -= 1; return x",
    ),
    "comptée en tournant": (
        "self.t = []",
        "autre = []\n        while self.t: autre.append(self.defiler())\n"
        "        for x in autre: self.enfiler(x)\n        return len(autre)",
        "self.t.append(x)",
        "return self.t.pop(0)",
    ),
}

# Ce dont se servent les jeux de CARTES, et les files chaînées.
DEFINITIONS = """\
NOMS = ["7", "8", "9", "10", "Valet", "Dame", "Roi", "As"]
SIGLES = ["7", "8", "9", "10", "V", "D", "R", "A"]
COULEURS = ["Pique", "Coeur", "Carreau", "Trèfle"]

class Carte:
    def __init__(self, nom, couleur):
        self.nom, self.couleur = nom, couleur

class Maillon:
    def __init__(self, contenu):
        self.contenu, self.suivant = contenu, None

"""

OUTILS = (
    "from collections import deque\n\n"
    + DEFINITIONS
    + """\
class File:
    def __init__(self):
        {}
    def longueur(self):
        {}
    def enfiler(self, x):
        {}
    def defiler(self):
        {}

def paquet():
    return {}

def force(carte):
    return {}
"""
)

JEU = """\
import random
from outils import *

def distribuer():
    cartes = paquet()
    random.shuffle(cartes)
    tas1, tas2 = File(), File()
    while cartes:
        tas1.enfiler(cartes.pop())
        tas2.enfiler(cartes.pop())
    return tas1, tas2

def ramasser(tas, tapis):
    random.shuffle(tapis)
    for carte in tapis:
        tas.enfiler(carte)

def pli(tas1, tas2):
    c1, c2 = tas1.defiler(), tas2.defiler()
    tapis = [c1, c2]
    while force(c1) == force(c2):
        if tas1.longueur() < 2 or tas2.longueur() < 2:
            return False
        tapis += [tas1.defiler(), tas2.defiler()]
        c1, c2 = tas1.defiler(), tas2.defiler()
        tapis += [c1, c2]
    if force(c1) > force(c2):
        ramasser(tas1, tapis)
    else:
        ramasser(tas2, tapis)
    return True

def partie():
    tas1, tas2 = distribuer()
    while tas1.longueur() and tas2.longueur():
        if not pli(tas1, tas2):
            break

partie()
"""

# Tout en un fichier, avec des listes que chaque pli remplace.
FONCTIONNEL = """\
from random import randint

def pli(a, b, enjeu=[]):
    if not a or not b:
        return a, b
    if a[0] > b[0]:
        return a[1:] + [a[0], b[0]] + enjeu, b[1:]
    if a[0] < b[0]:
        return a[1:], b[1:] + [b[0], a[0]] + enjeu
    return pli(a[2:], b[2:], enjeu + a[:2] + b[:2])

jeu = [v for v in range(7, 15) for _ in range(4)]
a, b = [], []
for _ in range(16):
    a.append(jeu.pop(randint(0, len(jeu) - 1)))
    b.append(jeu.pop(randint(0, len(jeu) - 1)))
while a and b:
    a, b = pli(a, b)
"""

# Les cartes gagnées attendent à part, et sont battues quand la main est vide.
A_DEFAUSSE = """\
import random
jeu = [(v, c) for v in range(8) for c in range(4)]
random.shuffle(jeu)
mains, gains = [jeu[:16], jeu[16:]], [[], []]

def tirer(j):
    if not mains[j]:
        random.shuffle(gains[j])
        mains[j], gains[j] = gains[j], []
    if not mains[j]:
        exit()
    return mains[j].pop(0)

while True:
    tapis = [tirer(0), tirer(1)]
    while tapis[-2][0] == tapis[-1][0]:
        tapis += [tirer(0), tirer(1), tirer(0), tirer(1)]
    gains[tapis[-1][0] > tapis[-2][0]].extend(tapis)
"""

# Ses tas sont des textes, que le vérificateur ne sait pas suivre : il reste ce qu'il affiche.
SANS_TAS = """\
import random
def nom(c):
    return "7 8 9 10 J Q K A".split()[(ord(c) - 64) // 4] + "♠♥♦♣"[ord(c) % 4]
jeu = "".join(random.sample([chr(64 + n) for n in range(32)], 32))
a, b, tapis = jeu[:16], jeu[16:], ""
while a and b:
    x, y, a, b = a[0], b[0], a[1:], b[1:]
    print(nom(x), "contre", nom(y))
    tapis += x + y
    if ord(x) // 4 == ord(y) // 4:
        tapis, a, b = tapis + a[:1] + b[:1], a[1:], b[1:]
        continue
    tapis = "".join(random.sample(tapis, len(tapis)))
    a, b = (a + tapis, b) if x > y else (a, b + tapis)
    tapis = ""
"""


def retoucher(texte, *retouches):
    for avant, apres in retouches:
        assert avant in texte, avant
        texte = texte.replace(avant, apres)
    return texte


def ecrire(dossier, *retouches, cartes="couples", file="liste", jeu=JEU):
    dossier.mkdir(exist_ok=True)
    (dossier / "outils.py").write_text(OUTILS.format(*FILES[file], *CARTES[cartes]), "utf-8")
    (dossier / "main.py").write_text(retoucher(jeu, *retouches), "utf-8")
    return dossier
