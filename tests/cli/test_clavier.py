import io
import re
import shlex

import pytest
from lanceur import lancer
from pseudo_terminal import Terminal

from bataille.cli import main

INVITE = "[a] automatique"


@pytest.mark.parametrize(
    ("touches", "code", "plis", "fin"),
    [
        ("\n\n\n\nq", 0, 3, "Partie abandonnée"),  # le pli 2 est une bataille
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


@pytest.mark.parametrize("speciale", ["\x1b[A", "\x1b[F", "\x1bOQ", "\x1b[1;5F", "\x1b[[A", "\x1b"])
def test_une_touche_speciale_ne_fait_rien(speciale):
    with Terminal("--graine", "7") as terminal:
        for touche in (speciale, "\n", "q"):
            terminal.attendre(INVITE)
            terminal.taper(touche)
        ecran = terminal.finir()[1]
    assert (ecran.count("\nPli "), ecran.count(INVITE), "abandonnée" in ecran) == (2, 3, True)


def etapes(*options, **env):
    """Ce qu'affiche chaque appui sur Entrée, jusqu'à la fin de la partie."""
    with Terminal(*options, "--couleur", "jamais", **env) as terminal:
        terminal.attendre(INVITE)
        terminal.taper("\n" * 1000)
        ecran = terminal.finir()[1]
    return re.split(r"\[Entrée\][^\r]*\r *\r", ecran.replace("\r\n", "\n"))


def test_une_bataille_se_joue_carte_par_carte_sur_un_ecran():
    egalite, cachees, decision, *_ = etapes("--donne", "7 8 9 2 / 7 K A 3")
    assert egalite.endswith("Bataille !\n") and "///" not in egalite
    assert "///" in cachees and cachees.count("\n") == 8
    assert decision.startswith("\x1b[8A\x1b[J") and "Joueur 2 gagne" in decision
    assert (egalite + decision).count("\n") < 24


@pytest.mark.parametrize(
    "options",
    [
        "--exemple triple-bataille --cachees 5 --max-plis 9",
        "--joueurs 8 --graine 3 --jeu 3x8 --penurie derniere --max-plis 40",
        "--donne '7 8 9 A / 7 8 A 2 / 2 / 3 / 4 / 5 / 6 / 7 3 2 3'",
        "--exemple boucle",
    ],
)
def test_chaque_etape_tient_dans_l_ecran_et_rien_ne_manque(options):
    vues = etapes(*shlex.split(options), TERM="dumb")
    vues[-1] = vues[-1].split("Pour rejouer")[0]  # coupée, la commande ne se collerait plus
    assert max(vue.count("\n") for vue in vues) < 24
    assert max(len(ligne) for vue in vues for ligne in vue.split("\n")) <= 80
    tube = lancer(*shlex.split(options))
    assert "".join(vues).split() == (tube.stderr + tube.stdout).split("Pour rejouer")[0].split()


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
