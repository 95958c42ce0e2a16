"""`verifier` suit un programme juste, quelle que soit sa forme, et ne l'accuse pas."""

import json

import pytest
from lanceur import RACINE
from programmes import A_DEFAUSSE, CARTES, FILES, FONCTIONNEL, JEU, SANS_TAS, ecrire

from bataille import verifier

SANS_MELANGE = ("    random.shuffle(tapis)\n", "")


def juste(dossier, methode="tas", parties=3, **options):
    verification = verifier(dossier, parties=parties, **options)
    assert (verification.verdict, verification.methode) == ("correcte", methode), verification
    return verification


def test_le_corrige():
    verification = juste(RACINE / "exemples" / "corrige")
    assert (verification.principal, verification.parties) == ("main.py", 3)
    assert all(verification.enonce.values())
    assert list(verification.etapes) == ["faite"] * 6 and not verification.remarques


@pytest.mark.parametrize("cartes", CARTES)
def test_toutes_sortes_de_cartes(tmp_path, cartes):
    assert juste(ecrire(tmp_path, cartes=cartes), parties=2).parties == 2 + 7


@pytest.mark.parametrize("file", FILES)
def test_toutes_sortes_de_files(tmp_path, file):
    verification = juste(ecrire(tmp_path, file=file, cartes="objets"), parties=2)
    assert verification.parties == 2 + 7


def test_des_listes_remplacees_a_chaque_pli(tmp_path):
    verification = juste(ecrire(tmp_path, jeu=FONCTIONNEL))
    assert not any(verification.enonce.values())


@pytest.mark.parametrize(
    "donne",
    [
        "a, b = [], jeu\nfor k in range(16):\n    a.append(jeu.pop(randint(0, len(jeu) - 1)))\n",
        "a, b = [0] * 16, list(range(16))\nfor k in range(32):\n"
        "    (a, b)[k // 16][k % 16] = jeu.pop(randint(0, len(jeu) - 1))\n",
    ],
    ids=["le reste du jeu", "des cases à remplir"],
)
def test_une_donne_en_cours_n_est_pas_un_pli(tmp_path, donne):
    ancienne = FONCTIONNEL[FONCTIONNEL.index("a, b = [], []") : FONCTIONNEL.index("while a")]
    verification = verifier(ecrire(tmp_path, (ancienne, donne), jeu=FONCTIONNEL), parties=5)
    assert (verification.methode, verification.fautes) == ("tas", []), verification


def test_enfiler_avant_de_defiler(tmp_path):
    """Avec une seule carte, le tas du gagnant passe par un état qui a tout d'un pli fini."""
    jeu = (
        FONCTIONNEL[: FONCTIONNEL.index("while a")]
        + """\
while a and b:
    if a[0] == b[0]:
        a, b = pli(a, b)
        continue
    gagnant, perdant = (a, b) if a[0] > b[0] else (b, a)
    gagnant.append(perdant.pop(0))
    gagnant.append(gagnant.pop(0))
"""
    )
    verification = verifier(ecrire(tmp_path, jeu=jeu), parties=30)
    assert (verification.methode, verification.fautes) == ("tas", []), verification


def test_un_affichage_inexplique_n_accuse_pas(tmp_path):
    au_hasard = "    a = ''.join(random.sample(a, len(a)))\n    tapis = \"\"\n"
    ecrire(tmp_path, ('    tapis = ""\n', au_hasard), jeu=SANS_TAS)
    verification = verifier(tmp_path, parties=3)
    assert verification.verdict == "incomplete" and "règle maison ?" in str(verification)


def test_une_defausse_battue_est_une_regle_maison(tmp_path):
    assert "remélangés" in str(juste(ecrire(tmp_path, jeu=A_DEFAUSSE)))


def test_un_melange_periodique_est_une_regle_maison(tmp_path):
    melange = (
        "        if random.random() < 0.1:\n            random.shuffle(tas1.t)\n        if not pli"
    )
    assert "remélangés" in str(juste(ecrire(tmp_path, ("        if not pli", melange))))


def test_trois_cartes_cachees(tmp_path):
    cachee = "        tapis += [tas1.defiler(), tas2.defiler()]\n"
    ecrire(tmp_path, (cachee, 3 * cachee), ("() < 2", "() < 4"))
    assert "Règle maison : 3 cartes" in str(juste(tmp_path))
    assert "maison" not in str(juste(tmp_path, cachees=3))
    assert [f.cause for f in verifier(tmp_path, parties=3, cachees=1).fautes] == ["cartes_cachees"]


def test_un_ramassage_qui_boucle(tmp_path):
    verification = verifier(ecrire(tmp_path, SANS_MELANGE), parties=6)
    assert (verification.verdict, verification.fautes) == ("infinie", [])
    assert "random.shuffle" in str(verification)


def test_une_boucle_que_le_programme_rompt_lui_meme(tmp_path):
    compteur = "    n = 0\n    while tas1.longueur() and tas2.longueur():\n        n += 1\n"
    compteur += "        if n % 300 == 0:\n            random.shuffle(tas1.t)\n"
    boucle = "    while tas1.longueur() and tas2.longueur():\n"
    juste(ecrire(tmp_path, SANS_MELANGE, (boucle, compteur)), parties=6)


@pytest.mark.parametrize(
    "retouche",
    [
        ("            return False", "            raise SystemExit('fini')"),
        ("() < 2", "() < 3"),
        ("return False", "ramasser(tas1, [c for c in tapis]); return True"),
        ("\npartie()", "\nfor _ in range(1000):\n    partie()"),
        ("\npartie()", "\nt1, t2 = distribuer()\npli(t1, t2)\npartie()"),
        ("def partie():", "def partie():\n    import os, time; os.system('cls'); time.sleep(99)"),
        ("import random", "import random, tkinter\nfrom termcolor import colored\nrandom.seed(1)"),
    ],
    ids=["exit", "pénurie précoce", "le jeu continue", "mille parties", "essais", "pause", "décor"],
)
def test_les_libertes_permises(tmp_path, retouche):
    juste(ecrire(tmp_path, retouche))


def test_une_limite_de_plis(tmp_path):
    boucle = "    for _ in range(120):\n        if not (tas1.t and tas2.t): break"
    ecrire(tmp_path, ("    while tas1.longueur() and tas2.longueur():", boucle))
    assert "de lui-même vers 120 plis" in str(juste(tmp_path, parties=12))
    ecrire(
        tmp_path, ("    while tas1.longueur() and tas2.longueur():", boucle.replace("120", "35"))
    )
    verification = verifier(tmp_path, parties=12)
    assert verification.verdict == "incomplete" and "limite de 35 plis" in verification.resume


@pytest.mark.parametrize(
    "dialogue",
    [
        "noms = [input('Ton nom ? '), input('Nom du second : ')]\nassert all(noms)\npartie()",
        "if int(input('Combien de cartes, 32 ou 52 ? ')) == 32:\n    partie()",
        "while True:\n    print('1. Jouer\\n2. Quitter')\n    if input('> ') == '2':\n"
        "        break\n    partie()",
        "print('1) Règles\\n2) Jouer')\nif int(input()) == 2:\n    partie()",
        "while input('On y va ? ') != 'go':\n    pass\npartie()",
        "mode = input('Mode ? ')" + "\n" * 20 + "if mode == 'classique':\n    partie()",
        "partie()\nwhile int(input('Encore ? ')):\n    partie()",
    ],
    ids=["noms", "taille", "menu", "second choix", "mot", "mot lointain", "rejouer"],
)
def test_il_repond_aux_questions(tmp_path, dialogue):
    attente = ("        if not pli", "        input('Entrée pour continuer')\n        if not pli")
    juste(ecrire(tmp_path, ("\npartie()", "\n" + dialogue), attente), parties=2)


def test_une_question_sans_reponse_evidente(tmp_path):
    ecrire(
        tmp_path,
        ("\npartie()", "\nwhile input('Code ? ')[::-1] + '!' not in {'ba!'}:\n    pass\npartie()"),
    )
    verification = verifier(tmp_path)
    assert verification.verdict == "incomplete" and "reponses=" in str(verification)
    juste(tmp_path, reponses=["ab"])


def test_a_defaut_des_tas_l_affichage(tmp_path):
    assert "Seul l'affichage est jugé" in str(juste(ecrire(tmp_path, jeu=SANS_TAS), "texte"))


def test_des_tas_nommes(tmp_path):
    """Un grand dictionnaire n'est pas fouillé."""
    rangement = "    d = dict.fromkeys(range(50))\n    d[1], d[2] = distribuer()\n"
    jeu = (
        JEU[: JEU.index("def pli")]
        + f"def partie():\n{rangement}"
        + """\
    while d[1].t and d[2].t:
        tapis = [d[1].t.pop(0), d[2].t.pop(0)]
        while tapis[-1][0] == tapis[-2][0]:
            if min(len(d[1].t), len(d[2].t)) < 2:
                return
            tapis += [d[j].t.pop(0) for j in (1, 2, 1, 2)]
        d[1 + (tapis[-1] > tapis[-2])].t.extend(random.sample(tapis, len(tapis)))
partie()
"""
    )
    ecrire(
        tmp_path,
        ("    return tas1, tas2", "    import copy\n    return copy.deepcopy((tas1, tas2))"),
        jeu=jeu,
    )
    assert verifier(tmp_path, parties=2).methode is None
    juste(tmp_path, tas=["d[1]", "d[2]"])
    assert "x et y ne désignent pas" in str(verifier(tmp_path, parties=2, tas=["x", "y"]))


def test_un_carnet(tmp_path):
    outils = (ecrire(tmp_path / "source") / "outils.py").read_text("utf-8")
    cellules = ["%%writefile outils.py\n" + outils, "%matplotlib inline\n1 / 0", "du texte !", JEU]
    carnet = {"cells": [{"cell_type": "code", "source": c.splitlines(True)} for c in cellules]}
    (tmp_path / "jeu.ipynb").write_text(json.dumps(carnet))
    juste(tmp_path / "jeu.ipynb")
    carnet["cells"][-1]["source"] = JEU.replace("force(c1) > force(c2)", "force(c1) < force(c2)")
    (tmp_path / "jeu.ipynb").write_text(json.dumps(carnet))
    assert "jeu.ipynb, cellule 4, ligne 27, dans pli" in str(
        verifier(tmp_path / "jeu.ipynb", parties=2)
    )


def test_les_fichiers_tels_qu_ils_arrivent(tmp_path):
    """Un module nommé comme notre paquet, téléchargé deux fois, enregistré par le Bloc-notes."""
    rendu = ecrire(tmp_path / "rendu été", ("from outils", "from bataille"))
    outils = (rendu / "outils.py").read_text("utf-8")
    (rendu / "outils.py").unlink()
    (rendu / "bataille (1).py").write_bytes(outils.replace("\n", "\r\n").encode("cp1252"))
    (rendu / "test_file.py").write_text("import unittest\nunittest.main()")
    verification = juste(tmp_path)
    assert verification.principal == "rendu été/main.py" and verification.enonce["deux_fichiers"]
