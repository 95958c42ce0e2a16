import pytest
import strategies as tirage
from hypothesis import given

from bataille import Partie, Penurie, Regles, lire_donne
from bataille.affichage.conclusion import conclure

NOMS = ["Zoé", "Léo", "Eva", "Tom", "Ada", "Max", "Lou", "Noa"]
TOUT = "remporte la partie : toutes les cartes sont dans son tas"


@pytest.mark.parametrize(
    ("donne", "penurie", "phrase"),
    [
        ("5 9 / 5 2 3", "derniere", f"Zoé {TOUT} (Zoé a manqué de cartes en pleine bataille)."),
        ("5 2 / 5 2 3", "derniere", f"Léo {TOUT} (Zoé a manqué de cartes en pleine bataille)."),
        ("5 / 5 / 5 2 3", "perd", f"Eva {TOUT} (Zoé et Léo ont manqué de cartes en pleine"),
        ("5 9 / 5 2 3", "perd", "Léo remporte la partie : Zoé a manqué de cartes en pleine"),
        ("5 / 5 / 3 2", "nul", "Partie nulle : Zoé et Léo ont manqué de cartes pour finir"),
        ("5 / 5", "nul", "Partie nulle : plus personne n'a de carte pour finir"),
    ],
)
def test_qui_a_manque_de_cartes(donne, penurie, phrase):
    partie = Partie(lire_donne(donne), Regles(penurie=penurie))
    assert str(conclure(partie, partie.jouer(), NOMS[: partie.regles.joueurs])).startswith(phrase)


@given(tirage.donnes, tirage.regles(), tirage.graines)
def test_la_cause_ne_nomme_que_les_joueurs_a_sec_au_dernier_pli(donne, regles, graine):
    partie = Partie(donne, regles, graine)
    *evenements, resultat = partie
    a_sec = {e.joueur for e in evenements if isinstance(e, Penurie) and e.pli == resultat.plis}
    cause = conclure(partie, resultat, NOMS[: len(donne.mains)]).cause
    nommes = {joueur for joueur, nom in enumerate(NOMS, 1) if nom in cause}
    expliquee = resultat.issue in ("victoire", "nulle") and any(resultat.tas)
    assert nommes == (a_sec if expliquee else set())
