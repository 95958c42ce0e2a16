"""Hors du squelette : des cartes inconnues, des questions, et un conseil qui parle de la faute."""

import json
import re

import pytest
from programmes import retoucher

from bataille import verifier

JEU = """\
import random
NOMS = "7 8 9 10 Valet Dame Roi As".split()
jeu = [nom + " " + signe for nom in NOMS for signe in "♠♥♦♣"]
random.shuffle(jeu)
a, b, tapis = jeu[:len(jeu) // 2], jeu[len(jeu) // 2:], []
def force(carte):
    return NOMS.index(carte.split()[0])
while a and b:
    x, y = a.pop(0), b.pop(0)
    tapis += [x, y]
    if len(tapis) % 4 == 2 and force(x) != force(y):
        random.shuffle(tapis)
        (a if force(x) > force(y) else b).extend(tapis)
        tapis = []
"""
FIGURES = "7 8 9 10 Valet Dame Roi As"
PERD_UNE_CARTE = ("extend(tapis)", "extend(tapis[:5])")
JEUX_INCONNUS = {
    "quelques noms": "5 6 7 8 9 10 Unter Ober",
    "tous les noms": "Souris Poule Chat Chien Loup Ours Lion Dragon",
}


def juger(dossier, *retouches, **options):
    (dossier / "jeu.py").write_text(retoucher(JEU, *retouches), "utf-8")
    return verifier(dossier / "jeu.py", **{"parties": 6, **options})


def avant_le_jeu(lignes):
    return "random.shuffle(jeu)\n", f"{lignes}\nrandom.shuffle(jeu)\n"


def a_chaque_pli(lignes):
    return "while a and b:\n", f"while a and b:\n    {lignes}\n"


@pytest.mark.parametrize("noms", ["Valet Dame Roi As", "7 8 9 10 Vallet Dame Roi As"])
def test_un_jeu_court_ou_un_nom_mal_ecrit_se_juge_comme_un_autre(tmp_path, noms):
    assert juger(tmp_path, (FIGURES, noms), parties=30).verdict == "correcte"
    (faute,) = juger(tmp_path, (FIGURES, noms), ("x) > force", "x) < force")).fautes
    assert faute.cause == "mauvais_gagnant"


@pytest.mark.parametrize("noms", JEUX_INCONNUS.values(), ids=JEUX_INCONNUS)
def test_sans_leurs_valeurs_les_cartes_sont_encore_comptees(tmp_path, noms):
    verification = juger(tmp_path, (FIGURES, noms))
    assert verification.verdict == "incomplete", verification
    assert "ne connaît pas la valeur des cartes" in verification.resume
    assert verification.etapes[2] == "faite"

    verification = juger(tmp_path, (FIGURES, noms), PERD_UNE_CARTE)
    assert [faute.cause for faute in verification.fautes] == ["cartes_perdues"], verification
    verification = juger(tmp_path, (FIGURES, noms), ("jeu[len(jeu) // 2:]", "jeu[15:]"))
    assert [faute.cause for faute in verification.fautes] == ["distribution"], verification


@pytest.mark.parametrize(
    "refus",
    ["raise SystemExit", "raise ValueError('non')", "open(code)"],
    ids=["il quitte", "il lève une erreur", "il cherche un fichier"],
)
def test_la_question_qui_arrete_le_programme_est_nommee(tmp_path, refus):
    question = avant_le_jeu(
        f"code = input('Mot de passe ? ')\nif code[::-1] + '!' != 'a b!':\n    {refus}"
    )
    verification = juger(tmp_path, question)
    assert verification.verdict == "incomplete", verification
    assert "à « Mot de passe ? »" in verification.resume and "reponses=" in verification.resume
    assert "tas=" not in str(verification)
    assert juger(tmp_path, question, reponses=["b a"]).verdict == "correcte"


@pytest.mark.parametrize(
    "question",
    [
        "if len(a) != 16 and input('Continuer (o) ou quitter (n) ? ') != 'o': break",
        "if len(a) != 16 and input('Et maintenant ? ') != 'encore': break",
    ],
)
def test_une_reponse_qui_fait_quitter_apres_un_pli_est_changee(tmp_path, question):
    verification = juger(tmp_path, a_chaque_pli(question))
    assert verification.verdict == "correcte", verification


@pytest.mark.parametrize("cachees", [None, 2])
def test_le_nombre_de_cartes_cachees_demande_est_celui_de_la_regle(tmp_path, cachees):
    question = avant_le_jeu("n = int(input('Combien de cartes face cachée ? '))")
    verification = juger(tmp_path, question, ("% 4 == 2", "% (2 * n + 2) == 2"), cachees=cachees)
    assert verification.verdict == "correcte", verification
    assert f"cachée ? » : « {cachees or 1} »" in str(verification)


def test_deux_as_ecrits_en_majuscules_ne_sont_pas_deux_as_de_pique(tmp_path):
    affichage = (
        "    tapis += [x, y]\n",
        "    tapis += [x, y]\n    print(x.upper(), '-', y.upper())\n",
    )
    assert juger(tmp_path, ("♠♥♦♣", "PCKT"), affichage, parties=30).verdict == "correcte"


def test_toutes_les_reponses_sont_citees(tmp_path):
    questions = "\n".join(f"input('Nom de l ami {k} ? ')" for k in range(10))
    texte = str(juger(tmp_path, avant_le_jeu(questions), a_chaque_pli("input('Entrée')")))
    assert all(f"à « Nom de l ami {k} ? » : « " in texte for k in range(10))
    assert re.search(r"à « Entrée » : Entrée \(\d+ fois\)", texte)


@pytest.mark.parametrize("extension", ["", " + '.txt'"])
def test_une_donne_lue_dans_un_fichier_est_melangee_par_le_verificateur(tmp_path, extension):
    cartes = [f"{nom} {signe}" for nom in FIGURES.split() for signe in "♠♥♦♣"]
    (tmp_path / "donne.txt").write_text("\n".join(cartes[::2] + cartes[:0:-2]), "utf-8")
    lecture = f"nom = input('Nom du fichier ? '){extension}\n"
    lecture += "jeu = open(nom, encoding='utf-8').read().splitlines()\n"
    verification = juger(tmp_path, ("random.shuffle(jeu)\n", lecture))
    assert (verification.verdict, verification.parties) == ("correcte", 6 + 7), verification
    assert juger(tmp_path, ("random.shuffle(jeu)\n", lecture), PERD_UNE_CARTE).verdict == "fautive"


def test_un_fichier_que_l_on_ecrit_n_excuse_pas_un_jeu_jamais_melange(tmp_path):
    sans_melange = "random.shuffle(jeu)\n", "open('scores.txt', 'w').close()\n"
    assert "La donne est la même" in juger(tmp_path, sans_melange).resume


def test_un_tas_vide_pendant_un_long_melange_n_est_pas_la_fin_de_la_partie(tmp_path):
    donne = """\
a, b, tapis = [], jeu, []
for _ in range(100):
    i, j = random.randrange(32), random.randrange(32)
    b[i], b[j] = b[j], b[i]
while len(a) < 16:
    a.append(b.pop())
"""
    ancienne = JEU[JEU.index("a, b, tapis") : JEU.index("def force")]
    verification = juger(tmp_path, (ancienne, donne))
    assert verification.verdict == "correcte" and "écourté" not in str(verification), verification


def test_un_jeu_peut_avoir_cinq_fois_chaque_valeur(tmp_path):
    jeu = JEU[JEU.index("jeu = [") : JEU.index("random.shuffle(jeu)")], "jeu = NOMS * 5\n"
    assert juger(tmp_path, jeu).verdict == "correcte"


def test_une_regle_maison_peut_cacher_quatorze_cartes(tmp_path):
    verification = juger(
        tmp_path, ("7 8 9", "2 3 4 5 6 7 8 9"), ("% 4 == 2", "% 30 == 2"), parties=30
    )
    assert verification.verdict == "correcte" and "14 cartes face cachée" in str(verification)


def test_un_melange_qui_n_echange_que_des_cartes_egales_est_vu(tmp_path):
    classe = "class Carte(tuple):\n    def __eq__(self, autre):\n        return self[0] == autre[0]"
    melange = "if a[0] == a[-1]: a[0], a[-1] = random.sample([a[0], a[-1]], 2)"
    retouches = (
        avant_le_jeu(f"{classe}\njeu = [Carte(nom.split()) for nom in jeu]"),
        a_chaque_pli(melange),
    )
    verification = juger(tmp_path, *retouches, ("carte.split()[0]", "carte[0]"))
    assert verification.verdict == "correcte", verification


def test_des_parentheses_oubliees_n_expliquent_que_ce_qu_elles_commandent(tmp_path):
    classe = avant_le_jeu("class Arbitre:\n    def siffle(self):\n        return False\nn = 0")
    (faute,) = juger(
        tmp_path, classe, a_chaque_pli("if Arbitre().siffle: n += 1"), PERD_UNE_CARTE
    ).fautes
    assert "parenthèses" not in faute.explication
    (faute,) = juger(tmp_path, classe, a_chaque_pli("if Arbitre().siffle: a.pop()")).fautes
    assert "parenthèses de siffle()" in faute.explication


def test_une_mesure_qui_se_rappelle_n_est_pas_une_partie_trop_longue(tmp_path):
    mesure = avant_le_jeu("def taille(tas):\n    return taille(tas)")
    (faute,) = juger(tmp_path, mesure, a_chaque_pli("if len(a) < 9: taille(a)")).fautes
    assert "rappelle taille sans fin" in faute.explication and "un while" not in faute.explication


TIRER = 'def tirer(tas):\n    """Tire une carte.' + "\n" * 9 + '    """\n    return tas.pop(0)'
DONNER = "def donner(tas, cartes, bavard):\n    tas += cartes"
RAMASSAGE = "(a if force(x) > force(y) else b).extend(tapis)"


@pytest.mark.parametrize(
    ("aide", "retouche", "appel"),
    [
        (TIRER, ("a.pop(0),", "(tirer(a), tirer(a))[0],"), "tirer(a)"),
        (TIRER, ("a.pop(0),", "tirer([]),"), "tirer([])"),
        (DONNER, (RAMASSAGE, "donner(a if force(x) > force(y) else b, tapis[1:], 0)"), "donner(a"),
    ],
    ids=["une carte de trop", "un tas vide", "une carte perdue"],
)
def test_l_appel_est_cite_plutot_qu_une_aide_d_une_ligne(tmp_path, aide, retouche, appel):
    faute = juger(tmp_path, avant_le_jeu(aide), retouche).fautes[0]
    lignes = (tmp_path / "jeu.py").read_text("utf-8").split("\n")
    assert appel in lignes[faute.ligne - 1], faute.explication


@pytest.mark.parametrize(
    "cellule",
    [
        "nom = await input('Ton nom ? ')\nassert type(nom) is str",
        "import asyncio\nawait asyncio.sleep(5)",
        "import micropip\nawait micropip.install('rich')",
        "async def saluer():\n    print('Bonjour')\nawait saluer()",
    ],
)
def test_await_est_permis_dans_un_carnet_mais_pas_dans_un_fichier(tmp_path, cellule):
    carnet = {"cells": [{"cell_type": "code", "source": f"{cellule}\n{JEU}"}]}
    (tmp_path / "jeu.ipynb").write_text(json.dumps(carnet))
    verification = verifier(tmp_path / "jeu.ipynb", parties=2)
    assert verification.verdict == "correcte", verification
    assert "erreur de syntaxe" in juger(tmp_path, avant_le_jeu(cellule)).resume


def test_un_programme_graphique_n_est_pas_juge(tmp_path):
    verification = juger(
        tmp_path, ("while a and b:", "import tkinter\ntkinter.Tk()\nwhile a and b:")
    )
    assert verification.verdict == "incomplete"
    assert "programme graphique (tkinter)" in verification.resume
