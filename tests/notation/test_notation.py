import re

import pytest
import strategies as tirage
from hypothesis import given, settings
from hypothesis import strategies as st

from bataille import ErreurBataille, Partie, Regles, ecrire_donne, lire_donne
from bataille.notation.lecture import lire
from bataille.outils.francais import en_ascii

PROPRE = "A♠ 10♥ Q♦ / 7♣ K♠ 9♥"


@pytest.mark.parametrize(
    "texte",
    [
        PROPRE,
        "a♠,10♥;q♦\n7♣\tk♠\u00a09♥\n",
        "AS 10H QD / 7C KS 9H",
        "1P 10C DK / 7T RP 9C",
        "as de pique, dix de cœur, Dame de Carreau / 7 de TRÈFLE roi pique 9 de coeur",
        "A♤ 10♡ D♢ / 7♧ R♤ 9♡",
        "A♠\ufe0f 10 ♥\ufe0f Q♦\ufe0f / 7♣\ufe0f K♠\ufe0f 9❤\ufe0f",
        "[(7,0), (3,1), (5,2)]\n[(0, 3), (6, 0), (2, 1)]",
        "[[(7,0), (3,1),\n (5,2)],\n [(0,3), (6,0), (2,1)]]",
        "tas1 = ['A♠', '10♥', 'Q♦']\ntas2 = [\"7♣\", \"K♠\", \"9♥\"]",
        "[A♠, 10♥, Q♦] / [7♣, K♠, 9♥]",
        "Donne à étudier\n\n# rien\nA♠ 10♥ Q♦  # la première\r7♣ K♠ 9♥ /",
        "La donne du 25/12/2026\nA♠ 10♥ Q♦ /\n7♣ K♠ 9♥.",
        "Exercice 3 du chapitre\nA♠ 10♥ Q♦\n7♣ K♠ 9♥",
        "Ma donne :\nJoueur 1 :\nA♠ 10♥ Q♦\nJoueur 2 :\n7♣ K♠ 9♥",
        "A : A♠ 10♥ Q♦ / 2 : 7♣ K♠ 9♥",
        '"A♠";"10♥";"Q♦";;\n;;;;\n"7♣";"K♠";"9♥";;',
        "sep=,\nAlice,A♠,10♥,Q♦\nBob,7♣,K♠,9♥",
        "Joueur;Carte 1;Carte 2;Carte 3\n1;A♠;10♥;Q♦\n2;7♣;K♠;9♥",
        "Une donne,,,\n,,,\nAlice,A♠,10♥,Q♦\nBob,7♣,K♠,9♥",
        "Une donne, une autre\nA♠ 10♥, Q♦\n7♣ K♠, 9♥",
        "```text\nA♠ \x1b[31m10♥\x1b[0m Q♦\n7♣ K♠ 9♥\n```",
        "carte1,carte2,carte3\nA♠,10♥,Q♦\n7♣,K♠,9♥",
        "Ma donne;;\n;Joueur 1;Joueur 2\n;A♠;7♣\n;10♥;K♠\n;Q♦;9♥",
        ",Alice,Bob\n0,A♠,7♣\n1,10♥,K♠\n2,Q♦,9♥",
        'A,B\n"(7,0)",(0, 3)\n(3,1),(6,0)\n(5,2),(2,1)',
        "Alice\tBob\nAs de pique\t7♣\n10♥\tK♠\nQ♦\t9♥",
        "joueur,carte\nAlice,A♠\nAlice,10♥\nAlice,Q♦\nBob,7♣\nBob,K♠\nBob,9♥",
    ],
)
def test_toutes_ces_formes_sont_la_meme_donne(texte):
    assert ecrire_donne(lire(texte).donne) == PROPRE


@pytest.mark.parametrize(
    ("texte", "attendu"),
    [
        ("[3, 2, 1] [1, 2, 3]", "3 2 1 / 1 2 3"),
        ("3.0,07\n100,0", "3 7 / 100 0"),
        ("1 V / 7 d", "A J / 7 Q"),
        ("as roi / joker 2", "A K / Joker 2"),
        ("8C KD / 9C AS", "8♣ K♦ / 9♣ A♠"),
        ("8C V / 9C 7", "8♥ J / 9♥ 7"),
        ("1;2\n3;4", "1 2 / 3 4"),
        ("Alice;Bob\n1;2\n3;4\n;5", "1 3 / 2 4 5"),
        ("Une donne\n1 2\n3 4", "1 2 / 3 4"),
        ("1 2\n" * 9, "1 " * 9 + "/" + " 2" * 9),
        ("1,2\n" * 9 + ",3", "1 " * 9 + "/" + " 2" * 9 + " 3"),
    ],
)
def test_lectures(texte, attendu):
    assert ecrire_donne(lire(texte).donne) == attendu


def test_chaque_main_garde_son_nom():
    assert lire("Zoé : 3 / 4").noms == ("Zoé", "")
    assert lire("3 / Léo : 4").noms == ("", "Léo")
    assert lire("Zoé : 3 / Joueur 2 = 4").noms == ("Zoé", "Joueur 2")
    assert lire("Zoé;Léo\n3;4").noms == ("Zoé", "Léo")
    assert lire("Zoé : 3, 4, et Jean Paul : 5 ; Eva : 6").noms == ("Zoé", "Jean Paul", "Eva")
    assert lire("Zoé = [3, 4] - Léo = [5]").noms == ("Zoé", "Léo")
    assert lire("Donne : 3 / 4").noms == ()


def test_avertissements():
    assert lire("1 2 / 7 7").avertissements == lire("Joker K / Joker K").avertissements == ()
    assert "A♠" in lire("A♠ 7♥ / A♠").avertissements[0]
    assert "ligne 2 : une cellule vide" in lire("Zoé;Léo\n;2\n3;4").avertissements[0]
    with pytest.warns(UserWarning, match="pour un as"):
        assert Partie(lire_donne("1 / 7")).jouer().gagnant == 2


@pytest.mark.parametrize(
    ("texte", "message"),
    [
        ("# vide", "est vide"),
        ("1 2 3", "qu'une main"),
        ("A♠ 7♥\n\nK♠ Z♥", "ligne 3 : « Z♥ » n'est pas une carte"),
        ("A♠ X 7♥\n8♠\n9♠", "ligne 1 : « X »"),
        ("Z♠ 1O♥\n8♠\n9♠", "ligne 1 : « Z♠ »"),
        ("K 12 / 3", "ligne 1 : « 12 » n'est pas une carte à jouer"),
        ("(8,0) / (1,1)", "« (8,0) » n'est pas une carte : un couple"),
        ("3 -2 / 1", "« -2 »"),
        ("3 2,5.5 / 1", "« 5.5 »"),
        ("A? 7? / 8? 9?", "enregistrez en UTF-8"),
        ("Zoé;Léo\n#REF!;2\n3;4", "ligne 2 : « #REF! » est une erreur du tableur"),
        ("[[5,2],[7,0]] / [[1,1],[2,2]]", "avec des parenthèses"),
        ("[[[5,2],[7,0]], [[1,1]]]", "avec des parenthèses"),
        ("A K - 7 8", "« / » sépare les mains"),
        ("joueur,carte\nZoé,3\nLéo,", "ligne 3 : « Léo » n'a aucune carte"),
        ("Zoé\tLéo\n1\t2\t'\n3\tX", "ligne 3 : « X »"),
        ("1 / / 2", "main vide"),
        ("[[1], [], [2]]", "main vide"),
        ("Zoé : 1\nLéo :\nEva : 2", "main vide"),
        ("[1, 2\n3", "jamais refermé"),
        ("3 2 : 1 / 4", "« 3 2 » est ambigu"),
        ("Zoé : 1 2 Léo : 3 / 4", "devrait commencer une main"),
        ("Alice Bob\n1 2\n3 4", "ligne 1 : « Alice Bob » est ambigu"),
        ("Zoé;Léo\n1;2\n3;4;5", "ligne 3 : « 5 » est dans une colonne sans nom"),
        ("1 2\n" * 9 + "3", "ligne 10 : « 3 » est ambigu"),
        ("1 / " * 8 + "1", "8 joueurs"),
        ("1 " * 2000 + "/ 1", "2000 cartes"),
        ("1 " * 400_000, "2000 cartes"),
        ("#" * (2**20 + 1), "1 Mo"),
    ],
    ids=lambda valeur: valeur[:30],
)
def test_refus(texte, message):
    with pytest.raises(ErreurBataille, match=re.escape(message)):
        lire(texte)


@given(tirage.donnes | tirage.donnes_de_nombres)
def test_ce_qui_est_ecrit_se_relit(donne):
    assert lire(ecrire_donne(donne)).donne == donne


@given(st.sampled_from(["32", "52", "54", "500x4"]), st.integers(2, 8), tirage.graines)
def test_une_donne_distribuee_se_relit_meme_en_ascii(jeu, joueurs, graine):
    texte = ecrire_donne(Partie(None, Regles(jeu, joueurs), graine).donne)
    assert ecrire_donne(lire(texte).donne) == ecrire_donne(lire(en_ascii(texte)).donne) == texte


MORCEAUX = [
    *'/[](),;:=#"\t\n\n  .-\0\x01²',
    "A♠",
    "10",
    "1",
    "as",
    " de ",
    "pique",
    "Zoé",
    "(5,2)",
    "7C",
    *("|", "2", "1. ", "Pli", "Joueur"),
]


@settings(max_examples=2500)
@given(st.lists(st.sampled_from(MORCEAUX)).map("".join) | st.text())
def test_une_donne_ou_une_erreur_claire(texte):
    try:
        ecrite = ecrire_donne(lire(texte).donne)
    except ErreurBataille as erreur:
        assert re.match("ligne [0-9]+ : |la donne ", str(erreur))
    else:
        assert ecrire_donne(lire(ecrite).donne) == ecrite
