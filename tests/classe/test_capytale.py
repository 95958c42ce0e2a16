"""L'export de Capytale : à plat, les copies, les fichiers du professeur et `rapport.txt`."""

import json

import pytest
from groupes import corriger, ecrire, examiner, former_la_classe, recevoir, zipper

from bataille.classe import decisions
from bataille.classe.classe import Classe

CARD = "class Card:\n    pass\n"
DEBUT = "import random\nfrom card import Card\n"


def carnet(code):
    return json.dumps({"cells": [{"cell_type": "code", "source": code}]})


def inventaire(*noms, total=None):
    lignes = [f"{n}/{total or len(noms)} {nom} (TG1) : rendu" for n, nom in enumerate(noms, 1)]
    return "\n".join(["Archive créée le 12/01/2026 10:00:00", "", *lignes])


EXPORT = {
    "card.py": CARD,
    "roy_ana.ipynb": carnet(f"{DEBUT}print(1)"),
    "petit_tom.ipynb": carnet(f"{DEBUT}print(2)"),
    "rapport.txt": inventaire("Ana Roy", "Tom Petit"),
}


@pytest.mark.parametrize("fournis", [None, {"card.py": CARD}])
@pytest.mark.parametrize("liste", [EXPORT["rapport.txt"], inventaire("Ana Roy", total=4)])
@pytest.mark.parametrize("sien", ["bataille.ipynb", "sujet_bataille.ipynb", "Activité 3.ipynb"])
def test_les_fichiers_du_professeur_servent_a_tous(sien, liste, fournis, tmp_path):
    export = {**EXPORT, sien: carnet(DEBUT), "rapport.txt": liste}
    correction, examens = corriger(tmp_path, export, fournis=fournis)
    assert [ligne.nom for ligne in correction.lignes] == ["petit_tom", "roy_ana"]
    for nom, examen in examens.items():
        assert sorted(examen.code.contenus()) == ["card.py", f"{nom}.ipynb"]
    ecartes = {ecarte["fichier"] for ecarte in correction.en_json()["ecartes"]}
    assert (ecartes, correction.en_attente()) == ({"card.py", "rapport.txt", sien}, [])


def test_un_carnet_que_l_inventaire_ne_cite_pas_est_celui_du_professeur(tmp_path):
    export = {**EXPORT, "durand_claire.ipynb": carnet(DEBUT)}
    correction, _ = corriger(tmp_path, export, eleves=["ROY Ana", "PETIT Tom", "LI Zoé"])
    rendus = [[examen.nom for examen in ligne.rendus] for ligne in correction.lignes]
    assert (rendus, correction.en_attente()) == ([["roy_ana"], ["petit_tom"], []], [])


def test_des_scripts_et_leur_consigne(tmp_path):
    export = {"card.py": CARD, "consigne.html": "", "rapport.txt": EXPORT["rapport.txt"]}
    export.update({"roy_ana.py": f"{DEBUT}print(1)", "petit_tom.py": f"{DEBUT}print(2)"})
    _, examens = corriger(tmp_path, export)
    assert {nom: sorted(examen.code.contenus()) for nom, examen in examens.items()} == {
        nom: ["card.py", f"{nom}.py"] for nom in ("petit_tom", "roy_ana")
    }


def test_le_carnet_du_professeur_rendu_intact_ne_fait_pas_une_equipe(tmp_path):
    intacts = dict.fromkeys(["bataille.ipynb", "roy_ana.ipynb", "petit_tom.ipynb"], carnet(DEBUT))
    classe = former_la_classe(tmp_path, {**EXPORT, **intacts})
    assert [eleve.equipe for eleve in classe.eleves] == [1, 2]


def test_une_seule_copie_ne_prend_pas_le_nom_de_l_export(tmp_path):
    export = {"roy_ana.ipynb": carnet("print(1)"), "rapport.txt": inventaire("Ana Roy")}
    classe = Classe()
    recevoir(
        classe, ecrire(tmp_path, {"export capytale.zip": zipper(export)}) / "export capytale.zip"
    )
    assert [eleve.nom for eleve in classe.eleves] == ["roy_ana"]


def test_un_nouvel_export_garde_les_notes(tmp_path):
    classe = former_la_classe(tmp_path, EXPORT)
    decisions.noter(classe, classe.eleves[1].saisie, "14")
    nouveau = {**EXPORT, "li_zoe.ipynb": carnet(f"{DEBUT}print(3)")}
    nouveau["rapport.txt"] = inventaire("Zoé Li", "Ana Roy", "Tom Petit")
    recevoir(classe, ecrire(tmp_path / "jeudi", nouveau))
    lignes = [(ligne.nom, ligne.note.texte, ligne.a_revoir) for ligne in examiner(classe).lignes]
    assert lignes == [("li_zoe", "", False), ("petit_tom", "", False), ("roy_ana", "14", False)]
