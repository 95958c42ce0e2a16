"""Tirer au sort un programme juste, écrit sans le squelette, et y planter une faute."""

import random
import re
import textwrap
from typing import NamedTuple

from programmes import CARTES, DEFINITIONS

# Pour créer le rangement `f`, le compter, y ajouter `x`, lire sa tête, et retirer celle-ci.
RANGEMENTS = {
    "liste": ("f.t = []", "len(f.t)", "f.t.append(x)", "f.t[0]", "del f.t[0]"),
    "à l'envers": ("f.t = []", "len(f.t)", "f.t.insert(0, x)", "f.t[-1]", "f.t.pop()"),
    "tableau circulaire": (
        "f.t, f.debut, f.n = [None] * places, 0, 0",
        "f.n",
        "f.t[(f.debut + f.n) % len(f.t)] = x\nf.n += 1",
        "f.t[f.debut]",
        "f.debut = (f.debut + 1) % len(f.t)\nf.n -= 1",
    ),
    "tableau qui grandit": (
        "f.t, f.places, f.lu, f.ecrit = [], places, 0, 0",
        "f.ecrit - f.lu",
        "if len(f.t) < f.places:\n    f.t.append(x)\nelse:\n    f.t[f.ecrit % f.places] = x\n"
        "f.ecrit += 1",
        "f.t[f.lu % f.places]",
        "f.t[f.lu % f.places] = None\nf.lu += 1",
    ),
    "tableau décalé": (
        "f.t, f.n = [0] * places, 0",
        "f.n",
        "f.t[f.n] = x\nf.n += 1",
        "f.t[0]",
        "for k in range(f.n - 1):\n    f.t[k] = f.t[k + 1]\nf.n -= 1",
    ),
    "deux indices": (
        "f.t, f.lu = [], 0",
        "len(f.t) - f.lu",
        "f.t.append(x)",
        "f.t[f.lu]",
        "f.lu += 1\nif f.lu == 40:\n    f.t, f.lu = f.t[40:], 0",
    ),
    "deux piles": (
        "f.entree, f.sortie = [], []",
        "len(f.entree) + len(f.sortie)",
        "f.entree.append(x)",
        "f.sortie[-1] if f.sortie else f.entree[0]",
        "if not f.sortie:\n    while f.entree:\n        f.sortie.append(f.entree.pop())\n"
        "f.sortie.pop()",
    ),
    "dictionnaire": (
        "f.t, f.lu, f.ecrit = {}, 0, 0",
        "len(f.t)",
        "f.t[f.ecrit] = x\nf.ecrit += 1",
        "f.t[f.lu]",
        "del f.t[f.lu]\nf.lu += 1",
    ),
    "maillons": (
        "f.premier, f.dernier, f.n = None, None, 0",
        "f.n",
        "m = Maillon(x)\nif f.n:\n    f.dernier.suivant = m\nelse:\n    f.premier = m\n"
        "f.dernier = m\nf.n += 1",
        "f.premier.contenu",
        "f.premier = f.premier.suivant\nf.n -= 1",
    ),
    "anneau": (
        "f.dernier, f.n = Maillon(None), 0\nf.dernier.suivant = f.dernier",
        "f.n",
        "m = Maillon(x)\nm.suivant = f.dernier.suivant if f.n else m\nf.dernier.suivant = m\n"
        "f.dernier = m\nf.n += 1",
        "f.dernier.suivant.contenu",
        "f.dernier.suivant = f.dernier.suivant.suivant\nf.n -= 1",
    ),
}
CHAMPS = ("t", "debut", "n", "places", "lu", "ecrit", "entree", "sortie", "premier", "dernier")
FORMES = ("classe", "fonctions et dictionnaire", "fonctions et liste")
# Ceux de la structure, puis de ce qui la compte, y ajoute, lit sa tête et la retire.
NOMS = (
    ("File", "longueur", "enfiler", "tete", "defiler"),
    ("Queue", "size", "enqueue", "peek", "dequeue"),
    ("Paquet", "combien", "glisser", "voir", "prendre"),
)
JEUX = {
    **CARTES,
    "seize cartes": ("[(v, c) for v in range(11, 15) for c in 'PCKT']", "carte[0]"),
    "objets comparables": (
        "[Figure(v, c) for v in NOMS for c in COULEURS]",
        "NOMS.index(carte.nom)",
    ),
    "nom inconnu": (
        "[v.replace('Valet', 'Vallet') + ' ' + c for v in NOMS for c in '♠♥♦♣']",
        "NOMS.index(carte.split()[0].replace('ll', 'l'))",
    ),
}
# Comment chacun pose `n` cartes, dont la dernière décide.
POSES = {
    "tour à tour": "for _ in range(n):\n    c1, c2 = TIRER(a), TIRER(b)\n    tapis += [c1, c2]",
    "le second d'abord": (
        "for _ in range(n):\n    c2 = TIRER(b)\n    c1 = TIRER(a)\n    tapis += [c1, c2]"
    ),
    "l'un puis l'autre": (
        "for _ in range(n):\n    c1 = TIRER(a)\n    tapis.append(c1)\n"
        "for _ in range(n):\n    c2 = TIRER(b)\n    tapis.append(c2)"
    ),
    "ramasser avant de retirer": (
        "for _ in range(n - 1):\n    tapis += [TIRER(a), TIRER(b)]\n"
        "c1, c2 = TETE(a), TETE(b)\ntapis += [c1, c2]\n"
        "if not force(c1) != force(c2):\n    RETIRER(a)\n    RETIRER(b)"
    ),
}
RAMASSAGES = ("random.shuffle(tapis)", "tapis.reverse()", "tapis.sort(key=force)", "pass")
REGLES = ("aucune", "trois cartes cachées", "tas rebattu", "limite de plis")
FAUTES = {
    "carte perdue": ("for carte in tapis:", "for carte in tapis[1:]:"),
    "carte doublée": ("for carte in tapis:", "for carte in tapis[1:] + tapis[-1:]:"),
    "la plus faible gagne": ("force(c1) > force(c2)", "force(c1) < force(c2)"),
    "toujours le même": ("else b", "else a"),
    "égalité tranchée": ("force(c1) != force(c2)", "True"),
    "égalité jetée": ("n = CACHEES + 1", "return True"),
    "sans carte cachée": ("n = CACHEES + 1", "n = 1"),
    "bataille gagnée d'avance": ("if force(c1) > force(c2)", "if n > 1 or force(c1) > force(c2)"),
}

DEBUT = f"""\
import random

{DEFINITIONS}class Figure(Carte):
    def __eq__(self, autre):
        return self.nom == autre.nom

"""
JEU = """
def force(carte):
    return {force}

def pli(a, b):
    tapis, n = [], 1
    while TAILLE(a) >= n and TAILLE(b) >= n:
{pose}
        if force(c1) != force(c2):
            gagnant = a if force(c1) > force(c2) else b
            {ramassage}
            for carte in tapis:
                AJOUTER(gagnant, carte)
{retrait}
            return True
        n = CACHEES + 1
    return False

def rebattre(tas):
    cartes = [TIRER(tas) for _ in range(TAILLE(tas))]
    random.shuffle(cartes)
    for une in cartes:
        AJOUTER(tas, une)

CACHEES = {cachees}
jeu = {jeu}
random.shuffle(jeu)
tas1, tas2 = CREER(60), CREER(60)
while jeu:
    AJOUTER(tas1, jeu.pop())
    AJOUTER(tas2, jeu.pop())
plis = 0
while TAILLE(tas1) and TAILLE(tas2) and plis < {limite}:
    plis += 1
    if {rebattre} and plis % 25 == 0:
        rebattre(tas1)
    # avant le pli
    if not pli(tas1, tas2):
        break
    # après le pli
"""


class Tirage(NamedTuple):
    rangement: str
    forme: str
    noms: tuple
    rend_la_carte: bool  # sinon, il faut lire la tête avant de la retirer
    jeu: str
    pose: str
    ramassage: str
    regle: str
    faute: str


def tirer_au_sort(graine):
    """Des graines qui se suivent passent par tous les rangements, et par toutes les fautes."""
    hasard = random.Random(graine)
    return Tirage(
        rangement=list(RANGEMENTS)[graine % len(RANGEMENTS)],
        forme=hasard.choice(FORMES),
        noms=hasard.choice(NOMS),
        rend_la_carte=hasard.random() < 0.8,
        jeu=hasard.choice(list(JEUX)),
        pose=hasard.choice(list(POSES)),
        ramassage=hasard.choice(RAMASSAGES),
        regle=hasard.choice(REGLES),
        faute=list(FAUTES)[graine % len(FAUTES)],
    )


def _indenter(texte, niveaux=1):
    return textwrap.indent(texte, "    " * niveaux)


def _structure(tirage):
    creer, taille, ajouter, tete, retirer = RANGEMENTS[tirage.rangement]
    classe, *noms = tirage.noms
    if tirage.rend_la_carte:
        retirer = f"x = {tete}\n{retirer}\nreturn x"
    corps = (f"return {taille}", ajouter, f"return {tete}", retirer)
    fonctions = "".join(
        f"def {nom}({parametres}):\n{_indenter(texte)}\n\n"
        for nom, parametres, texte in zip(noms, ("f", "f, x", "f", "f"), corps)
    )
    if tirage.forme == "classe":
        init = f"def __init__(f, places):\n{_indenter(creer)}\n\n"
        return f"class {classe}:\n" + _indenter(init + fonctions)
    vide = "{}" if "dictionnaire" in tirage.forme else f"[None] * {len(CHAMPS)}"
    texte = (
        f"def {classe}(places):\n    f = {vide}\n{_indenter(creer)}\n    return f\n\n{fonctions}"
    )
    for rang, champ in enumerate(CHAMPS):
        texte = re.sub(rf"\bf\.{champ}\b", f"f[{champ!r}]" if vide == "{}" else f"f[{rang}]", texte)
    return texte


def _nommer_les_operations(texte, tirage):
    classe, *noms = tirage.noms
    if tirage.rend_la_carte:
        texte = re.sub(r"\bTIRER\(", "RETIRER(", texte)
    else:
        texte = "def tirer(f):\n    x = TETE(f)\n    RETIRER(f)\n    return x\n" + texte
        texte = re.sub(r"\bTIRER\(", "tirer(", texte)
    for operation, nom in zip(("TAILLE", "AJOUTER", "TETE", "RETIRER"), noms):
        if tirage.forme == "classe":
            texte = re.sub(rf"\b{operation}\((\w+)(?:, )?", rf"\1.{nom}(", texte)
        else:
            texte = re.sub(rf"\b{operation}\b", nom, texte)
    return texte.replace("CREER", classe)


def ecrire_le_programme(tirage, avec_la_faute=False):
    jeu, force = JEUX[tirage.jeu]
    retire_apres = tirage.pose == "ramasser avant de retirer"
    texte = JEU.format(
        jeu=jeu,
        force=force,
        pose=_indenter(POSES[tirage.pose], 2),
        ramassage=tirage.ramassage,
        retrait=_indenter("RETIRER(a)\nRETIRER(b)" if retire_apres else "", 3),
        cachees=3 if tirage.regle == "trois cartes cachées" else 1,
        rebattre=tirage.regle == "tas rebattu",
        limite=2000 if tirage.regle == "limite de plis" else "float('inf')",
    )
    if avec_la_faute:
        juste, faux = FAUTES[tirage.faute]
        assert juste in texte
        texte = texte.replace(juste, faux)
    return DEBUT + _structure(tirage) + _nommer_les_operations(texte, tirage)
