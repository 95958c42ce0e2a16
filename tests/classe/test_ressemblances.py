"""Après un changement du corrigé : python tests/classe/test_ressemblances.py"""

import json
import textwrap
from pathlib import Path

import groupes
import pytest

from bataille.classe.empreintes import empreinte
from bataille.classe.ressemblances import CORRIGE, empreinte_fournie, rapprocher
from bataille.classe.vues.pages import Documents
from bataille.devoir.devoir import Devoir

RACINE = Path(__file__).resolve().parents[2]
LIVREE = RACINE / "bataille/classe/modeles/reponse.txt"
REPONSE = [chemin.read_text("utf-8") for chemin in RACINE.glob("exemples/corrige/*.py")]

# Les étapes 4 et 5, écrites de la façon la plus directe : le corrigé doit s'en écarter.
A_LA_LETTRE = """
def jouer_pli(tas1, tas2):
    c1 = tas1.defiler()
    c2 = tas2.defiler()
    Card(c1[0], c1[1]).affiche_bataille(Card(c2[0], c2[1]))
    if c1[0] > c2[0]:
        ramasser(tas1, [c1, c2])
    elif c2[0] > c1[0]:
        ramasser(tas2, [c1, c2])
    else:
        jouer_bataille(tas1, tas2, [c1, c2])

def jouer_bataille(tas1, tas2, tapis):
    while True:
        for visible in [0, 1]:
            if tas1.est_vide() and tas2.est_vide():
                return
            if tas1.est_vide():
                ramasser(tas2, tapis)
                return
            if tas2.est_vide():
                ramasser(tas1, tapis)
                return
            c1 = tas1.defiler()
            c2 = tas2.defiler()
            tapis.append(c1)
            tapis.append(c2)
            Card(c1[0], c1[1]).affiche_bataille(Card(c2[0], c2[1]), visible)
        if c1[0] > c2[0]:
            ramasser(tas1, tapis)
            return
        if c2[0] > c1[0]:
            ramasser(tas2, tapis)
            return

def ramasser(tas, tapis):
    random.shuffle(tapis)
    for carte in tapis:
        tas.enfiler(carte)
"""


def empreinte_du_corrige():
    jeu = (RACINE / "exemples/corrige/jeu.py").read_text("utf-8")
    suites = empreinte([jeu.partition("# Étape 4 : un pli")[2]])
    return textwrap.fill(" ".join(f"{n:08x}" for n in sorted(suites)), 99) + "\n"


def signales(**programmes):
    empreintes = {nom: empreinte(codes) for nom, codes in programmes.items()}
    proches = rapprocher(empreintes, empreinte_fournie(Devoir()), du_squelette=programmes)
    return {nom: [proche.nom for proche in siens] for nom, siens in proches.items() if siens}


def test_l_empreinte_livree_est_celle_du_corrige():
    assert LIVREE.read_text("utf-8") == empreinte_du_corrige(), __doc__


def test_le_squelette_et_ses_etapes_evidentes_ne_rapprochent_personne():
    finis = {f"fini{n}": groupes.programme(b).values() for n, b in enumerate(groupes.BATAILLES)}
    en_cours = {f"etape{n}": [groupes.completer(*groupes.ETAPES[:n])] for n in range(5)}
    assert signales(**finis, **en_cours, intact=en_cours["etape0"], pareil=en_cours["etape3"]) == {}


def test_suivre_l_enonce_a_la_lettre_ne_rapproche_pas_du_corrige():
    jeu = groupes.completer(*groupes.ETAPES[:3], A_LA_LETTRE)
    principal = (RACINE / "exemples/corrige/main.py").read_text("utf-8")
    assert signales(honnete=[jeu, principal]) == {}


def test_deux_fois_la_meme_etape_4_evidente_ne_fait_pas_une_copie(tmp_path):
    jeu = groupes.completer(*groupes.ETAPES[:3], A_LA_LETTRE.partition("def jouer_bataille")[0])
    fichiers = {"Ana/jeu.py": jeu, "Bob/jeu.py": jeu.replace("c1", "une").replace("c2", "autre")}
    assert groupes.corriger(tmp_path, fichiers)[1]["Ana"].proches == []


def test_les_copies_deguisees_sont_signalees():
    un, autre = (groupes.programme(bataille).values() for bataille in groupes.BATAILLES[:2])
    copie, triche = map(groupes.deguiser, un), map(groupes.deguiser, REPONSE)
    assert signales(un=un, autre=autre, copie=copie, triche=triche) == {
        "un": ["copie"],
        "copie": ["un"],
        "triche": [CORRIGE],
    }


def test_un_carnet_vaut_ses_fichiers_meme_avec_une_cellule_cassee(tmp_path):
    cellules = [{"cell_type": "code", "source": code} for code in ["!pip (", *REPONSE]]
    fichiers = {"Ana/jeu.ipynb": json.dumps({"cells": cellules}), "Ana/essai.ipynb": "{"}
    assert groupes.corriger(tmp_path, fichiers)[1]["Ana"].proches == [(CORRIGE, 1)]


@pytest.mark.parametrize("accident", ["x = 'a", 'x = """a', "print((", "   x = 1", "\0", "x = “a”"])
@pytest.mark.parametrize("avant", ["import random", "def jouer_pli"])
def test_une_erreur_de_syntaxe_ne_cache_pas_une_copie(accident, avant):
    un = list(groupes.programme().values())
    copie = [code.replace(avant, f"{accident}\n{avant}") for code in un]
    assert copie != un and signales(un=un, copie=copie)["copie"] == ["un"]


def test_le_code_donne_par_le_professeur_ne_rapproche_personne(tmp_path):
    donne = groupes.programme()
    fichiers = {
        **groupes.ranger("Ana", {**donne, "main.py": donne["main.py"] + "a = 1"}),
        **groupes.ranger("Bob", {**donne, "main.py": donne["main.py"] + "b = [2]"}),
    }
    assert groupes.corriger(tmp_path, fichiers)[1]["Ana"].proches[0].nom == "Bob"
    assert groupes.corriger(tmp_path, fichiers, fournis=donne)[1]["Ana"].proches == []


def test_cote_a_cote_chaque_fonction_est_en_face_de_sa_copie(tmp_path):
    un = groupes.programme()
    copie = {nom: groupes.deguiser(code) for nom, code in un.items()}
    fichiers = {**groupes.ranger("Ana", un), **groupes.ranger("Bob", copie)}
    correction, _ = groupes.corriger(tmp_path, fichiers)
    page = Documents(correction).contenus["lecture/Ana/et Bob.html"]()
    gauche, droite = next(r for r in page.corps.split("<tr>") if "def ramasser" in r).split(
        "</td>"
    )[:2]
    assert "def mon_ressamar" in droite and "affiche_carte" not in page.corps
    assert all("<mark>" in cote for cote in (gauche, droite))


if __name__ == "__main__":
    LIVREE.write_text(empreinte_du_corrige())
