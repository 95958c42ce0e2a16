"""Une faute dans le squelette n'accuse que son étape, à sa ligne, que marque ici « #! »."""

import re

import pytest
from squelettes import en_carnet, juger, lettres, squelette

from bataille import Penurie, Pose, Ramassage

PILE_VIDE = "self.elements = []  # le sommet est à la fin de la liste"
FILE_VIDE = "self.elements = []  # la tête est au début de la liste"
DEPILER, DEFILER = "return self.elements.pop()", "return self.elements.pop(0)"
DESSIN = "Card(h1[0], h1[1]).affiche_bataille(Card(h2[0], h2[1]))"
GAIN = "        tas1.enfiler(h1)\n        tas1.enfiler(h2)\n"
TAILLES = 'print("Cartes :", tas1.longueur(), "et", tas2.longueur())'
GARDE = "    if conclure_a_court(tas1, tas2, tapis):  # de nouveau\n        return\n"
DEUX_VIDES = "    if tas1.est_vide() and tas2.est_vide():\n        return True\n"
RAPPEL = "    else:\n        jouer_bataille(tas1, tas2, tapis)\n"
BOUCLE = "while not tas1.est_vide() and not tas2.est_vide() and plis < MAX_PLIS:"
NULLE = (
    'if tas1.est_vide() and tas2.est_vide():\n    print("Partie nulle après", plis, "plis.")\nel'
)

# Par nom : l'étape fausse, un mot de la réponse, puis les retouches.
FAUTES = {
    "self oublié": (1, "self.elements", (PILE_VIDE, "elements = []  #!")),
    "self affecté": (1, "Affecter self", (PILE_VIDE, "self = []  #!")),
    "return oublié": (1, "return", (DEPILER, "self.elements.pop()  #!")),
    "sommet seulement lu": (1, "quitter", (DEPILER, "return self.elements[-1]  #!")),
    "mauvais bout": (1, "dernier élément", (DEPILER, "return self.elements.pop(0)  #!")),
    "fond effacé": (
        1,
        "l'indice 0",
        (DEPILER, "x = self.elements[-1]\n        del self.elements[0]  #!\n        return x"),
    ),
    "contenu commun": (1, "une neuve", (PILE_VIDE, "self.n = 0\n    elements = []  #!")),
    "méthode mal nommée": (
        1,
        "exactement ce nom",
        ("def depiler(self):", "def depilier(self):  #!"),
    ),
    "méthode mal indentée": (2, "Alignez", ("    def defiler(self):", "def defiler(self):  #!")),
    "file qui est une pile": (2, "pop(0)", (DEFILER, "return self.elements.pop()  #!")),
    "print pour return": (
        2,
        "return",
        ("return len(self.elements)\n", "print(len(self.elements))  #!\n"),
    ),
    "longueur masquée": (2, "renommez", (FILE_VIDE, "self.elements, self.longueur = [], 0  #!")),
    "longueur récursive": (
        2,
        "sans fin",
        ("return len(self.elements)\n", "return self.longueur()  #!\n"),
    ),
    "jeu non mélangé": (
        3,
        "shuffle",
        ("    random.shuffle(cartes)\n", ""),
        ("jeu.empiler(carte)", "jeu.empiler(carte)  #!"),
    ),
    "mélange gardé": (3, "None", ("random.shuffle(cartes)", "cartes = random.shuffle(cartes)  #!")),
    "liste renvoyée": (3, "une Pile", ("return jeu\n", "return cartes  #!\n")),
    "une pile pour deux": (3, "second nom", ("pile2 = Pile()", "pile2 = pile1  #!")),
    "trop de tours": (3, "pile vide", ("while not jeu.est_vide():", "for _ in range(32):  #!")),
    "return dans la boucle": (3, "dans la boucle", ("    return file", "        return file  #!")),
    "File(pile)": (3, "Créez-la vide", ("file = File()", "file = File(pile)  #!")),
    "pile jamais vidée": (
        3,
        "ne se termine",
        ("while not pile.est_vide():", "while not pile.est_vide():  #!"),
        ("file.enfiler(pile.depiler())", "file.enfiler(1)"),
    ),
    "couleurs comparées": (
        4,
        "couleur",
        ("h1[0] > h2[0]:", "h1[1] > h2[1]:  #!"),
        ("h1[0] < h2[0]", "h1[1] < h2[1]"),
    ),
    "couleurs gardées": (
        4,
        "h1[1] est la couleur",
        ("    if h1[0] > h2[0]:", "    v1 = h1[1]  #!\n    v2 = h2[1]\n    if v1 > v2:"),
        ("h1[0] < h2[0]", "v1 < v2"),
    ),
    "couple lu à l'envers": (
        4,
        "la valeur est i",
        ("    if h1[0] > h2[0]:", "    (_, v1), (_, v2) = h1, h2\n    if v1 > v2:"),
        ("h1[0] < h2[0]:", "v1 < v2:  #!"),
    ),
    "noms comparés": (4, "'10' < '7'", ("h1[0] > h2[0]:", "VALEURS[h1[0]] > VALEURS[h2[0]]:  #!")),
    "Card d'un couple": (
        4,
        "Card(h1[0], h1[1])",
        (DESSIN, "Card(h1).affiche_bataille(Card(h2))  #!"),
    ),
    "couple dessiné": (4, "Card(", (DESSIN, "Card(*h1).affiche_bataille(h2)  #!")),
    "deux cartes en un appel": (
        4,
        "une seule carte",
        (GAIN, "        tas1.enfiler(h1 and h2)  #!\n"),
    ),
    "carte oubliée": (4, "h2", (GAIN, "        tas1.enfiler(h1)  #!\n")),
    "mauvais tas": (4, "tas2", (GAIN, "        tas2.enfiler(h1)  #!\n        tas2.enfiler(h2)\n")),
    "même tas": (4, "tas2", ("h2 = tas2.defiler()", "h2 = tas1.defiler()  #!")),
    "rien de dessiné": (
        4,
        "affiche_bataille",
        (f"h2 = tas2.defiler()\n    {DESSIN}", "h2 = tas2.defiler()  #!"),
    ),
    "dessin à l'envers": (4, "à gauche", (DESSIN, "Card(*h2).affiche_bataille(Card(*h1))  #!")),
    "perdant annoncé": (
        4,
        "Joueur 2 gagne",
        ('print("Joueur 2 gagne")', 'print("Joueur 1 gagne")  #!'),
    ),
    "gagnant tu": (
        4,
        "pas annoncé",
        ('print("Joueur 2 gagne")', "pass"),
        ("tas2.enfiler(h1)", "tas2.enfiler(h1)  #!"),
    ),
    "tailles échangées": (4, "nombres", (TAILLES, "print(tas2.longueur(), tas1.longueur())  #!")),
    "tailles dans un seul cas": (4, "indentation", (TAILLES, f"    {TAILLES}  #!")),
    "égalité ramassée": (
        5,
        "trois cas",
        ("elif h1[0] < h2[0]:", "else:"),
        ("tas2.enfiler(h2)", "tas2.enfiler(h2)  #!"),
        (
            "    else:\n        jouer_bataille(tas1, tas2, [",
            "    if h1[0] == h2[0]:\n        jouer_bataille(tas1, tas2, [",
        ),
    ),
    "tapis non transmis": (
        5,
        "tout le tapis",
        (RAPPEL, "    else:\n        jouer_bataille(tas1, tas2, [x, y])  #!\n"),
    ),
    "dernière carte perdante": (
        5,
        "mauvais joueur",
        ("x[0] > y[0]:", "x[0] > y[0] or (x[0] < y[0] and tas2.est_vide() > tas1.est_vide()):  #!"),
    ),
    "cachées qui décident": (
        5,
        "Ne les comparez pas",
        (GARDE, f"    if dos1[0] < dos2[0]:  #!\n        return prendre(2, tas2, tapis)\n{GARDE}"),
    ),
    "tailles tues après une bataille": (
        5,
        "taille des tas",
        ("jouer_bataille(tas1, tas2, [h1, h2])", "return jouer_bataille(tas1, tas2, [h1, h2])"),
        ('print("Joueur", joueur, "gagne")', 'print(f"J{joueur} gagne")'),
        (
            "    for carte in tapis:\n        tas.enfiler(carte)",
            "    for carte in tapis:\n        tas.enfiler(carte)  #!",
        ),
    ),
    "égalité gagnée": (5, "trois cas", ("h1[0] > h2[0]:", "h1[0] >= h2[0]:  #!")),
    "couples comparés": (5, "couleur", ("x[0] > y[0]:", "x > y:  #!"), ("x[0] < y[0]", "x < y")),
    "tas vide": (5, "est_vide()", (GARDE, ""), ("y = tas2.defiler()", "y = tas2.defiler()  #!")),
    "seconde égalité": (5, "seconde égalité", (RAPPEL, ""), ("x[0] < y[0]:", "x[0] < y[0]:  #!")),
    "cachées perdues": (
        5,
        "jamais ramassée",
        ("tas2.defiler()\n    tapis.extend([dos1, dos2])", "tas2.defiler()  #!"),
    ),
    "paire sur le tapis": (
        5,
        "une seule carte",
        ("tapis.extend([dos1, dos2])", "tapis.append([dos1, dos2])  #!"),
    ),
    "tapis pris pour une pile": (5, "liste", ("tapis.append(x)", "tapis.empiler(x)  #!")),
    "tapis recommencé": (
        5,
        "zéro",
        ('print("Bataille !")', 'print("Bataille !")\n    tapis = []  #!'),
    ),
    "le perdant ramasse": (
        5,
        "règle 4",
        ("prendre(2, tas2, tapis)  # à court", "prendre(2, tas1, tapis)  #!"),
    ),
    "nulle gagnée": (
        5,
        "nulle",
        (f"{DEUX_VIDES}    if tas1.est_vide():", "    if tas1.est_vide():  #!"),
    ),
    "cachées montrées": (5, "visible=0", ("visible=0)", "visible=1)  #!")),
    "bataille tue": (
        5,
        "pas annoncée",
        ('    print("Bataille !")\n', ""),
        ("tas1.defiler(), tas2.defiler()", "tas1.defiler(), tas2.defiler()  #!"),
    ),
    "bataille jamais appelée": (
        5,
        "n'appelle jamais",
        ("    else:\n        jouer_bataille(tas1, tas2, [h1, h2])\n", ""),
        ("h1[0] < h2[0]:", "h1[0] < h2[0]:  #!"),
    ),
    "or pour and": (
        6,
        "Il faut and",
        (BOUCLE, "while not tas1.est_vide() or not tas2.est_vide():  #!"),
    ),
    "if pour while": (6, "while", (BOUCLE, BOUCLE.replace("while", "if") + "  #!")),
    "not oublié": (6, "not", (BOUCLE, "while tas1.est_vide() and not tas2.est_vide():  #!")),
    "parenthèses": (
        6,
        "parenthèses",
        (BOUCLE, "while not tas1.est_vide and not tas2.est_vide:  #!"),
    ),
    "sans limite": (6, "MAX_PLIS", (BOUCLE, "while not (tas1.est_vide() or tas2.est_vide()):  #!")),
    "compteur immobile": (6, "plis", ("plis += 1", "plis + 1  #!")),
    "limite trop basse": (6, "trop tôt", (BOUCLE, BOUCLE.replace("MAX_PLIS", "50") + "  #!")),
    "perdant vainqueur": (
        6,
        "a perdu",
        (
            '"Le joueur 1 remporte la partie en", plis, "plis.")',
            '"Bravo au gagnant, le joueur 2")  #!',
        ),
    ),
    "nulle oubliée": (6, "quatre fins", (f"{NULLE}if tas2.est_vide():", "if tas2.est_vide():  #!")),
    "arrêt gagné": (
        6,
        "MAX_PLIS",
        ('print("Partie arrêtée après", plis, "plis.")', 'print("Le joueur 2 gagne")  #!'),
    ),
    "arrêt gagné aux points": (
        6,
        "personne n'a gagné",
        ("elif tas2.est_vide():", "elif tas1.longueur() > tas2.longueur():"),
        (
            '1 remporte la partie en", plis, "plis.")',
            '1 remporte la partie en", plis, "plis.")  #!',
        ),
    ),
    "fin tue": (
        6,
        "pas annoncé",
        (
            'elif tas1.est_vide():\n    print("Le joueur 2 remporte la partie en", plis, "plis.")',
            "elif tas1.est_vide():  #!\n    pass",
        ),
    ),
}


def ligne_citee(verification):
    faute = verification.fautes[0]
    return verification.sources[faute.fichier].split("\n")[faute.ligne - 1]


@pytest.mark.parametrize("nom", FAUTES)
def test_une_faute_n_accuse_que_son_etape(nom, tmp_path):
    etape, mot, *retouches = FAUTES[nom]
    verification = juger(tmp_path, squelette(*retouches))
    attendues = "".join("x" if numero == etape else "v" for numero in range(1, 7))
    assert (verification.verdict, lettres(verification)) == ("fautive", attendues), verification
    assert verification.etape == verification.fautes[0].etape == etape
    assert ligne_citee(verification).endswith("#!"), verification
    assert mot in str(verification)
    # Thonny ne montre que huit lignes, et le sujet ne définit pas ces mots.
    assert f"ligne {verification.fautes[0].ligne}" in "".join(str(verification).split("\n")[-3:])
    assert not re.search("fautive|arbitre|graine|pénurie|l'énoncé :", str(verification))


@pytest.mark.parametrize(
    "nom", ["return oublié", "File(pile)", "carte oubliée", "tas vide", "or pour and"]
)
def test_une_etape_fausse_se_voit_seule_et_dans_un_carnet(nom, tmp_path):
    etape, _mot, *retouches = FAUTES[nom]
    fichiers = squelette(*retouches, faites=str(etape))
    verification = juger(tmp_path, {"jeu.ipynb": en_carnet(fichiers)})
    attendues = "".join("x" if numero == etape else "-" for numero in range(1, 7))
    assert (verification.verdict, lettres(verification)) == ("fautive", attendues), verification
    assert ligne_citee(verification).endswith("#!") and verification.etape == 1


def test_chaque_etape_fausse_a_sa_faute_et_la_premiere_est_dite_en_dernier(tmp_path):
    noms = ["return oublié", "file qui est une pile", "une pile pour deux", "carte oubliée"]
    noms += ["seconde égalité", "or pour and"]
    retouches = [une for nom in noms for une in FAUTES[nom][2:]]
    verification = juger(tmp_path, squelette(*retouches[::-1][:-2], retouches[0], retouches[1]))
    assert lettres(verification) == "xxxxxx", verification
    assert [faute.etape for faute in verification.fautes] == [1, 2, 3, 4, 5, 6]
    assert str(verification).endswith(verification.fautes[0].explication.split("\n")[-1])


def test_une_aide_fausse_n_accuse_pas_deux_etapes(tmp_path):
    commune = (GAIN, "        prendre(1, tas1, [h1, h2])\n")
    verification = juger(tmp_path, squelette(commune, ("in tapis:", "in tapis[1:]:")))
    assert lettres(verification) == "vvvx.v", verification


def test_un_nom_inconnu_n_accuse_que_la_premiere_etape_qui_l_emploie(tmp_path):
    assert lettres(juger(tmp_path, squelette(("import random", "")))) == "vvxv.v"


def test_le_cas_montre_est_le_plus_petit_et_c_est_lui_qui_se_rejoue(tmp_path):
    verification = juger(tmp_path, squelette(*FAUTES["tas vide"][2:]))
    assert verification.releve.donne.mains == (((2, 0), (0, 0), (1, 0)), ((2, 1), (7, 1)))
    assert (
        "Avant    tas1 : 9♠ 7♠ 8♠\n             tas2 : 9♥ A♥" in verification.fautes[0].explication
    )
    sortes = [type(evenement) for evenement in verification.releve.evenements]
    assert sortes.count(Pose) == 2 and sortes[-1] is Penurie


def test_la_table_montre_le_ramassage_de_l_eleve(tmp_path):
    releve = juger(tmp_path, squelette(*FAUTES["mauvais tas"][2:])).releve
    assert releve.evenements[-1] == Ramassage(1, 2, ((1, 0), (0, 1)), (0, 2))


ACCIDENTS = {
    "essai qui plante": ("vvvvvv", "retirez-le", ("# Étape 3", "Pile().depiler()  #!\n# Étape 3")),
    "synonyme pas suivi": ("xvvvvv", "depiler", ("def depiler(self):", "def depile(self):  #!")),
    "fonction mal nommée": ("vvxvvv", "en_file", ("def en_file(pile):", "def enfile(pile):  #!")),
    "raise pour return": ("xvvvvv", "return", (DEPILER + "\n", "raise self.elements.pop()  #!\n")),
    "MAX_PLIS abaissée": (
        "vvvvvx",
        "10000",
        ("10000  # quelques rares parties tournent en rond", "10  #!"),
    ),
    "couples comparés": (
        "vvvxvv",
        "couleur",
        ("h1[0] > h2[0]:", "h1 > h2:  #!"),
        ("h1[0] < h2[0]", "h1 < h2"),
    ),
    "tailles tues": (
        "vvvxvv",
        "pas affichée",
        (TAILLES, ""),
        ("tas1.enfiler(h2)", "tas1.enfiler(h2)  #!"),
    ),
    "== pour =": ("vvvvvx", "un seul =", ("plis += 1", "plis == plis + 1  #!")),
}


@pytest.mark.parametrize("nom", ACCIDENTS)
def test_un_accident_n_accuse_pas_le_code_d_un_autre(nom, tmp_path):
    attendues, mot, *retouches = ACCIDENTS[nom]
    verification = juger(tmp_path, squelette(*retouches))
    assert (verification.verdict, lettres(verification)) == ("fautive", attendues), verification
    assert ligne_citee(verification).endswith("#!") and mot in str(verification), verification


def test_une_fin_fausse_se_rejoue_en_entier(tmp_path):
    releve = juger(tmp_path, squelette(*FAUTES["perdant vainqueur"][2:])).releve
    ramassages = [evenement for evenement in releve.evenements if isinstance(evenement, Ramassage)]
    assert (len(ramassages), ramassages[-1].tailles) == (16, (32, 0))


def test_les_parties_entieres_trouvent_ce_que_les_petits_cas_ne_voient_pas(tmp_path):
    rare = '    if tas1.longueur() == 21:\n        tas1.defiler()\n    print("Cartes :"'
    verification = juger(tmp_path, squelette(('    print("Cartes :"', rare)))
    assert (verification.verdict, verification.methode) == ("fautive", "tas"), verification


def test_une_importation_qui_echoue_n_empeche_pas_les_autres_etapes(tmp_path):
    verification = juger(tmp_path, squelette(("import random", "import Random"), faites="12"))
    assert (lettres(verification), verification.fautes[0].etape) == ("vv----", None)
    assert "Vouliez-vous écrire random" in str(verification)
