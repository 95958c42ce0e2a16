"""`verifier_le_carnet` : ce qu'il garde d'un historique, puis dans un vrai noyau."""

import json
import re

import pytest
from lanceur import RACINE, lancer, trouver_programme
from squelettes import lettres, squelette

import bataille
from bataille.devoir.devoir import Devoir
from bataille.verification.carnet_ouvert.fichiers import copier_les_donnees
from bataille.verification.carnet_ouvert.lancement import CARNET, assembler

STRUCTURES = """\
import random

CARTES = [divmod(numero, 4) for numero in range(32)]

class Pile:
    def __init__(self):
        self.t = []
    def est_vide(self):
        return not self.t
    def empiler(self, element):
        self.t.append(element)
    def depiler(self):
        return self.t.pop()

class File:
    def __init__(self):
        self.t = []
    def est_vide(self):
        return not self.t
    def longueur(self):
        return len(self.t)
    def enfiler(self, element):
        self.t.append(element)
    def defiler(self):
        return self.t.pop(0)"""
DONNE = """\
def donner():
    tas1, tas2, cartes = File(), File(), random.sample(CARTES, 32)
    while cartes:
        tas1.enfiler(cartes.pop())
        tas2.enfiler(cartes.pop())
    return tas1, tas2"""
PLI = """\
def jouer_pli(tas1, tas2):
    tapis = []
    while tas1.longueur() and tas2.longueur():
        c1, c2 = tas1.defiler(), tas2.defiler()
        tapis += [c1, c2]
        if len(tapis) % 4 == 2 and c1[0] != c2[0]:
            gagnant = tas1 if c1[0] > c2[0] else tas2
            random.shuffle(tapis)
            for carte in tapis:
                gagnant.enfiler(carte)
            return"""
PILE, FILE = STRUCTURES.split("\n\n")[-2:]
TAS = "tas1, tas2 = donner()"
BOUCLE = "while not tas1.est_vide() and not tas2.est_vide():\n    jouer_pli(tas1, tas2)"
PARTIE = f"{TAS}\n{BOUCLE}"
JEU = [STRUCTURES, DONNE, PLI, PARTIE]
PLI_FAUX = PLI.replace("c1[0] > c2[0]", "c1[0] < c2[0]")
PLI_ILLISIBLE = PLI.replace("for carte in tapis:", "for carte in tapis")
A_ECRIRE = f'{TAS}\n# Étape 6 : la partie\nraise NotImplementedError("étape 6 : écrivez la partie")'
LIGNE = 'import sys; sys.path.append("bataille.pyz"); '
LIGNE += "import bataille; bataille.verifier_le_carnet()"


@pytest.fixture(autouse=True)
def _dans_un_dossier_vide(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def programme_de(*cellules):
    programme, _selection = assembler(dict(enumerate([*cellules, LIGNE], 1)), Devoir())
    return programme


def numeros_gardes(*cellules):
    texte = programme_de(*cellules).sources[CARNET]
    return [int(numero) for numero in re.findall(r"# \[cellule (\d+)\]", texte)]


def verifier(*cellules):
    """La vérification, dans un noyau qui n'aurait que `In`."""
    variables = {"In": ["", *cellules, LIGNE], "bataille": bataille}
    return eval("bataille.verifier_le_carnet(parties=3)", variables)


HISTORIQUES = {
    "dans l'ordre": (JEU, [1, 2, 3, 4]),
    "tout, deux fois": ([*JEU, LIGNE, *JEU], [6, 7, 8, 9]),
    "fonction corrigée après la partie": ([STRUCTURES, DONNE, PLI_FAUX, PARTIE, PLI], [1, 2, 5, 4]),
    "syntaxe corrigée": ([STRUCTURES, DONNE, PLI_ILLISIBLE, PLI, PARTIE], [1, 2, 4, 5]),
    "nom illisible corrigé": ([PLI.replace("jouer_pli", "jouer pli"), *JEU], [2, 3, 4, 5]),
    "syntaxe abîmée": ([*JEU, PLI_ILLISIBLE], [5, 1, 2, 4]),
    "une File ne corrige pas une Pile": ([PILE, PILE.replace("e:", "e", 1), FILE], [2, 3]),
    "une File ne remplace pas une Pile": ([PILE, FILE.replace("e:", "e", 1)], [2, 1]),
    "pli dans la condition": ([*JEU, f"{TAS}\nwhile jouer_pli(tas1, tas2): pass"], [1, 2, 3, 5]),
    "def mal écrit": ([*JEU, PLI.replace("def", "Def", 1)], [5, 1, 2, 4]),
    "return sans retrait": ([*JEU, DONNE.replace("    return", "return")], [5, 1, 3, 4]),
    "partie abîmée": ([*JEU, PARTIE.replace(":", "")], [5, 1, 2, 3]),
    "partie sans fin corrigée": (
        [STRUCTURES, DONNE, PLI, f"{TAS}\nwhile True:\n    jouer_pli(tas1, tas2)", PARTIE],
        [1, 2, 3, 5],
    ),
    "essais": (
        [
            *JEU,
            "p = Pile()\np.depiler()",
            "while not p.est_vide():\n    print(p)",
            "print(p",
            "tas1, tas2 = File(), File()",
            "jouer_pli(tas1, tas2)",
            "for _ in range(3):\n    jouer_pli(tas1, tas2)",
            "%%html\n<b>Fini</b>",
        ],
        [1, 2, 3, 4],
    ),
    "donne à part": ([STRUCTURES, DONNE, PLI, TAS, BOUCLE, "tas1 = File()"], [1, 2, 3, 4, 5]),
    "donne avant sa fonction": ([STRUCTURES, DONNE, PLI, TAS, BOUCLE, DONNE], [1, 3, 6, 4, 5]),
    "constante changée": (
        [*JEU, "N = 5", "for _ in range(N):\n    jouer_pli(tas1, tas2)", "N = 9000"],
        [1, 2, 3, 4, 7, 6],
    ),
    "classe mère redéfinie": (["class A: pass", "class B(A): pass", "class A: x = 1"], [3, 2]),
    "import mal écrit": (["import rnadom", "from rnadom import *", *JEU], [3, 4, 5, 6]),
    "import de tout": (["def f():\n    shuffle([])", "from random import *"], [1, 2]),
    "étape 6 à écrire": ([STRUCTURES, DONNE, A_ECRIRE, TAS], [1, 2, 3]),
    "étape 6 écrite": ([STRUCTURES, DONNE, PLI, A_ECRIRE, PARTIE], [1, 2, 3, 5]),
    "étape 6 sans boucle": ([*JEU, f"# Étape 6\n{TAS}\njouer_pli(tas1, tas2)"], [1, 2, 3, 5]),
    "partie dans une fonction": (
        [
            *(STRUCTURES, DONNE, PLI),
            "def partie():\n    " + PARTIE.replace("\n", "\n    "),
            *("partie()", "%time partie()", "donner()"),
        ],
        [1, 2, 3, 4, 6],
    ),
    "autres noms que le squelette": (
        [c.replace("jouer_pli", "bataille") for c in [*JEU, "jouer_pli(*donner())"]],
        [1, 2, 3, 4],
    ),
    "paquet préparé en plusieurs cellules": (
        [
            *("import random", "jeu = []", "for i in range(32):\n    jeu.append(i // 4)"),
            *("print(jeu)", "random.shuffle(jeu)"),
            "a, b = jeu[:16], jeu[16:]",
            "while a and b:\n    x, y = a.pop(0), b.pop(0)\n    (a if x > y else b).extend([x, y])",
        ],
        [1, 2, 3, 5, 6, 7],
    ),
    "partie récursive": (
        [
            "def jouer(a, b):\n    return jouer(a[1:], b[1:]) if a[0] > b[0] else 0",
            *("jouer([1], [2])", "jouer([3], [4])"),
        ],
        [1, 3],
    ),
    "tas globaux": (
        [
            STRUCTURES,
            DONNE,
            PLI,
            f"def debut():\n    global tas1, tas2\n    {TAS}",
            "debut()",
            BOUCLE,
        ],
        [1, 2, 3, 4, 5, 6],
    ),
}


@pytest.mark.parametrize(("cellules", "gardees"), HISTORIQUES.values(), ids=list(HISTORIQUES))
def test_les_cellules_gardees(cellules, gardees):
    assert numeros_gardes(*cellules) == gardees


def test_une_cellule_ne_garde_que_ce_qui_compte():
    tout = f"{STRUCTURES}\n{DONNE}\n{PLI_FAUX}\nPile().depiler()"
    texte = programme_de(tout, PLI, A_ECRIRE, f"{BOUCLE}\n{LIGNE}").sources[CARNET]
    assert STRUCTURES in texte and PLI in texte and TAS in texte
    assert not re.search(r"c1\[0\] <|Pile\(\)|raise|verifier_le_carnet", texte)


def test_une_ancienne_faute_ne_compte_plus():
    verification = verifier(STRUCTURES, DONNE, PLI_FAUX, PARTIE, PLI, "File().defiler()")
    assert verification.verdict == "correcte"
    assert "celle de la cellule 4 " in verification.remarques[0]


def test_un_squelette_en_cours_a_l_etat_de_ses_etapes():
    cellules = re.split("(?=# Étape [1-5])", squelette(faites="145")["jeu.py"])
    verification = verifier(*cellules, "p = Pile()\np.depiler()")
    assert (verification.verdict, lettres(verification)) == ("incomplete", "v--vv-"), verification


def test_une_faute_est_citee_par_le_numero_de_sa_cellule():
    verification = verifier(*JEU, "1 + 1", PLI_FAUX)
    assert verification.verdict == "fautive"
    assert "carnet, cellule 6, ligne 7" in repr(verification)


@pytest.mark.parametrize(
    ("cellule", "ligne"), [(PLI_ILLISIBLE, 9), (PARTIE.replace(":", ""), 2)], ids=["pli", "partie"]
)
def test_la_bonne_version_ne_cache_pas_une_erreur_de_syntaxe(cellule, ligne):
    verification = verifier(*JEU, cellule)
    assert verification.verdict != "correcte"
    assert f"carnet, cellule 5, ligne {ligne}" in repr(verification)


def test_seuls_les_fichiers_nommes_sont_pris(tmp_path):
    dossier, copie = tmp_path / "cartes", tmp_path / "copie"
    dossier.mkdir()
    fichiers = {"jeu.py": "from cartes.noms import *", "cartes/noms.py": "open('cartes/noms.txt')"}
    for nom, texte in {**fichiers, "cartes/noms.txt": "", "autre.py": "", "notes.txt": ""}.items():
        (tmp_path / nom).write_text(texte)
    programme = programme_de("from jeu import *", PARTIE)
    assert set(programme.sources) == {*fichiers, CARNET}
    copier_les_donnees(programme, copie)
    assert [fichier.name for fichier in copie.rglob("*.*")] == ["noms.txt"]


def test_un_carnet_qui_ne_fait_que_lancer_des_fichiers(tmp_path):
    (tmp_path / "jeu.py").write_text(STRUCTURES)
    (tmp_path / "main.py").write_text(f"from jeu import *\n{PARTIE}")
    assert programme_de("%run main.py").principal == "main.py"
    assert programme_de(f"%%writefile main.py\n{PARTIE}").principal == "main.py"


@pytest.mark.parametrize("variables", [{}, {"In": 3}, {"In": [3]}])
def test_hors_d_un_carnet(variables):
    with pytest.raises(bataille.ErreurBataille, match="dans une cellule de Jupyter"):
        eval("bataille.verifier_le_carnet()", {"bataille": bataille, **variables})


def test_avant_d_avoir_rien_execute():
    with pytest.raises(bataille.ErreurBataille, match="exécutez d'abord"):
        verifier("1 + 1")


ETAT = """\
import builtins, os, sys, time
def etat():
    modules = [sys.modules[nom] for nom in ("__main__", "jeu")]
    python = [sys.stdout, sys.stderr, sys.stdin, builtins.input, time.sleep, sys.gettrace()]
    return os.getcwd(), os.listdir(), sys.path[:], random.getstate(), modules, python, tas1.t[:]"""
SANS_TRACE = """\
avant, noms = etat(), set(globals())
bataille.verifier_le_carnet(parties=2)
open("brouillon.txt", "w").close(), os.remove("brouillon.txt")
print(etat() == avant, sorted(set(globals()) - noms))"""
# Les lignes vides du début, qu'IPython retire de `In`, comptent pour l'élève.
SEANCE = [
    *("from jeu import *", DONNE, PLI_ILLISIBLE, PLI, PARTIE, "\n\n" + PLI_FAUX, LIGNE),
    *(PLI, "File().defiler()", LIGNE, ETAT, SANS_TRACE),
]


def controler_la_seance(sorties):
    """La cellule 1 a servi à joindre jeu.py."""
    fausse, juste = [sortie for cellule, sortie in zip(SEANCE, sorties) if cellule == LIGNE]
    assert "carnet, cellule 7, ligne 9" in fausse, fausse
    assert "Verdict : correct (carnet)" in juste, juste
    assert sorties[-1] == "True ['avant', 'noms']\n"


def test_dans_jupyter(archive, tmp_path):
    nbclient = pytest.importorskip("nbclient", reason="nbclient n'est pas installé")
    from nbformat import v4

    (tmp_path / "bataille.pyz").write_bytes(archive.read_bytes())
    # Le projet est peut-être installé : on le cache, pour que le carnet prenne l'archive.
    cacher = "import os, sys\n"
    cacher += "sys.path[:] = [p for p in sys.path if not os.path.isdir(p + '/bataille')]\n"
    textes = [f"%%writefile jeu.py\n{STRUCTURES}", cacher + SEANCE[0], *SEANCE[1:]]
    carnet = v4.new_notebook(cells=[v4.new_code_cell(texte) for texte in textes])
    ressources = {"metadata": {"path": tmp_path}}
    nbclient.NotebookClient(carnet, resources=ressources, allow_errors=True).execute()

    def texte(sortie):
        return sortie.get("text") or sortie.get("evalue") or sortie["data"]["text/plain"]

    controler_la_seance(["".join(map(texte, cellule.outputs)) for cellule in carnet.cells[1:]])


# Comme le noyau de Basthon : les variables sont celles de __main__, `In` reçoit la cellule telle
# quelle avant son exécution, et les modules joints ont leur dossier.
_BASTHON = """
def noyau(jeu, cellules):
    import io, json, os, sys
    from contextlib import redirect_stdout
    from pyodide.code import eval_code

    os.mkdir("/basthon_user_modules")
    with open("/basthon_user_modules/jeu.py", "w") as fichier:
        fichier.write(jeu)
    sys.path.insert(2, "/basthon_user_modules")
    variables = vars(sys.modules["__main__"])
    variables.update(In=["", "1 + 1"], Out=dict())
    sorties = []
    for cellule in cellules:
        variables["In"].append(cellule)
        with redirect_stdout(io.StringIO()) as sortie:
            try:
                valeur = eval_code(cellule, variables, filename="<input>")
            except Exception as erreur:
                valeur = erreur
            if valeur is not None:
                print(repr(valeur))
        sorties.append(sortie.getvalue())
    print(json.dumps(sorties))

noyau({jeu!r}, {cellules!r})
"""


def test_sous_pyodide(archive):
    modules = RACINE / ".venv" / "node_modules"
    if not (modules / "pyodide").exists():
        pytest.skip("il faut Pyodide : npm install --prefix .venv pyodide")
    fini = lancer(
        archive,
        commande=[trouver_programme("node"), RACINE / "tests" / "pyodide.cjs"],
        entree=_BASTHON.format(jeu=STRUCTURES, cellules=SEANCE),
        env={"NODE_PATH": str(modules)},
    )
    controler_la_seance(json.loads(fini.stdout))
