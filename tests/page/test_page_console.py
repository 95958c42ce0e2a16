"""La console nomme la boucle qui ne finit pas, et ne change rien à un programme qui finit."""

import json
import sys

import pytest
from lanceur import RACINE, lancer
from visiteur import hors_ligne

# La console modifie son interpréteur : il lui en faut un à elle. Comme la page, on l'arrête à une
# question ou à la « fin » ; un programme muet appelle lui-même `arreter`, à la place de l'élève.
PAGE = """
import builtins, json, os, sys
from bataille.page.api import repondre
from bataille.page.eleve import projet

projet.TEXTE_MAX = 200_000
vu = {"texte": "", "boucle": ""}

def arreter():
    print(json.dumps(vu), file=sys.__stdout__, flush=True)
    os._exit(0)

def suivre(texte, etat):
    if etat == "boucle":
        vu["boucle"] = texte
    else:
        vu["texte"] += texte
    if etat in ("question", "fin"):
        arreter()

builtins.arreter = arreter
repondre("executer", sys.argv[1], suivre)
arreter()
"""
JEU = """\
def aider(n):
    for _ in range(n):
        pass

def bataille(agir):
    tours = 0
    while True:
        aider(20)
        agir()
        tours += 1
        if tours == 50_000:
            arreter()
"""
DANS_LE_JEU = "\nIl tournait dans la boucle de jeu.py, ligne 7 :\n    while True:"


@pytest.fixture
def executer(tmp_path):
    def _executer(principal, ensuite=None, nom="main.py"):
        fichiers = [{"nom": nom, "texte": principal}, {"nom": "jeu.py", "texte": JEU}]
        arguments = json.dumps([fichiers, nom, 1, [], ensuite])
        env = {"PYTHONPATH": str(RACINE), "TMPDIR": str(tmp_path)}
        fini = lancer("-c", PAGE, arguments, commande=[sys.executable], env=env)
        return json.loads(fini.stdout)

    return _executer


def partie(action):
    """Cent plis se passent bien, puis une bataille ne finit pas."""
    return (
        "from jeu import aider, bataille\n"
        "for pli in range(1000):\n"
        "    aider(20)\n"
        "    if pli == 100:\n"
        f"        bataille(lambda: {action})\n"
    )


def test_une_boucle_muette_est_connue_de_la_page_avant_son_arret(executer):
    assert executer(partie("None")) == {"texte": "$ python main.py\n", "boucle": DANS_LE_JEU}


@pytest.mark.parametrize("action", ["[print('pli') for _ in 'ab']", "input('Encore ? ')"])
def test_une_boucle_qui_affiche_ou_qui_demande_est_nommee(executer, action):
    texte = executer(partie(action), ensuite="o")["texte"]
    assert texte.endswith(f"Une boucle sans fin ?{DANS_LE_JEU}")


def test_c_est_la_boucle_qui_dure_et_non_celle_qui_affiche(executer):
    code = "import jeu\nwhile 1:\n    for _ in range(50):\n        try: print(1)\n        except: 0"
    assert executer(code)["texte"].endswith("main.py, ligne 2 :\n    while 1:")


def test_une_question_laisse_a_la_page_sa_boucle(executer):
    assert "main.py, ligne 2" in executer("import jeu\nwhile input() != 'o':\n    pass")["boucle"]


def test_dans_un_carnet_la_ligne_est_celle_de_la_cellule(executer):
    code = "# [cellule 1]\nimport jeu\n# [cellule 2]\nn = 1\nwhile n:\n    print(n)\n"
    assert "p.ipynb, cellule 2, ligne 2 :" in executer(code, nom="p.ipynb")["texte"]


def test_une_boucle_finie_n_est_plus_citee(executer):
    assert executer("import jeu\njeu.aider(5000)\narreter()")["boucle"] == ""


def test_les_boucles_gardent_leur_sens(executer):
    code = """\
import jeu
def compter(n):
    for k in range(n):
        yield k
        yield from compter(k)
class Table:
    for __k in compter(3):
        if __k == 0:
            continue
        print(__k, end="")
    else:
        print("!")
"""
    imbriquees = "".join(f"{' ' * k}for _ in 'a':\n" for k in range(15)) + " " * 15 + "print('ok')"
    assert executer(code) == {"texte": "$ python main.py\n121!\n", "boucle": ""}
    assert executer(f"import jeu\n{imbriquees}")["texte"].endswith("\nok\n")


@pytest.mark.parametrize(
    ("code", "fin"),
    [
        ("jeu.aider(None)", 'File "jeu.py", line 2, in aider'),
        ("def f():\n    for _ in 'a':\n        f()\nf()", "RecursionError"),
        ("while True\n    pass", 'File "main.py", line 2'),
    ],
)
def test_une_erreur_ne_montre_que_les_lignes_de_l_eleve(executer, code, fin):
    texte = executer(f"import jeu\n{code}")["texte"]
    assert fin in texte and "boucles" not in texte and "During handling" not in texte


def test_arreter_nomme_la_boucle_dans_la_vraie_page(chromium, bataille_html):
    code = "from jeu import aider\nn = 0\nwhile True:\n    aider(20)\n    n += 1\n"
    code += "    if n == 1000:\n        print('lancé')\n"
    fichiers = [{"nom": "main.py", "texte": code}, {"nom": "jeu.py", "texte": JEU}]
    with hors_ligne(chromium, bataille_html, "#verifier") as eleve:
        depot = [
            {"name": f["nom"], "mimeType": "text/plain", "buffer": f["texte"].encode()}
            for f in fichiers
        ]
        eleve.page.set_input_files("#choix-du-programme", depot)
        eleve.page.wait_for_selector("#fichiers :text('jeu.py')")
        eleve.page.click("#executer")
        eleve.page.wait_for_selector("#affichage:has-text('lancé')", state="attached")
        eleve.page.click("#executer")
        eleve.page.wait_for_selector("#affichage:has-text('arrêté')", state="attached")
        assert eleve.page.text_content("#affichage").endswith("main.py, ligne 3 :\n    while True:")
