"""`verifier` trouve la faute, sa cause et sa ligne."""

import json
import os
import random
import runpy
import shutil
import socket
import sys

import pytest
from lanceur import RACINE, lancer, refus
from programmes import FONCTIONNEL, JEU, SANS_TAS, ecrire, retoucher

from bataille import ErreurBataille, Ramassage, verifier
from bataille.verification.execution import sous_processus

BATAILLE = "    while force(c1) == force(c2):\n"
CACHEE = "        tapis += [tas1.defiler(), tas2.defiler()]\n"
GARDE = "        if tas1.longueur() < 2 or tas2.longueur() < 2:\n            return False\n"
DUEL = "    if force(c1) > force(c2):"
SANS_BATAILLE = (BATAILLE, "    while False:\n")
# Par cause : la fonction coupable, et les retouches.
BOGUES = {
    "dessus": ("ramasser", ("tas.enfiler(carte)", "tas.t.insert(0, carte)")),
    "sans_carte_cachee": ("pli", (CACHEE, "")),
    "egalite_jetee": (
        "pli",
        (BATAILLE, "    if force(c1) == force(c2):\n        return True\n" + BATAILLE),
    ),
    "egalite_rendue": ("pli", (GARDE, "        tas1.enfiler(c1); tas2.enfiler(c2); return True\n")),
    "egalite_tranchee": ("pli", SANS_BATAILLE),
    "couleur": ("pli", SANS_BATAILLE, (DUEL, "    if c1 > c2:")),
    "cartes_perdues": ("pli", (CACHEE, "        tas1.defiler(), tas2.defiler()\n")),
    "tapis_non_vide": (
        "ramasser",
        ("def pli(tas1, tas2):", "def pli(tas1, tas2, tapis=[]):"),
        ("tapis = [c1", "tapis += [c1"),
    ),
    "carte_doublee": ("ramasser", ("tas.enfiler(carte)", "tas.enfiler(tapis[0])")),
    "intrus": ("ramasser", (CACHEE, "        tapis.append([tas1.defiler(), tas2.defiler()])\n")),
    "bataille_unique": ("pli", (BATAILLE, BATAILLE.replace("while", "if"))),
    "bataille_sans_fin": (
        "pli",
        ("        c1, c2 = tas1.defiler(), tas2.defiler()\n        tapis += [c1, c2]\n", ""),
    ),
    "mauvais_gagnant": ("pli", (DUEL, DUEL.replace(">", "<"))),
    "tas_vide": ("pli", (GARDE, "")),
    "arret_premature": (
        "partie",
        (BATAILLE, "    if force(c1) == force(c2):\n        return\n" + BATAILLE),
    ),
    "distribution": (
        "distribuer",
        ("tas2.enfiler(cartes.pop())", "tas2.enfiler(random.choice(paquet())); cartes.pop()"),
    ),
    "boucle_sans_fin": (
        "partie",
        (
            "            break\n",
            "            break\n    while tas1.longueur() + 1:\n        pass\n",
        ),
    ),
    "plantage": ("partie", ("            break\n", "            print(gagnant)\n")),
}


@pytest.mark.parametrize("cause", BOGUES)
def test_chaque_bogue(tmp_path, cause):
    fonction, *retouches = BOGUES[cause]
    verification = verifier(ecrire(tmp_path, *retouches), parties=4)
    assert (verification.verdict, verification.methode) == ("fautive", "tas"), verification
    faute = verification.fautes[0]
    assert (faute.cause, faute.fichier, faute.fonction) == (cause, "main.py", fonction), (
        verification
    )
    assert retoucher(JEU, *retouches).split("\n")[faute.ligne - 1].strip() in faute.explication


@pytest.mark.parametrize("file", ["deux piles", "maillons", "comptée en tournant"])
def test_la_ligne_n_est_pas_dans_la_file(tmp_path, file):
    ecrire(tmp_path, *BOGUES["cartes_perdues"][1:], file=file, cartes="textes")
    faute = verifier(tmp_path, parties=2).fautes[0]
    assert (faute.cause, faute.fonction) == ("cartes_perdues", "pli")


def test_sans_aucune_methode(tmp_path):
    ecrire(tmp_path, ("[b[0], a[0]] + enjeu", "[b[0], a[0]]"), jeu=FONCTIONNEL)
    faute = verifier(tmp_path, parties=4).fautes[0]
    assert (faute.cause, faute.fonction) == ("cartes_perdues", "pli")


def test_une_bataille_fausse_se_compare_aux_batailles_justes(tmp_path):
    ecrire(tmp_path, ("ramasser(tas2, tapis)", "ramasser(tas2, tapis[-2:])"))
    assert "tapis[-2:]" in verifier(tmp_path, parties=4).fautes[0].explication


def test_deux_valeurs_interverties_designent_leur_liste(tmp_path):
    outils = ecrire(tmp_path, cartes="objets") / "outils.py"
    outils.write_text(
        retoucher(outils.read_text("utf-8"), ('"Dame", "Roi"', '"Roi", "Dame"')), "utf-8"
    )
    assert verifier(tmp_path, parties=6).fautes[0][:3] == ("mauvais_gagnant", "outils.py", 3)


def test_un_plantage_que_seule_une_donne_choisie_revele(tmp_path):
    ecrire(tmp_path, ("return False", "return 1 / (tas1.longueur() + tas2.longueur() - 2) * 0"))
    (faute,) = verifier(tmp_path, parties=3).fautes
    assert "ZeroDivisionError" in faute.explication and "donne choisie" in faute.explication


def test_apres_une_penurie_les_cartes_sont_encore_comptees(tmp_path):
    ecrire(
        tmp_path,
        (
            "return False",
            "ramasser(tas1, [c1]); ramasser(tas2, tapis); return True",
        ),
    )
    assert verifier(tmp_path, parties=6).fautes[0].cause == "carte_doublee"


def test_une_egalite_sur_la_derniere_carte_n_est_pas_la_fin(tmp_path):
    perte = "        if not tas1.t:\n            tas1.enfiler(c1); return True\n"
    ecrire(tmp_path, (GARDE, perte + GARDE))
    assert verifier(tmp_path, parties=20).fautes[0].cause == "cartes_perdues"


def test_la_graine_rejoue_la_partie_sans_l_arbitre(tmp_path, monkeypatch):
    ecrire(tmp_path, (GARDE, ""))
    texte = verifier(tmp_path, parties=8).fautes[0].explication
    graine = int(texte.partition("random.seed(")[2].partition(")")[0])
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delitem(sys.modules, "outils", raising=False)
    random.seed(graine)
    with pytest.raises(IndexError):
        runpy.run_path(str(tmp_path / "main.py"))
    del sys.modules["outils"]


def test_le_releve_mene_a_la_faute(tmp_path):
    verification = verifier(ecrire(tmp_path, *BOGUES["tas_vide"][1:]), parties=8)
    plis = sum(isinstance(e, Ramassage) for e in verification.releve.evenements)
    assert f"bataille du pli {plis + 1} " in verification.fautes[0].explication


def test_un_message_faux_sur_des_tas_justes(tmp_path):
    dire = "    print(c1, 'contre', c2)\n"
    fin = "            break\n    print('Le joueur 1 gagne la partie')\n"
    jeu = JEU.replace("    tapis = [c1", dire + "    tapis = [c1").replace(
        "        tapis += [c1", "    " + dire + "        tapis += [c1"
    )
    faute = verifier(
        ecrire(tmp_path, ("            break\n", fin), jeu=jeu, cartes="textes"), parties=30
    ).fautes[0]
    assert (faute.cause, faute.fonction) == ("mauvais_gagnant", "partie")


def test_une_faute_lue_a_l_ecran(tmp_path):
    verification = verifier(
        ecrire(
            tmp_path, ("(a + tapis, b)", "(tapis + a, b)"), ("b + tapis", "tapis + b"), jeu=SANS_TAS
        ),
        parties=3,
    )
    assert (verification.methode, *verification.fautes[0][:3]) == ("texte", "dessus", "main.py", 8)


@pytest.mark.parametrize(
    ("source", "mots"),
    [
        ("import tkinter\ntkinter.Tk().mainloop()", "programme graphique (tkinter)"),
        ("from turtle import *\nforward(9)", "programme graphique (turtle)"),
        ("import pygame", "programme graphique (pygame)"),
        ("\nimport introuvable", "« introuvable » est introuvable"),
        ("if True\n    pass", "erreur de syntaxe"),
        ("def pli(a, b):\n    pass", "appelez celle qui joue"),
        ("", "Aucune partie"),
        ("import subprocess\nsubprocess.run(['echo'])", "un autre programme"),
        ("import os\nos.system('echo')", "un autre programme"),
        ("x = bytearray(2**31)", "mémoire"),
        ("x = []\nwhile True:\n    x.append(bytes(10**7))", "mémoire"),
        ("open('cartes.txt')", "« cartes.txt » est introuvable"),
        (JEU.replace("\npartie()", ""), "Rien n'appelle partie()"),
    ],
    ids=lambda valeur: valeur[:20],
)
def test_un_message_plutot_qu_une_faute(tmp_path, source, mots):
    verification = verifier(ecrire(tmp_path, jeu=source) / "main.py", parties=3)
    assert (verification.verdict, verification.fautes) == ("incomplete", []), verification
    assert mots in str(verification)


def test_une_boucle_qui_rattrape_tout_est_arretee(tmp_path):
    source = "\nwhile True:\n try:\n  for k in range(3): print(k)\n except: pass"
    assert verifier(ecrire(tmp_path, jeu=source) / "main.py", parties=1).fautes[0][:3] == (
        "boucle_sans_fin",
        "main.py",
        2,
    )


def test_un_flot_de_texte_est_arrete(tmp_path):
    ecrire(tmp_path, jeu="while True:\n    print('-' * 5000)")
    assert verifier(tmp_path / "main.py", parties=1).fautes[0][:3] == (
        "boucle_sans_fin",
        "main.py",
        1,
    )


@pytest.mark.parametrize(
    ("avant", "apres", "cause", "fonction"),
    [
        ("elements.pop(0)", "elements.pop()", "structure", "defiler"),
        (
            "carte1[0] > carte2[0]",
            "VALEURS[carte1[0]] > VALEURS[carte2[0]]",
            "mauvais_gagnant",
            "comparer",
        ),
    ],
)
def test_le_corrige_abime(tmp_path, avant, apres, cause, fonction):
    jeu = shutil.copytree(RACINE / "exemples" / "corrige", tmp_path / "rendu") / "jeu.py"
    jeu.write_text(retoucher(jeu.read_text("utf-8"), (avant, apres)), "utf-8")
    faute = verifier(jeu.parent, parties=3).fautes[0]
    assert (faute.cause, faute.fonction) == (cause, fonction)


def test_une_instruction_interminable_est_situee(tmp_path, monkeypatch):
    monkeypatch.setattr(sous_processus, "SILENCE_MAX", 3)
    verification = verifier(ecrire(tmp_path, jeu="n = 9\nsum(range(n**99))") / "main.py")
    assert verification.verdict == "incomplete" and "main.py, ligne 2" in str(verification)


def test_rien_n_est_ecrit_hors_de_la_copie(tmp_path):
    precieux = tmp_path / "precieux.txt"
    precieux.write_text("intact")
    for geste in (
        "open({!r}, 'w')",
        "import os; os.remove({!r})",
        "import os; os.rename({!r}, 'a')",
    ):
        rendu = ecrire(tmp_path / "rendu", jeu=geste.format(str(precieux)))
        assert "hors de son dossier" in str(verifier(rendu / "main.py"))
    ecrire(rendu, ("\npartie()", "\nopen('scores.txt', 'w').write('1')\npartie()"))
    assert verifier(rendu, parties=1).verdict == "correcte"
    assert precieux.read_text() == "intact" and sorted(os.listdir(rendu)) == [
        "main.py",
        "outils.py",
    ]


def test_le_reseau_est_refuse(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as serveur:
        source = f"import socket\nsocket.socket().connect({serveur.getsockname()})"
        assert "réseau" in str(verifier(ecrire(tmp_path, jeu=source) / "main.py"))
        serveur.setblocking(False)
        with pytest.raises(BlockingIOError):
            serveur.accept()


def test_la_commande(tmp_path):
    ecrire(tmp_path, ("            break\n", "            raise ValueError('\\x1b[2J <b>')\n"))
    fini = lancer("verifier", ".", "--parties", 3, "--html", "p.html", dossier=tmp_path)
    assert fini.returncode == 1 and "\x1b" not in fini.stdout and "ValueError" in fini.stdout
    assert "<b>" not in (tmp_path / "p.html").read_text("utf-8").partition("ValueError")[2][:30]
    fiche = json.loads(lancer("verifier", tmp_path, "--parties", 3, "--format", "json").stdout)
    assert {"verdict", "parties", "principal", "methode", "fautes", "enonce"} <= set(fiche)
    assert {"cause", "fichier", "ligne", "parties", "explication"} <= set(fiche["fautes"][0])
    assert "main.py" in refus("verifier", "main.py", "--html", "main.py", dossier=tmp_path)
    assert "n'est pas un programme" in refus("verifier", "p.html", dossier=tmp_path)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"programme": print}, "un chemin"),
        ({"programme": "absent.py"}, "n'existe pas"),
        ({"parties": 0}, "de 1 à"),
        ({"reponses": "oui"}, "une liste"),
        ({"tas": ["a"]}, "deux expressions"),
        ({"tas": ["a", "b["]}, "pas une expression"),
        ({}, "aucun programme"),
    ],
)
def test_les_mauvais_appels(tmp_path, options, cause):
    with pytest.raises(ErreurBataille, match=cause):
        verifier(**{"programme": tmp_path, **options})
