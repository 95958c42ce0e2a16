"""Les extraits de code, lus sans être exécutés."""

import pytest

from bataille import ErreurBataille
from bataille.rapport.extraits import extraire, extraire_du_carnet

PROGRAMME = """\
raise SystemExit("ce programme ne doit pas être exécuté \\d")

class Pile:
    def est_vide(self):
        return not self.elements

    # Le sommet est à la fin.
    @verifie
    def depiler(self):
        return self.elements.pop()
        # et c'est tout
    # Ce commentaire-ci parle de la suite.

class File:
    def est_vide(self):
        return True

    @property
    def tete(self): ...

    @tete.setter
    def tete(self, carte): ...

if __name__ == "__main__":
    async def jouer():
        def tete(): ...
"""


@pytest.mark.parametrize(
    ("nom", "numeros"),
    [
        ("Pile.est_vide", [4, 5]),
        ("Pile.depiler", [7, 8, 9, 10, 11]),
        ("depiler", [7, 8, 9, 10, 11]),
        ("Pile", list(range(3, 13))),
        ("File.tete", [18, 19, 20, 21, 22]),
        ("jouer", [25, 26]),
        ("jouer.tete", [26]),
        ("L3-L5", [3, 4, 5]),
        ("L25-26", [25, 26]),
        ("L7", [7]),
    ],
)
def test_un_extrait_a_les_lignes_de_sa_definition(nom, numeros):
    lignes = PROGRAMME.split("\n")
    assert extraire(PROGRAMME, nom, "jeu.py") == [(n, lignes[n - 1]) for n in numeros]


@pytest.mark.parametrize(
    ("programme", "nom", "message"),
    [
        (
            PROGRAMME,
            "empiler",
            "« empiler » n'existe pas dans « jeu.py » ; on y trouve Pile, Pile.est_vide,"
            " Pile.depiler, File, File.est_vide, File.tete, jouer et jouer.tete",
        ),
        (PROGRAMME, "est_vide", "ambigu : « jeu.py » a Pile.est_vide et File.est_vide"),
        ("x = 1", "x", "ni fonction ni classe"),
        ("def f():\n    pass\nif x = 1: pass", "f", "erreur de syntaxe à sa ligne 3"),
        (PROGRAMME, "L20-L27", "qui vont de L1 à L26"),
        (PROGRAMME, "L5-L3", "ne désigne pas des lignes"),
    ],
    ids=["inconnu", "ambigu", "sans nom", "syntaxe", "trop loin", "à l'envers"],
)
def test_un_nom_introuvable_est_explique(programme, nom, message):
    with pytest.raises(ErreurBataille) as refus:
        extraire(programme, nom, "jeu.py")
    assert message in str(refus.value)


def test_une_fonction_peut_porter_le_nom_d_une_ligne():
    assert extraire("x = 1\ndef L1(): ...", "L1", "jeu.py") == [(2, "def L1(): ...")]


CELLULES = ["!pip install x\nx = 1", "def brouillon(:", "%%time\ndef f():\n    return 7 % x\n"]


@pytest.mark.parametrize(
    ("nom", "extrait"),
    [("f", "def f():\n    return 7 % x"), ("cellule2", CELLULES[1]), ("L2", "x = 1")],
)
def test_un_extrait_de_carnet_ignore_les_autres_cellules(nom, extrait):
    _programme, lignes = extraire_du_carnet(CELLULES, nom, "jeu.ipynb")
    assert "\n".join(ligne for _numero, ligne in lignes) == extrait


@pytest.mark.parametrize(
    ("nom", "message"),
    [("g", "on y trouve f"), ("brouillon", "erreur de syntaxe"), ("cellule4", "a 3 cellules")],
)
def test_un_extrait_de_carnet_introuvable_est_explique(nom, message):
    with pytest.raises(ErreurBataille, match=message):
        extraire_du_carnet(CELLULES, nom, "jeu.ipynb")
