"""De petites parties dont chaque attendu se déduit des règles, crayon en main."""

import pytest

from bataille import (
    Bataille,
    Elimination,
    Partie,
    Penurie,
    Pose,
    Ramassage,
    Regles,
    Retournement,
    lire_donne,
)
from bataille.notation import ecrire_main


def jouer(texte, graine=None, **regles):
    partie = Partie(lire_donne(texte), Regles(**regles), graine)
    resultat = partie.jouer()
    return resultat, " / ".join(ecrire_main(tas, partie.donne.jeu) for tas in resultat.tas).strip()


def test_les_evenements_d_une_partie():
    *evenements, resultat = Partie([[(0, 0), (1, 0), (2, 0)], [(0, 1), (6, 1), (7, 1)]])
    assert list(map(repr, evenements)) == [
        repr(Pose(1, ((1, (0, 0)), (2, (0, 1))), visible=True)),
        repr(Bataille(1, (1, 2))),
        repr(Pose(1, ((1, (1, 0)), (2, (6, 1))), visible=False)),
        repr(Pose(1, ((1, (2, 0)), (2, (7, 1))), visible=True)),
        repr(Ramassage(1, 2, ((7, 1), (2, 0), (6, 1), (1, 0), (0, 1), (0, 0)), (0, 6))),
        repr(Elimination(1, 1)),
    ]
    assert resultat[:5] == ("victoire", 2, 1, 3, 1)


@pytest.mark.parametrize(
    ("ramassage", "le_second_gagne", "le_premier_gagne"),
    [
        ("naturel", "A 9 K 8 7♥ 7♠", "A 9 K 8 7♥ 7♠"),
        ("decroissant", "A K 9 8 7♠ 7♥", "A K 9 8 7♥ 7♠"),
        ("gagnant", "7♥ K A 7♠ 8 9", "7♥ K A 7♠ 8 9"),
        ("perdant", "7♠ 8 9 7♥ K A", "7♠ 8 9 7♥ K A"),
        ("joueurs", "7♠ 8 9 7♥ K A", "7♥ K A 7♠ 8 9"),
        ("pose", "7♠ 7♥ 8 K 9 A", "7♥ 7♠ K 8 A 9"),
    ],
)
def test_ramassages(ramassage, le_second_gagne, le_premier_gagne):
    assert jouer("7♠ 8 9 / 7♥ K A", ramassage=ramassage)[1] == f"/ {le_second_gagne}"
    assert jouer("7♥ K A / 7♠ 8 9", ramassage=ramassage)[1] == f"{le_premier_gagne} /"


def test_le_ramassage_au_hasard_donne_tous_les_ordres():
    assert len({jouer("2 / 3 / 4", g, ramassage="hasard")[1] for g in range(60)}) == 6


@pytest.mark.parametrize(
    ("donne", "regles", "attendu", "tas"),
    [
        # attendu : issue, gagnant, plis, poses, batailles, enchainees, penurie
        ("5 2 6 2 7 / 5 9 6 9 3", {}, ("victoire", 1, 1, 5, 2, 1, False), "7 3 2 9 6 6 2 9 5 5 /"),
        ("5 2 / 5 3", {"cachees": 0}, ("victoire", 2, 1, 2, 1, 0, False), "/ 3 2 5 5"),
        (
            "5 9 9 2 / 5 2 2 3",
            {"cachees": 2},
            ("victoire", 2, 1, 4, 1, 0, False),
            "/ 3 2 2 9 2 9 5 5",
        ),
        ("5 9 / 5 2 3", {}, ("victoire", 2, 1, 2, 1, 0, True), "/ 3 2 9 5 5"),
        ("5 9 / 5 2", {}, ("nulle", None, 1, 2, 1, 0, True), "/"),
        ("5 9 / 5 2 3", {"penurie": "nul"}, ("nulle", None, 1, 2, 1, 0, True), "/ 3"),
        ("5 9 / 5 2 3", {"penurie": "derniere"}, ("victoire", 1, 1, 3, 1, 0, True), "3 9 2 5 5 /"),
        # Personne ne pose la carte visible : ce n'est pas une pose.
        ("5 9 / 5 2", {"penurie": "derniere"}, ("victoire", 1, 1, 2, 1, 0, True), "9 2 5 5 /"),
        ("5 / 5", {"penurie": "derniere"}, ("nulle", None, 1, 1, 1, 0, True), "/"),
        # Seuls les ex æquo se battent, mais le gagnant prend tout le tapis.
        ("5 2 4 / 3 / 5 2 6", {}, ("victoire", 3, 1, 3, 1, 0, False), "/  / 6 4 2 2 5 5 3"),
        # Les ex æquo sont à sec : les autres reprennent la bataille.
        ("5 / 5 / 2 9 3 / 2 2 4", {}, ("victoire", 4, 1, 3, 1, 0, True), "/  /  / 4 3 2 9 2 5 5 2"),
        ("5 / 5 / 2 3", {}, ("victoire", 3, 1, 1, 1, 0, True), "/  / 3 2 5 5"),
        ("Joker / A", {}, ("victoire", 1, 1, 1, 0, 0, False), "Joker A /"),
        ("Joker 2 2 / Joker 3 3", {}, ("victoire", 2, 1, 3, 1, 0, False), "/ 3 2 3 2 Joker Joker"),
        ("3 3 / 2 2", {"max_plis": 1}, ("interrompue", None, 1, 1, 0, 0, False), "3 3 2 / 2"),
        ("3 3 / 2 2", {"max_plis": 2}, ("victoire", 1, 2, 2, 0, 0, False), "3 2 3 2 /"),
    ],
)
def test_parties(donne, regles, attendu, tas):
    resultat, fin = jouer(donne, **regles)
    assert (resultat[:7], fin) == (attendu, tas)


def test_la_derniere_carte_est_annoncee_puis_retournee():
    evenements = list(Partie(lire_donne("5 9 / 5 2 3"), Regles(penurie="derniere")))
    assert evenements[3] == Penurie(1, 1, "derniere")
    assert evenements[5] == Retournement(1, 1, (9, None))


def test_mille_batailles_de_suite_sans_recursion():
    assert Partie(regles=Regles(jeu="1x2000", cachees=0)).jouer()[:5] == (
        "nulle",
        None,
        1,
        1000,
        1000,
    )
