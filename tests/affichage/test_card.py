import io

import pytest

from bataille import Card, ErreurBataille

DESSINS = """\
┌───────┐       ┌───────┐
| 10    |       | K     |
|       |       |       |
|   ♥   |       |   ♣   |
|       |       |       |
|    10 |       |     K |
└───────┘       └───────┘
 ┌───────┐        ┌───────┐
┌|///////|       ┌|///////|
||///////|       ||///////|
||///////|       ||///////|
||///////|       ||///////|
||///////|       ||///////|
|└───────┘       |└───────┘
└───────┘        └───────┘
 ┌───────┐        ┌───────┐
┌| 10    |       ┌| K     |
||       |       ||       |
||   ♥   |       ||   ♣   |
||       |       ||       |
||    10 |       ||     K |
|└───────┘       |└───────┘
└───────┘        └───────┘
"""


def test_les_trois_dessins(capsys):
    Card(3, 1).affiche_bataille(Card(6, 3))
    Card(3, 1).affiche_bataille(Card(6, 3), visible=0)
    Card(3, 1).affiche_bataille(Card(6, 3), visible=1)
    assert capsys.readouterr().out == DESSINS


def test_attributs():
    carte = Card(5, 2)
    assert (carte.i, carte.j, carte.value, carte.suit) == (5, 2, "Q", "♦")
    assert [Card(i, 0, jeu=54).value for i in (0, 12, 13)] == ["2", "A", "Joker"]
    assert eval(repr(Card(0, 3, jeu=52))) == Card(0, 3, jeu="52") != Card(0, 3)


def test_repli_en_ascii_aligne(monkeypatch):
    sortie = io.TextIOWrapper(io.BytesIO(), "cp1252", write_through=True)
    monkeypatch.setattr("sys.stdout", sortie)
    Card(13, 1, jeu=54).affiche_bataille(Card(0, 2, jeu=54))
    lignes = sortie.buffer.getvalue().decode("ascii").splitlines()
    assert lignes[:2] == ["+-------+       +-------+", "| Joker |       | 2     |"]
    assert lignes[3] == "|   *   |       |carreau|"


@pytest.mark.parametrize(
    "arguments", [(8, 0), (-1, 0), (0, 4), (0, -1), (13, 0, 52), (13, 2, 54), (0, 0, 33), ("7", 0)]
)
def test_hors_limites(arguments):
    with pytest.raises(ErreurBataille, match=r"doit être|au choix"):
        Card(*arguments)


def test_affiche_bataille_refuse():
    with pytest.raises(ErreurBataille, match="de -1 à 1"):
        Card(0, 0).affiche_bataille(Card(0, 1), visible=2)
    with pytest.raises(ErreurBataille, match="doit être une Card"):
        Card(0, 0).affiche_bataille((0, 1))
