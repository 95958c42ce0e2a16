import io

import pytest
from pseudo_terminal import Terminal

from bataille.cli import main

INVITE = "[Entrée] pli suivant"


@pytest.mark.parametrize(
    ("touches", "code", "plis", "fin"),
    [
        ("\n\nq", 0, 3, "Partie abandonnée"),
        ("x F", 0, 2, "Joueur 2 remporte la partie"),
        ("\x04", 0, 1, "--graine 7"),
        ("\x03", 130, 1, "Interrompu"),
    ],
)
def test_les_touches(touches, code, plis, fin):
    with Terminal("--graine", "7") as terminal:
        for touche in touches:
            terminal.attendre(INVITE)
            terminal.taper(touche)
        sortie, ecran = terminal.finir()
    assert (sortie, ecran.count("\nPli ")) == (code, plis)
    assert fin in ecran


def test_passer_en_automatique_puis_en_pause():
    with Terminal("--exemple", "longue") as terminal:
        terminal.attendre(INVITE)
        terminal.taper("a")
        terminal.attendre("Pli 3")
        terminal.taper("\n")
        terminal.attendre(INVITE)
        terminal.taper("q")
        assert "abandonnée" in terminal.finir()[1]


@pytest.mark.parametrize(("no_color", "en_couleur"), [("", True), ("1", False)])
def test_automatique_jusqu_au_bout(no_color, en_couleur):
    with Terminal("--graine", "7", "--auto", "--delai", "0", NO_COLOR=no_color) as terminal:
        code, ecran = terminal.finir()
    assert (code, ecran.count("\nPli "), "\x1b[31m" in ecran) == (0, 110, en_couleur)


def test_idle_lit_des_lignes_et_ne_recoit_aucun_code(monkeypatch):
    Fenetre = type(
        "Fenetre", (io.StringIO,), {"__module__": "idlelib.run", "isatty": lambda _: True}
    )
    monkeypatch.setattr("sys.stdin", Fenetre("\nq\n"))
    monkeypatch.setattr("sys.stdout", ecran := Fenetre())
    assert main(["--graine", "7"]) == 0
    assert ecran.getvalue().count("\nPli ") == 2
    assert not set(ecran.getvalue()) & set("\x1b\r")
