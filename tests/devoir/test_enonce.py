"""L'énoncé, le squelette et la leçon disent la même chose."""

import json
import re

import pytest
from lanceur import RACINE
from sujets import squelette_d_origine

from bataille.devoir.devoir import Devoir
from bataille.devoir.enonce import enonce

JEUX = ["32", "52", "54"]
MOTS_DU_VERIFICATEUR = {
    *("pli", "tas", "tapis", "bataille", "donne", "couple", "valeur", "couleur", "sommet", "tête"),
    *("face cachée", "partie nulle", "tourner en rond"),
}


def executer(source):
    variables = {}
    exec(source, variables)
    return variables


def test_l_enonce_definit_les_mots_du_verificateur():
    definis = set(re.findall(r"<em>(.*?)</em>", enonce(Devoir(jeu_impose="32"))))
    assert MOTS_DU_VERIFICATEUR - definis == set()


@pytest.mark.parametrize("jeu", JEUX)
def test_l_enonce_decrit_les_cartes_du_squelette(jeu, capsys):
    html, squelette = enonce(Devoir(jeu_impose=jeu)), executer(squelette_d_origine("jeu.py", jeu))
    appel, dessin = re.search(r'(?s)">(Card.*?)\n(.*?)Joueur', html).groups()
    exec(appel, squelette)
    assert capsys.readouterr().out == dessin
    assert len(squelette["CARTES"]) == int(jeu)
    assert f"On mélange {jeu} cartes, et chacun en reçoit {int(jeu) // 2}" in html
    as_ = squelette["VALEURS"].index("A")
    assert f"de 0 (le {squelette['VALEURS'][0]}) à {as_} (l'as)" in html
    assert ("joker" in html) == (jeu == "54")


def test_l_enonce_et_le_squelette_donnent_le_meme_tapis():
    appel = "jouer_bataille(tas1, tas2, [carte1, carte2])"
    assert appel in enonce(Devoir(jeu_impose="32")) and appel in squelette_d_origine("jeu.py", "32")


def test_la_lecon_tourne_avec_les_classes_de_l_eleve(capsys):
    corrige = executer((RACINE / "exemples/corrige/jeu.py").read_text("utf-8"))
    siennes = {nom: corrige[nom] for nom in ("Card", "Pile", "File")}
    cellules = json.loads((RACINE / "exemples/lecon.ipynb").read_text("utf-8"))["cells"]
    codes = ["".join(cellule["source"]) for cellule in cellules if cellule["cell_type"] == "code"]
    variables = {}
    for code in codes:
        if "sys.path" not in code and "simuler(" not in code:
            exec(code, variables)
            variables.update(siennes)
    assert isinstance(variables["tas1"], corrige["File"])
    assert variables["tas1"].longueur() == 17  # le joueur 1 a gagné le premier pli
    assert "sorti : 3\nsorti : 1" in capsys.readouterr().out
