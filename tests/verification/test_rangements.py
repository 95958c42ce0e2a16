"""Une file est ce que font ses fonctions ; des suites que l'on ne sait pas lire n'accusent pas."""

import pytest
from programmes import retoucher

from bataille import verifier

FILE = """\
class Tas:
    def __init__(self, cartes):
        self.cases, self.lu, self.n = cartes + [None] * (40 - len(cartes)), 0, len(cartes)
    def vide(self):
        return self.n == 0
    def mettre(self, carte):
        self.cases[(self.lu + self.n) % 40] = carte
        self.n += 1
    def tirer(self):
        carte = self.cases[self.lu]
        self.lu, self.n = (self.lu + 1) % 40, self.n - 1
        return carte
"""
JEU = """\
import random
jeu = [(v, c) for v in range(8) for c in range(4)]
random.shuffle(jeu)
a, b, tapis = Tas(jeu[:16]), Tas(jeu[16:]), []
while not a.vide() and not b.vide():
    x, y = a.tirer(), b.tirer()
    tapis += [x, y]
    if len(tapis) % 4 == 2 and x[0] != y[0]:
        random.shuffle(tapis)
        for carte in tapis:
            (a if x[0] > y[0] else b).mettre(carte)
        tapis = []
"""
CARTE = "class Carte(tuple):\n    def __eq__(self, autre):\n        return self[0] == autre[0]\n"
JOUEUR = """\
class Joueur:
    def __init__(self, cartes):
        self.nom, self.tas = "Camille", Tas(cartes)
    def vide(self):
        return self.tas.vide()
    def mettre(self, carte):
        self.tas.mettre(carte)
    def tirer(self):
        input("Entrée pour jouer")
        return self.tas.tirer()
"""
# Sans fonction : chaque tas est un tableau, et deux indices.
INDICES = """\
import random
jeu = [(v, c) for v in range(8) for c in range(4)]
random.shuffle(jeu)
a, b, lu, tapis = jeu[:16], jeu[16:], 0, []
while lu < len(a) and lu < len(b):
    x, y = a[lu], b[lu]
    lu += 1
    tapis += [x, y]
    if len(tapis) % 4 == 2 and x[0] != y[0]:
        random.shuffle(tapis)
        for carte in tapis:
            (a if x[0] > y[0] else b).append(carte)
        tapis = []
"""
CIRCULAIRES = """\
import random
jeu = [(v, c) for v in range(8) for c in range(4)]
random.shuffle(jeu)
tas, lu, ecrit, tapis = [jeu[:16] + [None] * 16, jeu[16:] + [None] * 16], 0, [16, 16], []
while lu < min(ecrit):
    x, y = tas[0][lu % 32], tas[1][lu % 32]
    tas[0][lu % 32] = tas[1][lu % 32] = None
    lu += 1
    tapis += [x, y]
    if len(tapis) % 4 == 2 and x[0] != y[0]:
        random.shuffle(tapis)
        j = 0 if x[0] > y[0] else 1
        for carte in tapis:
            tas[j][ecrit[j] % 32] = carte
            ecrit[j] += 1
        tapis = []
"""


def juger(dossier, source, *retouches):
    (dossier / "jeu.py").write_text(retoucher(source, *retouches), "utf-8")
    return verifier(dossier / "jeu.py", parties=4)


LISIBLES = {
    "créée pleine": [],
    "bavarde": [("        return carte", "        print('Je joue', carte)\n        return carte")],
    "avec __len__": [
        (
            "def vide(self):\n        return self.n == 0",
            "def __len__(self):\n        return self.n",
        ),
        ("not a.vide() and not b.vide()", "a and b"),
    ],
    "qui lève une erreur à vide": [
        ("        carte = self.cases", "        assert self.n\n        carte = self.cases"),
        ("not a.vide() and not b.vide()", "a.n and b.n"),
    ],
    "dont le jeu lit le compteur": [("not a.vide() and not b.vide()", "a.n and b.n")],
    "dont le jeu compare les indices": [
        ("self.n += 1", "self.n += 1\n        self.ecrit += 1"),
        ("    def vide", "        self.ecrit = len(cartes)\n    def vide"),
        ("(self.lu + self.n) % 40", "self.ecrit % 40"),
        ("self.cases[self.lu]", "self.cases[self.lu % 40]"),
        ("self.lu, self.n = (self.lu + 1) % 40, self.n - 1", "self.lu += 1"),
        ("not a.vide() and not b.vide()", "a.lu < a.ecrit and b.lu < b.ecrit"),
    ],
    "remplie par lots": [
        (
            "(self, carte):\n        self.cases",
            "(self, lot):\n      for carte in lot:\n        self.cases",
        ),
        ("for carte in tapis:\n            ", ""),
        ("mettre(carte)", "mettre(tapis)"),
    ],
    "la carte en premier argument": [
        ("    def mettre(self, carte):", "def mettre(carte, self):"),
        ("    def tirer(self):", "def tirer(self):"),
        ("a.tirer(), b.tirer()", "tirer(a), tirer(b)"),
        ("(a if x[0] > y[0] else b).mettre(carte)", "mettre(carte, a if x[0] > y[0] else b)"),
    ],
    "de cartes qui ont un __eq__": [
        (
            "        self.lu, self.n = (",
            "        self.cases[self.lu] = None\n        self.lu, self.n = (",
        ),
        ("jeu = [(v, c) for", CARTE + "jeu = [Carte((v, c)) for"),
    ],
    "dans un joueur": [("import random\n", "import random\n" + JOUEUR), ("Tas(jeu", "Joueur(jeu")],
}


@pytest.mark.parametrize("retouches", LISIBLES.values(), ids=LISIBLES)
def test_une_file_se_lit_par_ses_fonctions(tmp_path, retouches):
    verification = juger(tmp_path, FILE + JEU, *retouches)
    assert (verification.verdict, verification.parties) == ("correcte", 4 + 7), verification
    assert verification.etapes[1] == "faite" and verification.enonce["file"]


# Avec leur paramètre de plus, ces méthodes ne font pas une file : il faut lire les maillons.
MAILLONS = """\
class Maillon:
    def __init__(self, carte):
        self.carte = carte
class Tas:
    def __init__(self, cartes):
        self.tete = None
        for carte in cartes:
            self.mettre(carte, 0)
    def vide(self):
        return self.tete is None
    def mettre(self, carte, rang):
        maillon = Maillon(carte)
        if self.tete is None:
            self.tete = maillon
        else:
            self.queue.suivant = maillon
        self.queue, maillon.suivant = maillon, None
    def tirer(self, rang):
        maillon = self.tete
        self.tete = None if maillon is self.queue else maillon.suivant
        return maillon.carte
"""
AVEC_UN_RANG = ("tirer()", "tirer(0)"), (".mettre(carte)", ".mettre(carte, 0)")


def test_un_anneau_qui_n_est_pas_une_file_se_lit_par_ses_maillons(tmp_path):
    verification = juger(
        tmp_path,
        MAILLONS + JEU,
        *AVEC_UN_RANG,
        ("= maillon, None", "= maillon, self.tete"),
        ("self.tete = None if", "self.tete = self.queue.suivant = None if"),
    )
    assert (verification.verdict, verification.methode) == ("correcte", "tas"), verification


def test_des_cartes_qui_sont_leurs_propres_maillons_ne_sont_pas_accusees(tmp_path):
    verification = juger(
        tmp_path,
        MAILLONS + JEU,
        *AVEC_UN_RANG,
        ("self.carte = carte", "self.valeur, self.couleur = carte"),
        ("maillon = Maillon(carte)", "maillon = carte"),
        ("return maillon.carte", "return maillon"),
        ("[(v, c) for", "[Maillon((v, c)) for"),
        ("[0]", ".valeur"),
    )
    assert verification.verdict == "incomplete", verification


def test_lire_une_file_ne_change_rien_au_programme(tmp_path):
    """Vider celle-ci remplirait le tapis : on ne le fait donc pas."""
    pose = ("        return carte", "        tapis.append(carte)\n        return carte")
    verification = juger(tmp_path, FILE + JEU, pose, ("    tapis += [x, y]\n", ""))
    assert (verification.verdict, verification.fautes) == ("incomplete", []), verification


def test_une_file_qui_se_trompe_en_faisant_le_tour_n_est_pas_innocentee(tmp_path):
    verification = juger(tmp_path, FILE + JEU, ("(self.lu + 1) % 40", "(self.lu + 1) % 39"))
    (faute,) = verification.fautes
    assert (faute.etape, faute.fonction) == (2, "tirer"), verification


# Celle des manuels : la tête, la queue et la taille sont dans les premières cases.
EN_TETE = """\
def Tas(cartes):
    f = [3, 3, 0] + [0] * 32
    for carte in cartes:
        mettre(f, carte)
    return f
def mettre(f, carte):
    f[f[1]] = carte
    f[1], f[2] = 3 + (f[1] - 2) % 32, f[2] + 1
def tirer(f):
    carte = f[f[0]]
    f[0], f[2] = 3 + (f[0] - 2) % 32, f[2] - 1
    return carte
"""


def test_un_tableau_qui_range_ses_indices_parmi_des_cartes_qui_sont_des_nombres(tmp_path):
    verification = juger(
        tmp_path,
        EN_TETE + JEU,
        ("[(v, c) for", "[v for"),
        ("not a.vide() and not b.vide()", "a[2] and b[2]"),
        ("a.tirer(), b.tirer()", "tirer(a), tirer(b)"),
        ("x[0] != y[0]", "x != y"),
        ("(a if x[0] > y[0] else b).mettre(carte)", "mettre(a if x > y else b, carte)"),
    )
    assert (verification.verdict, verification.parties) == ("correcte", 4 + 7), verification


def test_une_fonction_qui_affiche_un_tas_qui_enfle_ne_remplit_pas_la_memoire(tmp_path):
    jeu = INDICES[: INDICES.index("while")] + (
        "def jouer(a, b):\n    while a and b:\n        tapis.extend([a.pop(0), b.pop(0)])\n"
        "        (a if tapis[-2] > tapis[-1] else b).extend(tapis)\n        print(a, b, tapis)\n"
        "jouer(a, b)\n"
    )
    assert juger(tmp_path, jeu).fautes[0].cause == "tapis_non_vide"


AVEC_DES_GAINS = (
    (
        "while lu < len(a) and lu < len(b):",
        """\
ici, la = [], []
def tirer(tas, siens):
    if not tas:
        tas += siens
        siens.clear()
    return tas.pop(0) if tas else exit()
while True:""",
    ),
    ("a[lu], b[lu]", "tirer(a, ici), tirer(b, la)"),
    ("(a if x[0] > y[0] else b)", "(ici if x[0] > y[0] else la)"),
)


@pytest.mark.parametrize("graine", range(4))
def test_des_gains_dont_le_nom_ne_dit_pas_le_joueur(tmp_path, graine):
    juger(tmp_path, INDICES, *AVEC_DES_GAINS)
    assert verifier(tmp_path / "jeu.py", parties=4, graine=graine).verdict == "correcte"
    juger(tmp_path, INDICES, *AVEC_DES_GAINS, ("x[0] > y[0]", "x[0] < y[0]"))
    assert verifier(tmp_path / "jeu.py", parties=4, graine=graine).verdict == "fautive"


def test_des_gains_repris_carte_par_carte_puis_battus(tmp_path):
    reprise = (
        "        reprises = []\n        while siens:\n            reprises.append(siens.pop())\n"
    )
    reprise += "        tas += reprises\n        random.shuffle(tas)\n"
    juger(
        tmp_path,
        INDICES,
        *AVEC_DES_GAINS,
        ("        tas += siens\n        siens.clear()\n", reprise),
    )
    verification = verifier(tmp_path / "jeu.py")
    assert verification.verdict == "correcte", verification


def test_des_mains_nommees_sans_leurs_gains_n_accusent_pas(tmp_path):
    juger(tmp_path, INDICES, *AVEC_DES_GAINS)
    assert verifier(tmp_path / "jeu.py", parties=4, tas=["a", "b"]).verdict == "incomplete"


@pytest.mark.parametrize(
    ("source", "tas"),
    [(INDICES, ["a", "b"]), (CIRCULAIRES, ["tas[0]", "tas[1]"])],
    ids=["qui grandit", "circulaire"],
)
def test_un_tableau_lu_par_des_indices_n_est_pas_accuse(tmp_path, source, tas):
    for verification in juger(tmp_path, source), verifier(tmp_path / "jeu.py", tas=tas):
        assert verification.verdict == "incomplete", verification
        assert "n'a pas su lire les tas" in verification.resume and "tas=" not in str(verification)


def test_des_cartes_jamais_retirees_restent_une_faute(tmp_path):
    verification = juger(tmp_path, INDICES, ("    lu += 1\n", ""))
    assert [faute.cause for faute in verification.fautes] == ["carte_non_defilee"], verification


CLASSES_JUSTES = {
    "un tas de cartes": "class Stack(list):\n    def push(self, x):\n        self.insert(0, x)\n"
    "    def pop(self):\n        return list.pop(self)\nStack()\n",
    "créée avec le jeu": "class Pile:\n    def __init__(self):\n        self.t = [1, 2]\n"
    "    def empiler(self, x):\n        self.t.append(x)\n    def depiler(self):\n"
    "        return self.t.pop()\n    def est_vide(self):\n        return not self.t\nPile()\n",
    "qui rend son maillon": "class Maillon:\n    pass\nclass File(list):\n"
    "    def enfiler(self, x):\n        self.append(Maillon())\n    def defiler(self):\n"
    "        return self.pop(0)\nFile()\n",
}


@pytest.mark.parametrize("classe", CLASSES_JUSTES.values(), ids=CLASSES_JUSTES)
def test_une_classe_qui_n_est_pas_celle_du_cours_n_accuse_pas_un_jeu_juste(tmp_path, classe):
    assert juger(tmp_path, classe + FILE + JEU).verdict == "correcte"
