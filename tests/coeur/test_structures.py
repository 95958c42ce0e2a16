import copy
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bataille import File, Pile

operations = st.lists(st.integers() | st.sampled_from(["retirer", "retirer", "vider"]))


@pytest.mark.parametrize(
    ("classe", "ajouter", "retirer", "regarder", "place"),
    [(Pile, "empiler", "depiler", "sommet", 0), (File, "enfiler", "defiler", "tete", 10**6)],
)
@given(operations)
def test_conforme_a_une_liste(classe, ajouter, retirer, regarder, place, operations):
    structure, modele = classe(), []  # le modèle est rangé dans l'ordre de sortie
    for operation in operations:
        if operation == "vider":
            structure.vider()
            modele.clear()
        elif operation != "retirer":
            getattr(structure, ajouter)(operation)
            modele.insert(place, operation)
        elif modele:
            assert getattr(structure, regarder)() == modele[0]
            assert getattr(structure, retirer)() == modele.pop(0)
        else:
            for methode in (retirer, regarder):
                with pytest.raises(IndexError, match="est vide"):
                    getattr(structure, methode)()
        assert list(structure) == modele
        assert len(structure) == structure.taille() == structure.longueur() == len(modele)
        assert structure.est_vide() == (not modele)
        assert eval(repr(structure)) == structure


@pytest.mark.parametrize("classe", [Pile, File])
def test_aucun_stockage_partage(classe):
    elements = [1, 2]
    une = classe(elements)
    autres = [classe(elements), copy.copy(une)]
    une.depiler() if classe is Pile else une.defiler()
    elements.clear()
    assert autres == [classe([1, 2])] * 2
    assert classe().est_vide()


def test_egalite():
    assert Pile([1, 2]) != Pile([2, 1])
    assert Pile([1]) != File([1])
    assert File([1]) != [1]


def test_le_sommet_d_une_pile_devient_la_tete_de_la_file():
    assert File(Pile([1, 2, 3])).tete() == 3


def test_affiche_comme_le_cours(capsys):
    Pile([1, 3]).affiche()
    File([1, 3, 5]).affiche()
    assert capsys.readouterr().out == "|3|\n|1|\n‾‾‾\n→ 5 | 3 | 1 →\n"


def test_affiche_en_cp1252(monkeypatch):
    sortie = io.TextIOWrapper(io.BytesIO(), "cp1252", newline="\n", write_through=True)
    monkeypatch.setattr("sys.stdout", sortie)
    File([1, 3]).affiche()
    assert sortie.buffer.getvalue() == b"-> 3 | 1 ->\n"
