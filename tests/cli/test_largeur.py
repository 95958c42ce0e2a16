"""Un verdict, dans un terminal de 80 colonnes."""

from lanceur import RACINE, lancer
from pseudo_terminal import Terminal


def test_seules_les_phrases_vont_a_la_ligne():
    arguments = "verifier", str(RACINE / "exemples" / "fautif")
    with Terminal(*arguments) as terminal:
        _code, ecran = terminal.finir()
    dans_un_tube = lancer(*arguments).stdout
    assert ecran.split() == dans_un_tube.split()
    (commande,) = [ligne for ligne in dans_un_tube.splitlines() if "Pour rejouer" in ligne]
    assert [ligne for ligne in ecran.splitlines() if len(ligne) > 80] == [commande]
    assert "la sienne, celle de l'adversaire, et tout le tapis" in dans_un_tube
